import "./document.js";
import assert from "node:assert/strict";
import { test } from "node:test";

document.documentElement = { lang: "de" };
const { choicesFor, choose, startingOptions } = await import("../../static/lobby/choices.js");
const { browserStorage } = await import("../../static/app/storage.js");

function gameIn(id, languages) {
  const option = (name, values) => ({ name, choices: values.map((value) => ({ value })) });
  return {
    id,
    options: [option("language", languages), option("size", [5, 4])],
    variants: [{ options: { language: languages[0], size: 5 }, seats: [2] }],
  };
}

test("the option `language` starts at the visitor's, if that is a choice", () => {
  assert.deepEqual(choicesFor(gameIn("with", ["en", "de"])).options, { language: "de", size: 5 });
  assert.deepEqual(startingOptions(gameIn("without", ["en", "es"])), { language: "en", size: 5 });
});

test("a chosen language holds through other choices", () => {
  const game = gameIn("chosen", ["en", "de"]);
  choose(game, { options: { language: "en" } });
  choose(game, { options: { size: 4 } });
  choose(game, { listed: true });
  assert.deepEqual(choicesFor(game).options, { language: "en", size: 4 });
});

test("other choices store no language, so it can still follow the page's", () => {
  const game = gameIn("unchosen", ["en", "de"]);
  choose(game, { options: { size: 4 } });
  choose(game, { listed: true });
  assert.deepEqual(browserStorage.get("choices/unchosen").options, { size: 4 });
});
