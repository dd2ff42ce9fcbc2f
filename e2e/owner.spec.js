// The owner's page, on a small phone.
import { once } from "node:events";
import { rm, stat, writeFile } from "node:fs/promises";
import { createServer, request } from "node:http";
import { join } from "node:path";
import { test as base, expect } from "./fixtures.js";
import { englishOnly, layoutFaults, textsOnPage, wordsOf } from "./languages.js";
import { button, expectAccessible, link, region, resign, startMatch } from "./scenes.js";

const token = "a+token/of the_öwner&0123";
const small = { viewport: { width: 360, height: 640 } };
const ownersLink = (url) => `${url}admin#token=${encodeURIComponent(token)}`;

const test = base.extend({
  /** mount(server) gives an address under a path, as a proxy does. */
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  mount: async ({}, use) => {
    const proxy = createServer().listen(0, "127.0.0.1");
    await once(proxy, "listening");
    await use((server) => {
      proxy.on("request", (asked, reply) => {
        if (!asked.url.startsWith("/school/")) return reply.writeHead(404).end();
        const { method, headers } = asked;
        const onward = request(server.url + asked.url.slice("/school/".length), { method, headers });
        onward.on("response", (answer) => answer.pipe(reply.writeHead(answer.statusCode, answer.headers)));
        asked.pipe(onward.on("error", () => reply.destroy()));
      });
      return `http://127.0.0.1:${proxy.address().port}/school/`;
    });
    proxy.close().closeAllConnections();
  },
});

const open = (page, tab) =>
  page
    .getByRole("navigation")
    .getByRole("link", { name: new RegExp(`^${tab}`) })
    .click();
const expectSaid = (page, words) => expect(page.getByRole("status")).toContainText(words);

async function confirm(page, words, answer) {
  await button(page, words).click();
  await button(page.getByRole("alertdialog"), answer).click();
}

async function expectWellMade(page) {
  await expectAccessible(page);
  expect(await page.evaluate(layoutFaults)).toEqual([]);
}

test("the token leaves the address, stays in its tab, and is asked for when it is wrong", async ({
  serve,
  browse,
  mount,
}) => {
  const server = await serve("--admin-token", token, "--no-guests");
  const url = await mount(server);
  const sockets = [];
  const prepare = (page) => page.on("websocket", (socket) => sockets.push(socket.url()));
  const page = await browse(`${url}admin/#token=the-token-of-an-earlier-run`, "", { ...small, prepare });
  await expect(page.getByRole("alert")).toContainText("That token is not this server’s");
  await expect(page).toHaveURL(`${url}admin/`);
  await expectWellMade(page);

  await page.getByLabel("Owner’s link or admin token").fill(` ${ownersLink(url)} `);
  await button(page, "Log in").click();
  await expect(link(page, url)).toBeVisible();
  await page.reload();
  await expect(region(page, "Next steps")).toContainText("Only members can come in.");
  await expect(page.getByRole("img", { name: "QR code" })).toHaveCount(1);
  await button(page, "Show my code").click();
  await expect(page.getByRole("img", { name: "QR code" })).toHaveCount(2);

  const otherTab = await page.context().newPage();
  await otherTab.goto(`${url}admin`);
  await otherTab.getByLabel("Owner’s link or admin token").fill(token);
  await button(otherTab, "Log in").click();
  await expect(region(otherTab, "Health")).toContainText("Working");

  await button(page, "Log out").click();
  await expect(button(page, "Log in")).toBeVisible();
  expect(await page.evaluate(() => [sessionStorage.length, localStorage.length])).toEqual([0, 0]);
  expect(sockets).toEqual([]);
});

test("the owner deals with an insult", async ({ serve, browse }) => {
  const { url } = await serve("--admin-token", token);
  const { ada, lin } = await startMatch(browse, url, "Rock Paper Scissors");
  const insult = "<b>you</b> smell {name}";
  await lin.getByLabel("Chat message").fill(insult);
  await lin.getByLabel("Chat message").press("Enter");
  await button(ada, "Report Lin").first().click();
  await button(ada, "Yes, report").click();

  const page = await browse(ownersLink(url), "", small);
  const report = link(page, "1 report is waiting for you.");
  await expect(report).toBeInViewport();
  await expectWellMade(page);
  await report.click();
  await expect(page.getByRole("heading", { name: "Ada reported Lin" })).toBeVisible();
  await expect(page.getByText(insult)).toBeVisible();
  await resign(lin);
  await button(page, "Ban").click();
  await page.getByRole("combobox", { name: "How long" }).selectOption("For a week");
  await expectWellMade(page);
  await button(page, "Yes, ban").click();
  await expectSaid(page, "Lin is banned.");
  await expect(lin.getByText(/You are banned from this server until/)).toBeVisible();
  await confirm(page, "Dismiss", "Yes, dismiss");
  await expect(page.getByText("There are no reports.")).toBeVisible();

  await open(page, "Rooms");
  await expect(page.getByRole("listitem")).toContainText(["Rock Paper Scissors"]);
  await expectWellMade(page);
  await confirm(page, "Close room", "Yes, close");
  await expect(ada.getByRole("heading", { name: /closed/ })).toBeVisible();
  await expect(button(page, "Close room")).toBeDisabled();

  await open(page, "Players");
  await page.getByLabel("Search by name").fill("LI");
  await expect(region(page, "Found").getByRole("listitem")).toHaveText([
    /^LinOffline · Banned\s*Last played/,
  ]);
  await expectWellMade(page);
  await link(page, "Lin").click();
  await page.getByLabel("Name", { exact: true }).fill("Linda");
  await button(page, "Rename").click();
  await expect(page.getByRole("heading", { name: "Linda" })).toBeVisible();
  await page.goBack();
  await expect(link(region(page, "Found"), "Linda")).toBeVisible();

  await link(page, "Bans").click();
  await page.reload();
  await expect(page.getByRole("listitem")).toContainText([/Linda\s*Banned until/]);
  await button(page, "Pardon Linda").click();
  await expect(page.getByText("Nobody is banned.")).toBeVisible();
  await page.goBack();
  await link(page, "Linda").click();
  await confirm(page, "Erase", "Yes, erase");
  await expect(page.getByRole("heading", { name: "Deleted player" })).toBeVisible();
});

