import { test } from "node:test";
import { expect } from "@playwright/test";
import { describe } from "../../games/hearts/words.js";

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
