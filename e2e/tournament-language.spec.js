import { test } from "./entrants.js";
import { expect } from "./fixtures.js";
import { banner, button, link, phone } from "./scenes.js";

test("a tournament is in each visitor's language, from the page's one catalogue", async ({
  visit,
  browse,
  enter,
}) => {
  const requests = [];
  const prepare = (page) => page.on("request", (request) => requests.push(request.url()));
  const host = await visit(undefined, { locale: "de-DE", prepare });
  await link(host, "Turnier").click();
  await host.getByLabel("Spiel", { exact: true }).selectOption("rps");
  await host.getByRole("radio", { name: /^Jeder gegen jeden/ }).check();
  await button(host, "Turnier eröffnen").click();
  await expect(host.getByText("Bisher 0 Spieler")).toBeVisible();

  const ada = await browse(host.url(), undefined, { ...phone, locale: "es-ES" });
  await ada.getByRole("textbox").fill("Ada");
  await button(ada, "Apuntarme").click();
  await expect(banner(ada)).toHaveText("Ya estás dentro, Ada");
  await enter(host.url().slice(-6), "Bo");
  await button(host, "Starten").click();
  await expect(host.getByText("Runde 1 von 1")).toBeVisible();
  await expect(host.getByRole("link", { name: "Ada gegen Bo" })).toBeVisible();

  const catalogue = await host.locator("link#texts").evaluate((link) => link.href);
  expect(requests.filter((url) => url === catalogue)).toHaveLength(1);
  expect(requests.filter((url) => url.endsWith("/texts.js"))).toHaveLength(1);
});

test("a game's option `language` starts at the visitor's, in the lobby and the form", async ({ visit }) => {
  // No shipped game for two has the option, so the list of games gains one on its way.
  const choices = ["en", "de", "es"].map((value) => ({ value, label: value }));
  const addOption = async (route) => {
    const json = await (await route.fetch()).json();
    const game = json.games.find(({ id }) => id === "rps");
    game.title = "Hands";
    game.options.push({ name: "language", label: "Lingo", choices });
    for (const variant of game.variants) variant.options.language = "en";
    await route.fulfill({ json });
  };
  const prepare = (page) => page.route("**/api/games", addOption);
  const page = await visit(undefined, { locale: "es-ES", prepare });
  await button(page, "Hands").click();
  await expect(page.getByLabel("Lingo")).toHaveValue("es");

  await link(page, "Torneo").click();
  await page.getByLabel("Juego", { exact: true }).selectOption("rps");
  await expect(page.getByLabel("Lingo")).toHaveValue("es");
  await page.getByLabel("Lingo").selectOption("de");
  await page.getByRole("radio", { name: /^Suizo/ }).check();
  await expect(page.getByLabel("Lingo")).toHaveValue("de");
});
