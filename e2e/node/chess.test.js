import { test } from "node:test";
import { expect } from "@playwright/test";
import { readMove } from "../../games/chess/notation.js";
import { standsOf } from "../../games/chess/position.js";
import { fateOf, momentOf, premovesFrom } from "../../games/chess/premove.js";
import { conclusion, describe, spoken } from "../../games/chess/words.js";

test("moves are read as people type them", () => {
  const position = { e1: "K", a1: "R", h1: "R", b1: "N", g1: "N", d2: "B", b2: "P", e4: "P", g7: "P" };
  Object.assign(position, { c3: "n", d5: "p", a8: "k" });
  const legal = ["g1f3", "g1e2", "b1c3", "d2c3", "b2c3", "b2b4", "d2f4", "e4e5", "e4d5", "g7g8q", "g7g8n"];
  const read = (text, changes) => {
    const pieces = Object.entries({ ...position, ...changes }).filter(([, piece]) => piece);
    const { move, problem } = readMove(text, Object.fromEntries(pieces), 0, [...legal, "d4f3"]);
    return move ?? problem;
  };
  const spellings = {
    g1f3: ["Nf3", "nf3", "NF3", " N f3 ", "Nf3+", "Nf3!?", "Ngf3", "Ng1-f3", "g1f3", "G1 F3", "12. Nf3"],
    e4d5: ["exd5", "ed5", "e4xd5", "e4:d5", "Exd5", "exd5 e.p."],
    g7g8q: ["g8=Q", "g8q", "g7g8q", "g8(Q)#"],
    g7g8: ["g8"],
    b2c3: ["bxc3", "b2c3"],
    d2c3: ["Bxc3", "Bd2c3"],
    d2f4: ["bf4", "BF4"],
    b2b4: ["b4", "B4", "B2B4"],
  };
  for (const [move, texts] of Object.entries(spellings)) {
    for (const text of texts) expect(read(text), text).toBe(move);
  }
  for (const text of ["O-O", "0-0", "oo", "o–o+"]) expect(read(text, { g1: "" }), text).toBe("e1g1");
  expect(read("0-0-0", { b1: "" })).toBe("e1c1");
  expect(read("Nf3", { d4: "N" })).toBe("Say which piece: g1f3 or d4f3.");
  expect(read("Nf3", { h4: "N" }), "the other knight has no legal move").toBe("g1f3");
  expect(read("O-O")).toBe("You cannot castle on that side now.");
  expect(read("d5")).toBe("No pawn of yours can go to d5.");
  expect(read("Nf6")).toBe("No knight of yours can go to f6.");
  for (const text of ["", "hello", "e9"]) expect(read(text), text).toMatch(/^Type a move such as/);
});

test("moves, takebacks and endings are told in words", () => {
  const opening = (plies) => ({ moves: ["e2e4", "e7e5"].slice(0, plies), san: ["e4", "e5"].slice(0, plies) });
  const told = (before, after) => describe(opening(before), opening(after), ["Ada", "Lin"]);
  expect(told(1, 2)).toBe("Lin moved the pawn from e7 to e5.");
  expect(told(2, 1)).toBe("The last move was taken back.");
  expect(told(2, 0)).toBe("2 moves were taken back.");
  const results = ["draw", "draw"];
  expect(conclusion({ results, reason: "played", ending: "stalemate" })).toBe("½–½ · Stalemate");
  expect(conclusion({ results, reason: "timeout" })).toBe(
    "½–½ · Out of time, against too few pieces to mate",
  );
  expect(conclusion({ results, reason: "aborted" })).toBe("Aborted, with no result");
  expect(conclusion({ results: ["won", "lost"], reason: "removed" })).toBe("1–0 · Removed from the room");
  expect(["Nbxd7+", "exd8=Q#", "O-O-O"].map(spoken)).toEqual([
    "knight b takes d7, check",
    "e takes d8 promotes to queen, checkmate",
    "castles queenside",
  ]);
});

test("a premove is any move that some reply would allow", () => {
  const from = (square, moves) => premovesFrom(standsOf(moves.split(" ")).at(-1).position, square).sort();
  expect(from("e4", "e2e4"), "a capture of what may come").toEqual(["e4d5", "e4e5", "e4f5"]);
  expect(from("g1", "e2e4"), "a free square").toEqual(["g1e2", "g1f3", "g1h3"]);
  expect(from("b1", "e2e4"), "nothing can take on d2").toEqual(["b1a3", "b1c3"]);
  expect(from("c3", "e2e4 d7d5 b1c3"), "a recapture").toContain("c3e4");
  expect(from("d1", "e2e4 e7e5 d2d4"), "a recapture").toContain("d1d4");
  expect(from("d1", "e2e4 e7e5 d2d4"), "through what took").not.toContain("d1d5");
  expect(from("f1", "e2e4 b7b5 a2a3"), "through a piece that may go").toContain("f1a6");
  expect(from("e5", "e2e4 a7a6 e4e5"), "en passant").toContain("e5d6");
  expect(from("e1", "e2e4 e7e5 g1f3 a7a6 f1c4"), "castling").toEqual(["e1e2", "e1f1", "e1g1"]);
  expect(premovesFrom({ a7: "P", h1: "K", h8: "r", h6: "k" }, "a7").sort()).toEqual(["a7a8q", "a7b8q"]);
});

test("a premove is due after one reply, and after nothing else", () => {
  const state = (moves, n, more) => ({ phase: "playing", view: { moves }, you: { n }, ...more });
  for (const chosen of [state(["e2e4"], 1), state([], 0, { sending: "e2e4" })]) {
    const fate = (...now) => fateOf(momentOf(chosen), state(...now));
    expect(fateOf(momentOf(chosen), chosen)).toBe("waiting");
    expect(fate(["e2e4"], 1)).toBe("waiting");
    expect(fate(["e2e4", "e7e5"], 1)).toBe("due");
    expect(fate(["e2e4", "e7e5"], 1, { phase: "finished" })).toBe("void");
    expect(fate([], 2), "a takeback").toBe("void");
    expect(fate(["e2e4", "e7e5"], 3), "a takeback, and the same moves again").toBe("void");
    expect(fate(["e2e4", "e7e5", "g1f3"], 2), "another device has answered").toBe("void");
    expect(fate(["d2d4", "e7e5"], 1), "another device was first").toBe("void");
    expect(fate([], 0), "the move before it has no state yet").toBe("unsure");
  }
});
