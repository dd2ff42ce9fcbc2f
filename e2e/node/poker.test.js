import { test } from "node:test";
import { expect } from "@playwright/test";
import { potRaise, stepsBetween } from "../../games/poker/sizes.js";
import { describe, handName, sayReason } from "../../games/poker/words.js";

const cards = (text) => text.split(" ");

test("each kind of hand has its name", () => {
  for (const [kind, five, name] of [
    ["high_card", "KC 9D 7H 4S 2C", "High card, king"],
    ["pair", "6C 6D AH 4S 2C", "Pair of sixes"],
    ["two_pair", "KC KD 9H 9S AC", "Two pair, kings and nines"],
    ["three_of_a_kind", "TC TD TH 4S 2C", "Three tens"],
    ["straight", "5C 4D 3H 2S AC", "Straight, ace to five"],
    ["flush", "QC 9C 7C 4C 2C", "Flush, queen high"],
    ["full_house", "2C 2D 2H AC AS", "Full house, twos and aces"],
    ["four_of_a_kind", "JC JD JH JS 2C", "Four jacks"],
    ["straight_flush", "9C 8C 7C 6C 5C", "Straight flush, five to nine"],
    ["straight_flush", "AC KC QC JC TC", "Royal flush"],
  ])
    expect(handName({ kind, cards: cards(five) })).toBe(name);
});

test("the captions tell a showdown, with pots that go to the same players as one", () => {
  const before = {
    board: cards("2C 3D 7C 8D"),
    shown: [cards("AS AH"), cards("KS KH"), cards("KC KD"), cards("QS QH")],
    last: { seat: 3, did: "call", chips: 90, all_in: true, n: 4 },
    did: ["", "", "", ""],
    pots: [],
  };
  const pot = (seats, ...shares) => ({ seats, winners: shares.map(([seat, chips]) => ({ seat, chips })) });
  const after = {
    ...before,
    board: [...before.board, "4S"],
    best: before.shown.map((hand) => ({ kind: "pair", cards: [...hand, ...cards("8D 7C 4S")] })),
    pots: [pot([0, 1, 2, 3], [0, 200]), pot([1, 2, 3], [1, 38], [2, 37]), pot([1, 2], [1, 10], [2, 10])],
  };
  expect(describe(before, after, ["Ada", "Lin", "Sam", "Kim"])).toBe(
    "The river: four of spades. Main pot: Ada wins 200. Pair of aces. " +
      "Side pot 1 and Side pot 2: Lin wins 48. Sam wins 47. Pair of kings.",
  );
});

test("a raise of the pot counts the call, and the slider goes by round numbers from the least to all", () => {
  const view = { pot: 100, bets: [20, 60, 0], call: 40 };
  expect([potRaise(view, 0, 1 / 2), potRaise(view, 0, 1)]).toEqual([170, 280]);
  expect(stepsBetween({ least: 175, most: 265 }, 10)).toEqual([175, 180, 190, 200, 220, 240, 260, 265]);
  expect(stepsBetween({ least: 7, most: 7 }, 10)).toEqual([7]);
  expect(stepsBetween({ least: 2, most: 8_000_000 }, 2).length).toBeLessThan(250);
});

test("a refusal that names an amount is said by the board", () => {
  expect(sayReason("you must raise to at least 2000")).toBe("The least is 2,000.");
  expect(sayReason("you can raise to at most 90")).toBe("The most is 90.");
  expect(sayReason("you have too few chips to raise")).toBeUndefined();
});
