import { test as base, expect } from "./fixtures.js";
import { englishOnly, layoutFaults, textsOnPage, wordsOf } from "./languages.js";
import { button, expectAccessible, giveName, invite, link, onHomeNetwork, resign, roll } from "./scenes.js";

const token = "a token that is long enough to be safe";
const smallPhone = { viewport: { width: 360, height: 640 } };

const test = base.extend({
  /** club(...flags) starts a server with the members Ada and Lin: {url, ada, lin, admin(method, path, data)}. */
  club: async ({ serve, request }, use) =>
    use(async (...flags) => {
      const { url } = await serve("--admin-token", token, ...flags);
      const admin = async (method, path, data) => {
        const headers = { Authorization: `Bearer ${token}` };
        const response = await request.fetch(`${url}admin/${path}`, { method, headers, data });
        await expect(response).toBeOK();
        return response.status() === 204 ? undefined : response.json();
      };
      const { members } = await admin("POST", "members", { names: ["Ada", "Lin"] });
      return { url, admin, ada: members[0], lin: members[1] };
    }),
});

const keyField = (page) => page.getByLabel("Your key");
const stars = (page, name) => expect(page.getByRole("heading", { name: `Playing as ${name}` })).toBeVisible();
const says = (page, words) => expect(page.getByRole("alert")).toContainText(words);

async function typeKey(page, key) {
  await keyField(page).fill(key);
  await keyField(page).press("Enter");
}

/** The page opens no socket, even at the events that bring a lost one back. */
async function expectNoReconnect(page) {
  await expect(page.getByText("Reconnecting")).toBeHidden();
  const sockets = await page.evaluate(() => {
    let opened = 0;
    window.WebSocket = new Proxy(WebSocket, { construct: (real, given) => ++opened && new real(...given) });
    for (const event of ["online", "offline", "pageshow", "storage"]) dispatchEvent(new Event(event));
    return opened;
  });
  expect(sockets).toBe(0);
}

