import { test } from "node:test";
import { expect } from "@playwright/test";
import { readMove } from "../../games/chess/notation.js";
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
  expect(["Nbxd7+", "exd8=Q#", "O-O-O"].map(spoken)).toEqual([
    "knight b takes d7, check",
    "e takes d8 promotes to queen, checkmate",
    "castles queenside",
  ]);
});
