import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { test } from "node:test";
import { askedIn, catalogOf, faultsOf, folders, languages, refusals } from "./texts.js";

for (const folder of folders) {
  test(`the catalogues of ${folder} have every text, and no other`, () => {
    const asked = askedIn(folder);
    assert.deepEqual(
      languages.flatMap((language) => faultsOf(folder, language, asked)),
      [],
    );
  });
}

test("every game that has a board has catalogues", () => {
  const games = readdirSync("games").map((name) => `games/${name}`);
  assert.deepEqual(
    games.filter((game) => existsSync(`${game}/board.js`) && !folders.includes(game)),
    [],
  );
});

test("a missing text and an unused one are both found", () => {
  const asked = askedIn("static").filter(({ text }) => text !== "Language");
  assert.deepEqual(faultsOf("static", "de", [...asked, { file: "new.js", text: "Brand new" }]), [
    'static/lang/de.json: missing, for new.js: "Brand new"',
    'static/lang/de.json: unused: "Language"',
  ]);
});

test("no refusal has a verb that would put English, or Go's formatting, in a hole", () => {
  assert.deepEqual(
    refusals().filter(({ text }) => text.includes("%")),
    [],
  );
});

test("a refusal is said from its text, its game's texts or its code, and else in English", async () => {
  const catalog = { shell: catalogOf("static", "de"), games: { mine: { "too high": "zu hoch" } } };
  const link = { getAttribute: () => `data:application/json,${encodeURIComponent(JSON.stringify(catalog))}` };
  globalThis.document = { documentElement: { lang: "de" }, querySelector: () => link };
  const { refusalWords } = await import("../../static/app/refusals.js");
  const ban = "you are banned from this server until {0, date, long}, {0, time, short}";
  for (const [refusal, words] of [
    [{ code: "room_full", text: "seat {0} is taken", values: [2] }, /^Platz 2 ist besetzt\.$/],
    [
      { code: "forbidden", text: ban, values: [new Date(2030, 2, 4, 15, 6).getTime()] },
      /4\. März 2030 um 15:06/,
    ],
    [{ code: "illegal_move", text: "too high", game: "mine" }, /^Zu hoch\.$/],
    [{ code: "illegal_move", text: "too {low", game: "mine" }, /^Too \{low\.$/],
    [{ code: "bad_request", message: "the field n must be a number" }, /^Das hat nicht geklappt\./],
    [new Error("Schon übersetzt!"), /^Schon übersetzt!$/],
  ])
    assert.match(refusalWords(refusal), words);
});
