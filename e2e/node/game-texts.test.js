import { test } from "node:test";
import { expect } from "@playwright/test";
import { catalogOf } from "./texts.js";

// The page's modules read their language once, as they load.
const games = Object.fromEntries(
  ["chess", "clues", "hearts"].map((id) => [id, catalogOf(`games/${id}`, "es")]),
);
const address = `data:application/json,${encodeURIComponent(JSON.stringify({ games }))}`;
globalThis.document = {
  documentElement: { lang: "es" },
  querySelector: () => ({ getAttribute: () => address }),
};
const { written } = await import("../../games/chess/letters.js");
const { readMove } = await import("../../games/chess/notation.js");
const chess = await import("../../games/chess/words.js");
const clues = await import("../../games/clues/captions.js");
const { theCards } = await import("../../games/hearts/words.js");

test("chess is written and typed with the reader's letters, and no others", () => {
  expect(["Kf1", "Rf1", "Nbd2", "Bxc3+", "exd8=Q#", "O-O"].map(written).join(" ")).toBe(
    "Rf1 Tf1 Cbd2 Axc3+ exd8=D# O-O",
  );
  const position = { e1: "K", h1: "R", f3: "N", c3: "P", g7: "P", d4: "p", a8: "k" };
  const legal = ["e1f1", "h1f1", "f3d4", "c3d4", "c3c4", "f3e5", "g7g8q", "g7g8r"];
  const read = (text) => readMove(text, position, 0, legal);
  const moves = {
    Rf1: "e1f1",
    Tf1: "h1f1",
    Cxd4: "f3d4",
    cxd4: "c3d4",
    ce5: "f3e5",
    C4: "c3c4",
    "g8=D": "g7g8q",
    g7g8t: "g7g8r",
  };
  for (const [text, move] of Object.entries(moves)) expect(read(text), text).toEqual({ move });
  for (const text of ["Kf1", "Ne5", "g8=R"]) expect(read(text).problem, text).toMatch(/como e4, Cf3/);
  expect(read("cxb4").problem).toBe("Ningún peón tuyo puede ir a b4.");
  expect(read("Ca1").problem).toBe("Ningún caballo tuyo puede ir a a1.");
});

test("pieces and cards have their own articles", () => {
  const view = { moves: ["e2e4", "d7d5", "e4d5", "d8d5"], san: ["e4", "d5", "exd5", "Qxd5"] };
  expect(chess.describe(undefined, view, ["Ada", "Lin"])).toBe(
    "Lin mueve la dama de d8 a d5 y captura un peón.",
  );
  expect(theCards(["2C", "QS"])).toBe("el dos de tréboles y la reina de picas");
});

test("a reason with a value in it is said by the board, and any other is left to the catalogue", () => {
  expect(chess.sayReason("the rook on e2 is pinned: that move would put your king in check")).toMatch(
    /^La torre de e2 está clavada/,
  );
  expect(chess.sayReason("your king would be in check on f2")).toBe("Tu rey quedaría en jaque en f2.");
  expect(chess.sayReason("you cannot castle into check")).toBeUndefined();
  expect(clues.sayReason("“sol” is still on the table, so it cannot be the clue")).toMatch(
    /^«sol» sigue en la mesa/,
  );
  expect(clues.sayReason("a clue is one word, with no spaces")).toBeUndefined();
});
