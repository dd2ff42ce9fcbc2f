import "./document.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { translated, variantOf } from "../../static/app/games.js";
import { traces } from "../../static/app/traces.js";
import { choicesFor, roomFor } from "../../static/lobby/choices.js";
import { textOf } from "../../static/options/file.js";
import { isRemembered, rememberTyped, typedFor } from "../../static/options/remembered.js";

const game = translated({
  id: "spelling",
  title: "Spelling",
  summary: "",
  solo_label: "",
  options: [
    { name: "words", label: "Words", kind: "lines", secret: true },
    { name: "seconds", label: "Seconds", kind: "number", min: 5, max: 60, default: 20 },
    { name: "size", label: "Size", choices: [{ value: 4, label: "4" }] },
  ],
  variants: [{ options: { size: 4 }, seats: [2] }],
});

test("what was typed goes with a new room, but not to the queue, and leaves with a member", () => {
  rememberTyped(game, "words", "cat\ndog");
  rememberTyped(game, "seconds", 30);
  const choices = choicesFor(game);
  const { options } = variantOf(game, choices.options);
  assert.deepEqual(options, { size: 4 });
  assert.deepEqual(roomFor(game, choices, options, 2).options, { size: 4, words: "cat\ndog", seconds: 30 });
  assert.equal(isRemembered(game, "words"), false, "there is no storage here");
  traces.forgetInBrowser("ada");
  assert.deepEqual(typedFor(game), {});
});

test("a value that does not fit gives way to the default", () => {
  for (const seconds of [4, 61, 7.5, "30", null])
    assert.deepEqual(typedFor(game, { seconds, words: " \n", size: 4 }), {});
  assert.deepEqual(typedFor(game, { seconds: 60, words: 7 }), { seconds: 60 });
});

const read = (...parts) => textOf(new File(parts, "list.csv"));

test("a file may be UTF-8, or UTF-16 of either order", async () => {
  const marked = "\ufeffBär;😀";
  const little = Buffer.from(marked, "utf16le");
  for (const bytes of ["Bär;😀", marked, little, Buffer.from(little).swap16()])
    assert.equal(await read(bytes), "Bär;😀");
});

test("any other file is refused by its name and its cause", async () => {
  for (const bytes of [Buffer.from("Bär", "latin1"), Buffer.from("cat", "utf16le"), "PK\x03\x04\0\0"])
    await assert.rejects(read(bytes), /list\.csv is not text in UTF-8 or UTF-16/);
  await assert.rejects(read(" \n"), /list\.csv is empty/);
  await assert.rejects(read("x".repeat(200_000)), /list\.csv is too large/);
});
