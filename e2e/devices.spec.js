// A player on more than one device, and on none.
import { readFile } from "node:fs/promises";
import { keyOf, tokenIn } from "../static/account/key.js";
import { expect, test } from "./fixtures.js";
import {
  button,
  expectAccessible,
  giveName,
  link,
  onHomeNetwork,
  openRoom,
  phone,
  rewriteMessages,
  roll,
  winQuickMatch,
} from "./scenes.js";

const inLights = (page) => page.locator(".in-lights");
const playerOf = (page) => link(page, "History").getAttribute("href");
const field = (page) => page.getByLabel("Code from another device, or recovery key");

/** Presses one of the buttons on the player's own page, and gives the code or key that it shows. */
async function secret(page, way) {
  await link(page, "History").click();
  await button(page, way).click();
  return page.locator(".secret").textContent();
}

async function enter(page, text) {
  await field(page).fill(text);
  await field(page).press("Enter");
}

async function losePrivately(page) {
  await openRoom(page, "Dice", "Play the computer");
  await roll(page, 1).click();
  await button(page, "Resign").click();
  await expect(page.getByText("You lost")).toBeVisible();
}

async function anotherTab(page, url) {
  const tab = await page.context().newPage();
  await tab.goto(url);
  return tab;
}

/** Names the browser's player, and waits until its cookie has them. */
async function nameAndKeep(page, name) {
  await Promise.all([
    page.waitForResponse((response) => response.request().method() === "PUT"),
    giveName(page, name),
  ]);
}

test("a typed code works once, brings private matches, and a new name follows it", async ({
  server,
  browse,
}) => {
  const url = onHomeNetwork(server.url);
  const laptop = await browse(url, "Ada");
  await losePrivately(laptop);
  const code = await secret(laptop, "Play on another device");
  await expectAccessible(laptop);

  const mobile = await browse(url, undefined, phone);
  await link(mobile, "Played before?").click();
  await enter(mobile, code.slice(1));
  await expect(field(mobile)).toHaveAccessibleDescription(/A code has 10/);
  await expectAccessible(mobile);
  await enter(mobile, ` ${code.toLowerCase().replace("-", " ")}.`);
  await expect(inLights(mobile)).toHaveText("Ada");
  await link(mobile, "History").click();
  await expect(mobile.getByRole("listitem")).toHaveText([/^LostDice.*private$/]);

  await expect(laptop.getByRole("alert")).toContainText("The code has been used");
  await expect(laptop.locator(".secret, .qr")).toHaveCount(0);

  const late = await browse(`${url}me#${code}`);
  await expect(field(late)).toHaveAccessibleDescription(/has been used/);
  await expect(late).toHaveURL(`${url}me`);

  await button(mobile, "Change name").click();
  await giveName(mobile, "Grace");
  await expect(inLights(laptop)).toHaveText("Grace");
  await laptop.reload();
  await expect(inLights(laptop)).toHaveText("Grace");
});

test("a device with a player of its own asks first, and all its tabs follow", async ({ server, visit }) => {
  const [ada, lin] = [await visit("Ada"), await visit("Lin", phone)];
  const code = await secret(ada, "Play on another device");
  const url = `${server.url}me#${code}`;
  const tab = await anotherTab(lin, url);
  await expect(tab.getByRole("alertdialog")).toContainText("This device plays as Lin");
  await expectAccessible(tab);
  await button(tab, "Cancel").click();
  await expect(inLights(tab)).toHaveText("Lin");

  await tab.goto(url);
  await button(tab, "Yes, switch").click();
  for (const page of [tab, lin]) {
    await expect(inLights(page)).toHaveText("Ada");
    expect(await playerOf(page)).toBe(await playerOf(ada));
  }
});

test("a forgotten device keeps nothing of its player, and the recovery key brings them back", async ({
  server,
  visit,
}) => {
  const urls = [];
  const ada = await visit("Ada", {
    ...phone,
    prepare: (page) => page.on("request", (sent) => urls.push(sent.url())),
  });
  const player = await playerOf(ada);
  await losePrivately(ada);
  const key = await secret(ada, "Recovery key");
  const [file] = await Promise.all([ada.waitForEvent("download"), link(ada, "Save as a file").click()]);
  await expectAccessible(ada);
  const tab = await anotherTab(ada, server.url);
  await expect(inLights(tab)).toHaveText("Ada");

  await button(ada, "Forget this device").click();
  await button(ada, "Yes, forget").click();
  for (const page of [ada, tab]) await expect(page.getByLabel("Your name")).toBeVisible();
  const left = JSON.stringify(await ada.context().storageState());
  for (const trace of [tokenIn(key), player.slice("p/".length), "Ada"]) expect(left).not.toContain(trace);

  await link(ada, "Played before?").click();
  await enter(ada, (key.startsWith("A") ? "C" : "A") + key.slice(1));
  await expect(field(ada)).toHaveAccessibleDescription(/has a mistake/);
  await enter(ada, keyOf("A".repeat(26)));
  await expect(ada.getByRole("alertdialog")).toContainText("has no matches here");
  await button(ada, "Cancel").click();
  await enter(ada, await readFile(await file.path(), "utf8"));
  for (const page of [ada, tab]) await expect(inLights(page)).toHaveText("Ada");
  expect(await playerOf(tab)).toBe(player);
  expect(urls.filter((url) => url.startsWith("http") && url.includes(tokenIn(key)))).toEqual([]);
});

