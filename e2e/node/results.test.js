import { test } from "node:test";
import { expect } from "@playwright/test";
import { describe } from "../../games/clues/captions.js";
import { caption, stateAt } from "../../static/archive/steps.js";
import { scoreWords } from "../../static/parts/scores.js";
import { ownReason, verdict, whoForfeited } from "../../static/parts/words.js";

const [ada, lin, sam, kim] = ["Ada", "Lin", "Sam", "Kim"].map((name) => ({ id: name, name }));
const computer = { id: "bot", name: "Computer", bot: true };

/** The text of a template. */
const textOf = (node) =>
  Array.isArray(node) ? node.map(textOf).join("") : node?.props ? textOf(node.props.children) : node || "";

/** What a replay shows at its last step. */
function endOf(record) {
  const views = [{}, ...record.moves];
  const last = record.moves.length;
  const state = stateAt(record, views, last);
  return { state, caption: caption(record, views, last), verdict: textOf(verdict(record.seats, state)) };
}

test("a removed player has not resigned", () => {
  const moves = [{ seat: 1, forfeit: "removed" }];
  const end = endOf({ seats: [ada, lin], moves, results: ["won", "lost"], reason: "removed" });
  expect(end.caption).toBe("Lin was removed.");
  expect(end.verdict).toBe("Ada wins, as Lin was removed");
  expect(ownReason(end.state, 1)).toBe("after being removed");
  const out = ["removed", "resigned", "removed"];
  expect(whoForfeited(["Ada", "Lin", "Sam"], { out }).map(textOf)).toEqual([
    "Lin resigned",
    "Ada and Sam were removed",
  ]);
});

test("an aborted or abandoned match is no draw, and has no places", () => {
  const level = { seats: [ada, lin, sam, kim], results: Array(4).fill("draw"), ranks: [1, 1, 1, 1] };
  const ended = (end) => endOf({ ...level, moves: [{ seat: 0, end }], reason: end });
  expect(ended("aborted").verdict).toBe("The match was aborted, as Ada did not play");
  expect(ended("abandoned").verdict).toBe("The match was abandoned");
  expect(["aborted", "abandoned", "agreed"].map((end) => scoreWords(ended(end).state, 0))).toEqual([
    "",
    "",
    "1st",
  ]);
});

test("a match is untouched if its only person gave up before a move of their own", () => {
  const resigns = { seat: 1, forfeit: "resigned" };
  const verdictAfter = (opponent, move) =>
    endOf({ seats: [opponent, ada], moves: [move, resigns], results: ["won", "lost"], reason: "resigned" })
      .verdict;
  const unplayed = "The match was left unplayed, and does not count";
  expect(verdictAfter(computer, { seat: 0, move: 0 })).toBe(unplayed);
  expect(verdictAfter(computer, { seat: 1, move: 0, auto: true })).toBe(unplayed);
  expect(verdictAfter(computer, { seat: 1, move: 0 })).toBe("Computer wins by resignation");
  expect(verdictAfter(lin, { seat: 0, move: 0 })).toBe("Lin wins by resignation");
});

test("a default move is the clock's, and a stand-in's is the computer's", () => {
  const views = [{ last: null }, { last: { seat: 0, move: { pass: true } } }];
  const told = (auto, game, board) =>
    caption({ seats: [ada, lin], moves: [{ seat: 0, move: "pass", auto }] }, views, 1, game, board);
  expect(told(false, {}, { describe })).toBe("Ada (Red) passed.");
  expect(told(true, {}, { describe })).toBe(
    "Ada ran out of time, so the clock moved. The clock passed for Ada (Red).",
  );
  expect(told(true, { stand_in: true })).toMatch(/^By the computer for Ada:/);
});

test("an empty seat has no part in a result", () => {
  const seats = [ada, { id: "", name: "", empty: true }, lin];
  const match = {
    seats,
    moves: [{ seat: 0, move: 1 }],
    points: [3, 0, 3],
    ranks: [1, 0, 1],
    reason: "played",
  };
  const { state, verdict } = endOf({ ...match, results: ["draw", null, "draw"] });
  expect(verdict).toBe("It is a draw");
  expect([state.empty, state.seats[1]]).toEqual([[1], null]);
  expect(seats.map((_, seat) => scoreWords(state, seat))).toEqual(["3 points", "", "3 points"]);
});

test("a wait's end is no seat's step", () => {
  const end = endOf({
    seats: [ada, computer],
    moves: [{ elapsed: true }],
    results: ["won", "lost"],
    reason: "played",
  });
  expect([end.caption, end.verdict]).toEqual(["The wait was over.", "Ada wins"]);
});

test("a sealed record is told from its views alone", () => {
  const record = {
    sealed: true,
    seats: [ada, lin],
    bank: 60,
    results: ["won", "lost"],
    reason: "resigned",
    out: [null, "resigned"],
  };
  const board = { describe: (before, after) => `From ${before} to ${after}.` };
  expect(caption(record, [1, 2], 1, undefined, board)).toBe("From 1 to 2.");
  expect(stateAt(record, [1, 2], 0)).toMatchObject({ out: [null, null], banks_ms: [] });
  expect(textOf(verdict(record.seats, stateAt(record, [1, 2], 1)))).toBe("Ada wins by resignation");
});

test("a crowd of winners is cut short", () => {
  const seats = Array.from({ length: 40 }, (_, index) => ({ id: `p${index}`, name: `P${index}` }));
  const results = seats.map((_, seat) => (seat < 30 ? "won" : "lost"));
  expect(textOf(verdict(seats, { results, reason: "played", out: [] }))).toBe("P0, P1, P2 and 27 others win");
});
