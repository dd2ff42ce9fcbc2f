import { test } from "node:test";
import { expect } from "@playwright/test";
import { betweenHands } from "../../games/hearts/score.js";
import { describe, whyNot } from "../../games/hearts/words.js";

test("the captions tell a changed pass and a shot moon", () => {
  const names = ["Ada", "Lin", "Sam", "Kim"];
  const view = { passed: [], received: [], pass: null, trick: [], gone: [], sheet: [] };
  const passing = { ...view, pass: "right", has_passed: [true, false, false, false] };
  expect(describe(passing, passing, names, 1, { seat: 0, move: ["TC", "QS", "AH"] })).toBe(
    "Ada thinks again, and passes the ten of clubs, the queen of spades and the ace of hearts to Kim.",
  );
  const last = ["2D", "KD", "QS", "AH"].map((card, seat) => ({ seat, card }));
  const points = [26, 0, 26, 26];
  expect(
    describe({ ...view, trick: last.slice(0, 3) }, { ...view, last, points, sheet: [points] }, names, 1),
  ).toBe(
    "Kim plays the ace of hearts. Lin takes the trick and 14 points. Lin shoots the moon! " +
      "After hand 1, Ada has 26, Lin has 0, Sam has 26 and Kim has 26.",
  );
});

test("a greyed card has the reason that holds for it", () => {
  const [led, later] = [[{ seat: 0, card: "2C" }], ["3D", "4D", "5D", "6D"]];
  const hand = ["AH", "QS", "7D"];
  expect(whyNot({ hand, trick: [], gone: [] }, "7D")).toMatch(/start with the two of clubs/);
  expect(whyNot({ hand, trick: [], gone: later }, "AH")).toMatch(/until a heart has been played/);
  expect(whyNot({ hand: [...hand, "9C"], trick: led, gone: [] }, "AH")).toMatch(/You have clubs/);
  expect(whyNot({ hand, trick: led, gone: [] }, "AH")).toMatch(/^A heart cannot/);
  expect(whyNot({ hand, trick: led, gone: [] }, "QS")).toMatch(/^The queen of spades cannot/);
});

test("a hand's score stays until the viewer has acted in the next, even one with no pass", () => {
  const dealt = { sheet: [[1, 2, 3, 20]], gone: [], trick: [], has_passed: [false], hand: Array(13) };
  const shown = (change, seat) => betweenHands({ view: { ...dealt, ...change }, seat });
  const trick = [{ seat: 3, card: "2C" }];
  expect([shown({}, 0), shown({}), shown({ trick }, 0), shown({ gone: Array(52) })]).not.toContain(false);
  expect([
    shown({ sheet: [] }, 0),
    shown({ has_passed: [true] }, 0),
    shown({ hand: Array(12) }, 0),
    shown({ gone: Array(4) }, 0),
    shown({ trick }),
  ]).not.toContain(true);
});