test("a player outlasts the clearing of script storage, and keeps their seat", async ({ visit }) => {
  const ada = await visit();
  await nameAndKeep(ada, "Ada");
  await button(ada, "Change name").click();
  await nameAndKeep(ada, "Grace");
  const player = await playerOf(ada);
  const room = await openRoom(ada, "Dice", "Play the computer");
  await ada.evaluate(() => [localStorage, sessionStorage].map((storage) => storage.clear()));
  await ada.goto(room);
  await expect(roll(ada, 1)).toBeEnabled();
  await expect(ada.locator(".plate").first()).toContainText("Grace");
  expect(await playerOf(ada)).toBe(player);
  expect(await ada.evaluate(() => document.cookie)).toBe("");
});

test("a player downloads all that is kept of them", async ({ visit }) => {
  const [ada, lin] = [await visit("Ada"), await visit("Lin")];
  await winQuickMatch(ada, lin);
  await ada.setViewportSize({ width: 360, height: 640 });
  await link(ada, "History").click();
  const saved = ada.waitForEvent("download");
  await button(ada, "Download my data").click();
  expect((await saved).suggestedFilename()).toBe("my-data.json");
  const file = JSON.parse(await readFile(await (await saved).path(), "utf8"));
  expect([file.name, file.matches.length]).toEqual(["Ada", 1]);
});

test("deleting your data takes your page and your name from others' histories", async ({ server, visit }) => {
  const [ada, lin] = [await visit("Ada"), await visit("Lin")];
  await winQuickMatch(ada, lin);
  const player = await playerOf(ada);
  await link(ada, "History").click();
  await button(ada, "Delete my data").click();
  await button(ada, "Yes, delete").click();
  await expect(ada.getByText("Your data has been deleted")).toBeVisible();
  await expect(ada.getByLabel("Your name")).toBeVisible();

  await expect(async () => {
    await lin.goto(server.url + player);
    await expect(lin.getByRole("heading", { name: "No such player" })).toBeVisible({ timeout: 2000 });
  }).toPass();
  await link(lin, "History").click();
  await expect(lin.getByRole("listitem")).toHaveText([/with Deleted player/]);
});

test("a key keeps the name before a first match, and deleting reaches every device, awake or not", async ({
  server,
  relay,
  browse,
}) => {
  const laptop = await browse(server.url, "Ada");
  const key = await secret(laptop, "Recovery key");
  const mobile = await browse(`${relay.url}me`);
  await enter(mobile, key);
  const tab = await anotherTab(laptop, server.url);
  for (const page of [mobile, tab]) await expect(inLights(page)).toHaveText("Ada");
  await expect(link(mobile, "History")).toBeVisible();

  relay.cut();
  await button(laptop, "Delete my data").click();
  await button(laptop, "Yes, delete").click();
  for (const page of [laptop, tab, mobile]) {
    if (page === mobile) relay.mend();
    await expect(page.getByText("Your data has been deleted")).toBeVisible();
    await expect(page.getByLabel("Your name")).toBeVisible();
    await expect.poll(async () => JSON.stringify(await page.context().storageState())).not.toContain("Ada");
  }
  await link(mobile, "Played before?").click();
  await enter(mobile, key);
  await expect(field(mobile)).toHaveAccessibleDescription(/has been deleted/);
});

test("a player's link survives the sentence around it, and a typo finds no one", async ({
  server,
  visit,
}) => {
  const ada = await visit("Ada");
  await losePrivately(ada);
  const url = server.url + (await playerOf(ada));
  const guest = await visit();
  await guest.goto(`${url}).`);
  await expect(inLights(guest)).toHaveText("Ada");
  await expect(guest.getByRole("listitem")).toHaveCount(0);
  for (const typo of ["typo", "(", "x".repeat(70)]) {
    await guest.goto(`${server.url}p/${typo}`);
    await expect(guest.getByRole("alert")).toContainText("No such player");
    await expect(guest).toHaveTitle(/^No such player/);
  }
});

test("a player whom the site's own log-in names has no devices to manage", async ({ visit }) => {
  let session;
  const asked = [];
  // The token stands for the site's session, and never reaches the page.
  const prepare = async (page) => {
    await rewriteMessages(page, ({ token, ...message }) => {
      session = token ?? session;
      return message;
    });
    await page.route("**/api/me/**", (route) => {
      asked.push([new URL(route.request().url()).pathname, route.request().headers().authorization]);
      return route.continue({ headers: { authorization: `Bearer ${session}` } });
    });
  };
  const member = await visit(undefined, { prepare });
  await expect.poll(() => asked).toHaveLength(2);
  await link(member, "History").click();
  await expect(member.getByText("No finished matches yet")).toBeVisible();
  await expect(member.getByRole("main").getByRole("button")).toHaveText([
    "Download my data",
    "Delete my data",
  ]);
  expect(asked.toSorted()).toEqual([
    ["/api/me/matches", undefined],
    ["/api/me/opponents", undefined],
    ["/api/me/tournaments", undefined],
  ]);
});