test("a stranger sees only the door and a replay, and a key leads to where they were going", async ({
  club,
  browse,
}) => {
  const { url, ada, lin } = await club("--no-guests", "--site-name", "Class 7b", "--privacy-url", "/privacy");
  const host = await browse(`${onHomeNetwork(url)}#auth=${ada.key}`);
  await stars(host, "Ada");
  expect(host.url()).not.toContain("#");
  await expect(button(host, "Change name")).toBeHidden();
  const room = (await invite(host, "Dice", { Clock: "None" })).replace(onHomeNetwork(url), url);

  const page = await browse(url, "", smallPhone);
  for (const address of [
    ...["me", "l/dice", `p/${ada.id}`, "t", "nowhere"].map((path) => url + path),
    room,
  ]) {
    await page.goto(address);
    await says(page, "Only members can play here.");
    await expect(page.getByRole("link")).toHaveText(["Class 7b", "Privacy"]);
    await expect(page.getByRole("textbox")).toHaveCount(1);
  }
  await typeKey(page, lin.key.slice(0, 9));
  await expect(page.getByText("A key has 12 letters and digits.")).toBeVisible();
  await typeKey(page, "AAAA-AAAA-AAAA");
  await expect(page.getByText("That key is not right.")).toBeVisible();
  await expectAccessible(page);
  await typeKey(page, ` ${lin.key.toLowerCase().replace("-", " ").replace("-", "–")} `);
  await roll(host, 1).click();
  await expect(roll(page, 2)).toBeEnabled();
  await expect(page).toHaveURL(room);
  await expect(link(page, "Privacy")).toHaveAttribute("href", "/privacy");

  await resign(page);
  await link(page, "Replay").click();
  await expect(page).toHaveURL(/\/m\//);
  const stranger = await browse(page.url());
  await expect(stranger.locator(".plate-name")).toHaveText(["Ada", "Lin"]);

  await link(page, "History").click();
  await expect(button(page, "Log out")).toBeVisible();
  await expect(page.getByRole("button", { name: /Change name|another device|Recovery key/ })).toHaveCount(0);
  await page.goto(`${url}t`);
  await button(page, "Open the tournament").click();
  await expect(page).toHaveURL(/\/t\/\w{6}$/);
  await stranger.goto(page.url());
  await typeKey(stranger, ada.key);
  await expect(button(stranger, "Enter")).toBeVisible();
  await expect(button(stranger, "Change name")).toBeHidden();
});

test("a shared tablet keeps its member through a clearing, and nothing of the last one", async ({
  club,
  browse,
}) => {
  const { url, ada, lin } = await club("--no-guests");
  const page = await browse(`${url}#auth=${ada.key}`);
  const cookies = async () => JSON.stringify(await page.context().cookies());
  await expect.poll(cookies).toContain(ada.key);
  await page.evaluate(() => localStorage.clear());
  await page.reload();
  await stars(page, "Ada");

  await link(page, "Tournament").click();
  await page.getByLabel("Name").fill("Ada's cup");
  await button(page, "Open the tournament").click();
  await expect(page).toHaveURL(/\/t\/\w{6}$/);
  const code = page.url().slice(-6);
  await link(page, "Parlor").click();
  const room = await invite(page, "Dice");

  // A camera opens a card's link in a new tab.
  const next = await page.context().newPage();
  await next.goto(`${url}#auth=${lin.key}`);
  for (const tab of [next, page]) await stars(tab, "Lin");
  await expect.poll(cookies).toContain(lin.key);
  const stored = () => page.evaluate(() => JSON.stringify([{ ...localStorage }, { ...sessionStorage }]));
  for (const trace of [ada.key, ada.id, "Ada", code, room.slice(-6)])
    expect(await stored()).not.toContain(trace);

  await button(next, "Log out").click();
  for (const tab of [next, page]) await says(tab, "Only members can play here.");
  await expect.poll(cookies).not.toContain(lin.key);
  for (const trace of [lin.key, lin.id, "Lin"]) expect(await stored()).not.toContain(trace);
  await page.evaluate(() => localStorage.clear());
  await page.reload();
  await says(page, "Only members can play here.");
});

test("a replaced key, a removed one, too many wrong ones and a ban all end at the door", async ({
  club,
  browse,
}) => {
  const { url, ada, lin, admin } = await club("--no-guests");
  const page = await browse(`${url}#auth=${ada.key}`);
  const room = await invite(page, "Dice");
  const { key } = await admin("POST", `members/${ada.id}/key`);
  await says(page, "That key does not work any more.");
  await expectNoReconnect(page);
  await typeKey(page, key);
  await expect(page.locator(".plate-name").first()).toContainText("Ada");
  await expect(page).toHaveURL(room);
  await admin("DELETE", `members/${ada.id}`);
  await says(page, "That key does not work any more.");

  await expect(async () => {
    await typeKey(page, key);
    await expect(page.locator("#key-fault")).toContainText("Too many wrong keys", { timeout: 100 });
  }).toPass({ intervals: [0] });
  await expect(async () => {
    await page.goto(`${url}#auth=${key}`);
    await expect(page.getByRole("alert")).toContainText("Too many wrong keys", { timeout: 1000 });
  }).toPass({ intervals: [0] });
  await expectNoReconnect(page);
  await typeKey(page, lin.key);
  await stars(page, "Lin");

  // A ban must not take a shared tablet from the next pupil.
  await admin("PUT", `bans/${lin.id}`, { hours: 1 });
  await says(page, "You cannot play here");
  await button(page, "Log out").click();
  await says(page, "Only members can play here.");
});

test("among guests a member types their key, and a guest becomes a member or is shut out", async ({
  club,
  browse,
}) => {
  const { url, ada, admin } = await club();
  const page = await browse(url, "", smallPhone);
  await page.getByLabel("Your name").fill("ADA");
  await page.getByLabel("Your name").press("Enter");
  await expect(page.locator("#name-hint")).toContainText("your key");
  await expectAccessible(page);
  await button(page, "I have a key").click();
  await button(page, "Cancel").click();
  await giveName(page, "Sam");

  await link(page, "History").click();
  const sam = page.url().split("/").at(-1);
  await button(page, "I have a key").click();
  await typeKey(page, ada.key);
  await expect(page.getByRole("heading", { name: "Past matches of Ada" })).toBeVisible();
  await button(page, "Log out").click();
  await stars(page, "Sam");

  const { key } = await admin("PUT", `members/${sam}`, { name: "Samira" });
  await says(page, "You are a member now");
  await expectNoReconnect(page);
  await typeKey(page, key);
  await stars(page, "Samira");
  await expect.poll(() => page.evaluate(() => JSON.stringify({ ...localStorage }))).not.toContain('Sam\\"');
  await button(page, "Log out").click();
  await giveName(page, "Kim");

  await invite(page, "Dice");
  await admin("PATCH", "settings", { members_only: true });
  await says(page, "Only members can play here.");
  await expect(button(page, "Play as a guest")).toBeHidden();
  await expectNoReconnect(page);
});

test("the door is in the visitor's language, and fits a small phone", async ({ club, browse }) => {
  const { url } = await club("--no-guests", "--privacy-url", "https://school.example/privacy");
  for (const language of ["de", "es"]) {
    const page = await browse(`${url}#auth=AAAA-AAAA-AAAA`, "", { ...smallPhone, locale: language });
    await page.getByRole("textbox").press("Enter");
    await expect(page.locator("#key-fault")).not.toBeEmpty();
    const english = englishOnly(language);
    const words = (await page.evaluate(textsOnPage)).flatMap(wordsOf);
    expect(words.filter((word) => english.has(word))).toEqual([]);
    expect(await page.evaluate(layoutFaults)).toEqual([]);
  }
});