test("the list of who is online keeps its order, and a guest is made a member or kept out", async ({
  serve,
  browse,
}) => {
  const { url } = await serve("--admin-token", token);
  const [kim] = [await browse(url, "Kim"), await browse(url, "Sam")];
  const page = await browse(ownersLink(url), "", small);
  await open(page, "Players");
  const rows = page.getByRole("listitem");
  await expect(rows).toContainText(["Kim", "Sam"]);
  await kim.close();
  const ada = await browse(url, "Ada");
  await expect(rows).toHaveText(["KimOffline", "Sam127.0.0.1", "Ada127.0.0.1"]);

  await link(page, "Sam").click();
  await button(page, "Ban this address").click();
  await expect(page.getByRole("alertdialog")).toContainText("2 players are online from this one now");
  await expectWellMade(page);
  await button(page, "Yes, ban").click();
  await expect(ada.getByText(/Your address is banned/)).toBeVisible();
  await confirm(page, "Make a member", "Yes, make a member");
  await expect(page.getByText(/^\w{4}-\w{4}-\w{4}$/)).toBeVisible();
  await expect(button(page, "Make a member")).toBeHidden();

  await open(page, "Players");
  await link(page, "Bans").click();
  await button(page, "Pardon 127.0.0.1").click();
  await expect(page.getByText("Nobody is banned.")).toBeVisible();
});

test("settings are saved, a flag wins, and old results go only after a question", async ({
  serve,
  browse,
}) => {
  const { url } = await serve("--admin-token", token, "--chat", "off");
  const saved = async () => {
    const authorization = `Bearer ${Buffer.from(token).toString("latin1")}`;
    return (await fetch(`${url}admin/settings`, { headers: { authorization } })).json();
  };
  const page = await browse(ownersLink(url), "", small);
  await open(page, "Settings");
  await expect(page.getByRole("combobox", { name: "Chat" })).toBeDisabled();
  await button(page, "Set up for a class").click();
  await expect(region(page, "For a class").getByRole("listitem")).toHaveText([
    "Only members can come in.",
    "A flag keeps the chat as it was.",
    "No casino game is on offer.",
    "Results are kept for 90 days.",
  ]);
  await expect(page.getByLabel("Blackjack")).not.toBeChecked();
  expect(await saved()).toMatchObject({ members_only: true, chat: "off", keep_days: 90 });
  await expectWellMade(page);

  // No test can wait for a result to grow old.
  await page.route("**/admin/results", (route) => route.fulfill({ json: { oldest_days: 45 } }));
  await page.getByLabel("Name of the site").fill("Class 7b");
  await page.getByLabel("Chess").uncheck();
  await page.getByLabel("Keep results").selectOption("30 days");
  await confirm(page, "Save", "Cancel");
  expect(await saved()).toMatchObject({ name: "Parlor", keep_days: 90 });
  await confirm(page, "Save", "Yes, delete them");
  await expect(page).toHaveTitle("Settings · Class 7b");
  expect(await saved()).toMatchObject({ keep_days: 30, games: expect.not.arrayContaining(["chess"]) });
});

test("a backup downloads, and a failed one or a silent server is in plain sight", async ({
  serve,
  browse,
  scratch,
}) => {
  const folder = join(scratch, "backups");
  const server = await serve("--admin-token", token, "--backup-dir", folder);
  const page = await browse(ownersLink(server.url), "", small);
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    button(page, "Download a backup").click(),
  ]);
  expect(download.url()).not.toContain(encodeURIComponent(token));
  expect((await stat(await download.path())).size).toBeGreaterThan(100);

  await server.kill();
  await expectSaid(page, "The server does not answer");
  await rm(folder, { recursive: true });
  await writeFile(folder, "a file where the folder should be");
  await server.restart();
  await page.evaluate(() => scrollTo(0, 0));
  await expect(page.getByRole("alert").filter({ hasText: "The last backup failed." })).toBeInViewport();
  await expect(page.getByText("The server does not answer")).toBeHidden();
});

for (const locale of ["de", "es"]) {
  test(`every section fits, and has no English, in ${locale}`, async ({ serve, browse }) => {
    const { url } = await serve("--admin-token", token);
    const page = await browse(ownersLink(url), "", { ...small, locale });
    const english = englishOnly(locale);
    await expect(page.locator(".owner-tabs a")).toHaveCount(6);
    for (const tab of await page.locator(".owner-tabs a").all()) {
      await tab.click();
      await expect(tab).toHaveAttribute("aria-current", "page");
      await expect(page.locator(".loading")).toHaveCount(0);
      const words = (await page.evaluate(textsOnPage)).flatMap(wordsOf);
      expect(words.filter((word) => english.has(word))).toEqual([]);
      expect(await page.evaluate(layoutFaults)).toEqual([]);
    }
  });
}
