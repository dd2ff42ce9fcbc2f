// Results, banners and names for a reader of Spanish, with the catalogues that are shipped.
import { test } from "node:test";
import { expect } from "@playwright/test";
import { catalogOf } from "./texts.js";

const games = Object.fromEntries(
  ["chess", "clues", "hearts"].map((id) => [id, catalogOf(`games/${id}`, "es")]),
);
const catalog = JSON.stringify({ shell: catalogOf("static", "es"), games });
globalThis.document = {
  documentElement: { lang: "es" },
  querySelector: () => ({ getAttribute: () => `data:application/json,${encodeURIComponent(catalog)}` }),
};
const { shownName, verdict } = await import("../../static/parts/words.js");
const { bannerWords } = await import("../../static/room/banner.js");

const people = (...names) => names.map((name) => ({ id: name, name }));
const textOf = (node) =>
  Array.isArray(node) ? node.map(textOf).join("") : node?.props ? textOf(node.props.children) : node || "";

/** The verdict on a match that was played out. */
function told(names, results, game, more) {
  const match = { results, reason: "played", out: results.map(() => null), ...more };
  return textOf(verdict(people(...names), match, game));
}

test("a game's ending is a whole sentence from its own texts", () => {
  const [chess, clues] = [{ id: "chess" }, { id: "clues", endings: { trap: "thanks to the trap" } }];
  expect(told(["Ada", "Lin"], ["won", "lost"], chess, { ending: "checkmate" })).toBe(
    "Gana Ada por jaque mate",
  );
  expect(told(["Ada", "Lin"], ["draw", "draw"], chess, { ending: "stalemate" })).toBe(
    "Tablas por rey ahogado",
  );
  const trap = { ending: "trap", teams: [0, 1, 0, 1] };
  expect(told(["Ada", "Lin", "Inés", "Sam"], ["won", "lost", "won", "lost"], clues, trap)).toBe(
    "Ganan Ada e Inés gracias a la trampa",
  );
});

test("a game with no texts keeps its own words, whatever signs are in them", () => {
  const game = { id: "own", endings: { odd: "with {it's} <b>" } };
  const ended = (ending) => told(["Ada", "Lin"], ["won", "lost"], game, { ending });
  expect(ended("odd")).toBe("Gana Ada (with {it's} <b>)");
  expect(ended("four_in_a_row")).toBe("Gana Ada (by four in a row)");
});

test("banners are looked up with names in place of the seats", () => {
  const shown = (game, banner, board = {}) =>
    textOf(
      bannerWords({ state: { phase: "playing", game, banner, turn: [1], names: ["Ada", "Lin"] }, board }),
    );
  expect(shown("own", "Player 2, It is your turn!!")).toBe("Le toca a Lin");
  expect(shown("dice", "Player 2, It is your turn!!", { numbersPlayers: true })).toBe(
    "¡¡Jugador 2, te toca!!",
  );
  expect(shown("dice", "Game Over!!")).toBe("¡¡Fin de la partida!!");
  expect(shown("chess", "Black to move")).toBe(games.chess["Black to move"]);
  expect(shown("hearts", "Player 2 to lead")).toBe(games.hearts["{name} to lead"].replace("{name}", "Lin"));
  expect(shown("own", "Player 2 <3 {Player 1}")).toBe("Lin <3 {Ada}");
});

test("the server's names are translated, and no person passes for the computer", () => {
  expect(shownName({ name: "Computer", bot: true })).toBe("Ordenador");
  expect(people("Guest", "Deleted player", "Computer", "el ordenador 2").map(shownName)).toEqual([
    "Invitado",
    "Persona eliminada",
    "Persona “Computer”",
    "Persona “el ordenador 2”",
  ]);
});
