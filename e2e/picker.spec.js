import { mkdirSync, writeFileSync } from "node:fs";
import { expect, test } from "./fixtures.js";
import { expectAccessible, phone, startMatch } from "./scenes.js";

test("a visitor picks a language in a room of a site that has its own logo, sheet and texts", async ({
  serve,
  browse,
  scratch,
}) => {
  mkdirSync(`${scratch}/lang`);
  writeFileSync(`${scratch}/lang/fr.json`, JSON.stringify({ Language: "Langue" }));
  writeFileSync(`${scratch}/site.css`, "[data-board] { --own: yes }");
  writeFileSync(
    `${scratch}/logo.svg`,
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1" fill="gold"/></svg>',
  );
  const { url } = await serve("--page", scratch);
  const { ada } = await startMatch(browse, url, "Dice");
  await ada.setViewportSize(phone.viewport);
  await expect(ada.locator("link[rel=icon]")).toHaveAttribute("href", /logo\.svg|icon-turn/);
  await expect(ada.locator("header img")).toHaveJSProperty("complete", true);
  await expect(ada.locator("[data-board]")).toHaveCSS("--own", "yes");
  await expect(ada.locator("link[rel=stylesheet]").last()).toHaveAttribute("href", /site\.css/);

  const catalogs = [];
  ada.on("request", (request) => catalogs.push(...(request.url().match(/lang\/\w+\.json/) ?? [])));
  const picker = (name) => ada.getByRole("combobox", { name, exact: true });
  await expect(picker("Language").locator("option")).toHaveText([
    "Deutsch",
    "English",
    "Español",
    "Français",
  ]);
  await picker("Language").selectOption({ label: "Deutsch" });
  await expect(picker("Sprache")).toHaveValue("de");
  await expect(ada.locator("[data-board]")).toBeVisible();
  expect(catalogs).toEqual(["lang/de.json"]);
  await expectAccessible(ada);

  await ada.goto(`${url}/?lang=es`);
  await picker("Idioma").selectOption("fr");
  await expect(picker("Langue")).toBeVisible();
  await expect(ada.getByRole("link", { name: "Leaderboard" }).first()).toBeVisible(); // which has no French
  await expect(ada.locator("link[rel=icon]")).toHaveAttribute("href", /logo\.svg|icon-turn/);
});

test("the header of a small phone is one line in every language", async ({ serve, browse }) => {
  const { url } = await serve();
  const ada = await browse(url, "Ada", { viewport: { width: 320, height: 568 } });
  for (const language of ["en", "de", "es"]) {
    await ada.goto(`${url}/?lang=${language}`);
    await expect(ada.locator("header a")).toHaveCount(3);
    expect((await ada.locator("header nav").boundingBox()).height, language).toBeLessThan(56);
  }
});
