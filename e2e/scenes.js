// What people do on the page, in the page's own words.
import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";

/** For `test.use`. */
export const withMotion = { contextOptions: { reducedMotion: "no-preference" } };

export const phone = { viewport: { width: 360, height: 740 } };

export const button = (within, name) => within.getByRole("button", { name, exact: true });
export const link = (within, name) => within.getByRole("link", { name, exact: true });
export const region = (page, name) => page.getByRole("region", { name, exact: true });
export const banner = (page) => page.locator(".turn-banner");
export const plate = (page, player) => page.locator(".plate").nth(player - 1);
export const panel = (page, heading) =>
  page.locator(".panel", { has: page.getByRole("heading", { name: heading }) });
export const roll = (page, player) => button(page, `Player ${player}: Roll Dice`);

export async function giveName(page, name) {
  await page.getByLabel("Your name").fill(name);
  await page.getByLabel("Your name").press("Enter");
  await expect(page.getByLabel("Your name")).toBeHidden();
}

/** Opens a game's ways to play, unless they are open, and returns its card. */
export async function settings(page, game) {
  const card = region(page, game);
  const title = card.getByRole("button").first();
  if ((await title.getAttribute("aria-expanded")) === "false") await title.click();
  return card;
}

/** Picks from a game's lists, as in {Clock: "30 seconds"}, and presses one of its buttons. */
export async function choose(page, game, words, choices = {}) {
  const card = await settings(page, game);
  for (const [name, label] of Object.entries(choices))
    await card.getByRole("combobox", { name, exact: true }).selectOption({ label });
  await button(card, words).click();
}

/** Unfolds the lobby's finished matches, and returns their lines. */
export async function finishedMatches(page) {
  const list = page.getByRole("group").filter({ hasText: "Finished matches" });
  await list.getByText("Finished matches").click();
  return list.getByRole("listitem");
}

/** Like choose, for a button that opens a room. Returns the room's link. */
export async function openRoom(page, game, words, choices) {
  await choose(page, game, words, choices);
  await expect(page).toHaveURL(/\/r\/\w{6}$/);
  return page.url();
}

export const invite = (page, game, choices) => openRoom(page, game, "Invite a friend", choices);

/** Seats Ada and Lin in a new private room, and waits for the match to start. */
export async function startMatch(browse, url, game, choices) {
  const ada = await browse(url, "Ada");
  const room = await invite(ada, game, choices);
  const lin = await browse(room, "Lin");
  for (const page of [ada, lin]) await expect(button(page, "Resign")).toBeVisible();
  return { ada, lin, room };
}

/** Resigns a match against other people, which takes a second press. */
export async function resign(page) {
  await button(page, "Resign").click();
  await button(page, "Yes, resign").click();
}

/** Both players roll, for some rounds of dice. */
export async function rollRounds(first, second, rounds) {
  for (let round = 0; round < rounds; round++) {
    await roll(first, 1).click();
    await roll(second, 2).click();
  }
}

/** A quick match of rock-paper-scissors, in which the first page wins. */
export async function winQuickMatch(winner, loser) {
  for (const page of [winner, loser]) await choose(page, "Rock Paper Scissors", "Quick match");
  await button(winner, "Paper").click();
  await button(loser, "Rock").click();
  await expect(winner.getByText("You won")).toBeVisible();
}

/** Headless pages are always visible, so this stands in for switching tabs. */
export const setHidden = (page, hidden) =>
  page.evaluate((hidden) => {
    Object.defineProperties(document, {
      hidden: { value: hidden, configurable: true },
      visibilityState: { value: hidden ? "hidden" : "visible", configurable: true },
    });
    document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
  }, hidden);

/**
 * Passes every message from the server through a function, which may change it. It is not for a
 * server that stops: Playwright passes requests on late, even into a closing socket.
 */
export const rewriteMessages = (page, rewrite) =>
  page.routeWebSocket(/\/ws$/, (socket) => {
    socket.connectToServer().onMessage((text) => socket.send(JSON.stringify(rewrite(JSON.parse(text)))));
  });

/** The server's address as another device on a home network has it: plain http, and not localhost. */
export const onHomeNetwork = (url) => url.replace("127.0.0.1", "parlor.test");

/** axe finds nothing, in light or dark, and nothing sticks out of the window. */
export async function expectAccessible(page) {
  const found = ({ violations }) =>
    violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));
  const resultTypes = ["violations"];
  await page.emulateMedia({ colorScheme: "light", reducedMotion: "reduce" });
  const inLight = await new AxeBuilder({ page }).setLegacyMode().options({ resultTypes }).analyze();
  expect(found(inLight), "in light").toEqual([]);
  // Only the colours differ, and axe is in the page by now.
  await page.emulateMedia({ colorScheme: "dark" });
  const inDark = await page.evaluate((options) => window.axe.run(options), {
    resultTypes,
    runOnly: "color-contrast",
  });
  expect(found(inDark), "in dark").toEqual([]);
  await expectToFit(page);
}

export async function expectToFit(page) {
  const spare = await page.locator("html").evaluate((html) => html.clientWidth - html.scrollWidth);
  expect(spare, "the page scrolls sideways").toBe(0);
}
