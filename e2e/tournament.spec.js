import { readFile } from "node:fs/promises";
import { test } from "./entrants.js";
import { expect } from "./fixtures.js";
import { banner, button, expectAccessible, link, phone, region, setHidden } from "./scenes.js";

const projector = { viewport: { width: 1280, height: 720 } };

/** Fills in the form on a screen with no name. The wait may be shorter than any that the form offers. */
async function organize(visit, { format = "Knockout", wait, screen = projector } = {}) {
  const prepare = (page) =>
    page.addInitScript((wait) => {
      const send = WebSocket.prototype.send;
      WebSocket.prototype.send = function (text) {
        send.call(this, wait ? text.replace(/"wait":\d+/, `"wait":${wait}`) : text);
      };
    }, wait);
  const host = await visit(undefined, { ...screen, prepare });
  await link(host, "Tournament").click();
  await host.getByLabel("Name").fill("Class 7b");
  await host.getByLabel("Game").selectOption({ label: "Rock Paper Scissors" });
  await host.getByLabel("Clock").selectOption({ label: "5 minutes" });
  await host.getByRole("radio", { name: RegExp(`^${format}`) }).check();
  await button(host, "Open the tournament").click();
  await expect(host).toHaveURL(/\/t\/\w{6}$/);
  return { host, url: host.url(), code: host.url().slice(-6) };
}

/** Opens the link on a phone, where giving a name is all it takes. */
async function enterByPhone(browse, url, name) {
  const page = await browse(url, name, phone);
  await expect(banner(page)).toHaveText(`You are in, ${name}`);
  return page;
}

const numbered = (count) => Array.from({ length: count }, (_, index) => `Player ${index + 1}`);
const start = (host) => button(host, "Start").click();
const entrants = (host) => host.getByRole("list", { name: "Players" }).getByRole("listitem");
const heightToSpare = (page) =>
  page.locator("html").evaluate((html) => html.clientHeight - html.scrollHeight);

function wholeFetches(page) {
  const fetches = [];
  page.on("request", (request) => {
    if (request.method() === "GET" && /api\/tournaments\/\w+$/.test(request.url())) fetches.push(request);
  });
  return fetches;
}

test("a knockout of six, with a projector, a no-show and a reload", async ({ visit, browse, enter }) => {
  test.slow();
  const { host, url, code } = await organize(visit, { wait: 15 });
  await expect(host.locator(".invite-code")).toHaveText(code);
  await expect(host.locator(".invite-link")).toHaveText(url);
  await expect(button(host, "Start")).toBeDisabled();

  // Seeds go by order of entry: 1 and 2 have byes, 3 meets 6, and 4 meets 5.
  const ada = await enterByPhone(browse, url, "Ada");
  const [bo, cy] = await enter(code, "Bo", "Cy");
  const dee = await visit("Dee", phone);
  const fetches = [ada, dee].map(wholeFetches);
  await dee.getByLabel("Room code").fill(code.toLowerCase());
  await button(dee, "Go").click();
  await button(dee, "Enter").click();
  await expect(banner(dee)).toHaveText("You are in, Dee");
  const eve = await enterByPhone(browse, url, "Eve");
  const [flo] = await enter(code, "Flo");
  await expect(entrants(host)).toHaveCount(6);
  await expectAccessible(host);
  await setHidden(eve, true);
  await start(host);

  await expect(banner(ada)).toHaveText("You have a bye");
  await expect(dee.getByText(/Waiting for Eve\. Whoever is not here in 0:\d\d loses/)).toBeVisible();
  await expect(dee.locator(".stage > .now").getByRole("button")).toHaveCount(0);
  await expect(eve).toHaveTitle(/Everyone is here/);
  await link(ada, /Cy v Flo|Flo v Cy/).click();
  await expect(ada.locator(".plate")).toHaveCount(2);

  await expect(dee.getByText("Eve did not come in time, so you win.")).toBeVisible();
  await expect(eve.getByText("You were not here in time")).toBeVisible();
  await setHidden(eve, false);
  await expect(banner(eve)).toHaveText("You are out");
  await expect(eve.getByText("You were not here in time")).toBeVisible();
  await expect(host.locator(".side", { hasText: "Eve" })).toContainText("absent");
  await expect(banner(dee)).toHaveText("You beat Eve");
  await dee.reload();
  await expect(banner(dee)).toHaveText("You beat Eve");
  await expect(region(host, "Still playing").getByRole("link")).toHaveText([/Cy v Flo|Flo v Cy/]);
  await expectAccessible(host);
  await expectAccessible(dee);

  bo.play("scissors");
  cy.play("rock");
  flo.play("scissors");
  await button(ada, "Paper").click();
  await dee.reload();
  await button(dee, "Rock").click();
  await expect(dee.getByText("You lost")).toBeVisible();
  await expect(button(dee, "Rematch")).toBeHidden();
  await expect(banner(dee)).toHaveText("You are out");

  await expect(ada.locator(".plates")).toContainText("Cy");
  await button(ada, "Paper").click();
  await expect(banner(ada)).toHaveText("You came 1st of 6");
  const podium = host.getByRole("list", { name: "Podium" }).getByRole("listitem");
  await expect(podium).toHaveText(["1stAda", "2ndCy", "3rdBoDee"]);
  await expectAccessible(host);
  expect(fetches.flat()).toEqual([]);

  await button(ada, "Show the bracket").click();
  await expect(region(ada, "Bracket").getByRole("link")).toHaveCount(4);
  await expectAccessible(ada);
  await link(ada, "Parlor").click();
  await expect(ada.getByRole("list", { name: "Your tournaments" })).toContainText(/Class 7b.*finished/);
  await expect(ada.getByText("Your unfinished matches")).toBeHidden();

  const download = host.waitForEvent("download");
  await link(host, "Download the standings (CSV)").click();
  expect(await readFile(await (await download).path(), "utf8")).toContain("1,Ada,3,");
  await region(host, "Bracket").getByRole("link").last().click();
  await button(host, "Last move").click();
  await expect(host.locator(".replay-verdict")).toContainText("Ada wins");
});

test("a replay leads back to its tournament, for those who have its code", async ({
  visit,
  browse,
  enter,
}) => {
  const { host, url, code } = await organize(visit);
  const [winner, loser] = await enter(code, "Ada", "Lin");
  await start(host);
  winner.play("paper");
  loser.play("rock");
  await host.getByRole("link", { name: "Replay" }).click();
  const wayBack = (page) => link(page, "Back to the tournament");
  await expect(wayBack(host)).toBeInViewport();
  const replay = host.url();

  const visitor = await browse(replay, undefined, phone);
  await expect(button(visitor, "Last move")).toBeVisible();
  await visitor.waitForLoadState("networkidle");
  expect(replay + (await visitor.content())).not.toContain(code);
  await visitor.goto(url);
  await expect(visitor.getByRole("list", { name: "Podium" })).toBeVisible();

  // The server tells the host of their tournaments, on any device, and a newer one has the same name.
  await host.evaluate(() => localStorage.removeItem("parlor/tournaments"));
  const namesake = await organize(visit);
  await visitor.goto(namesake.url);
  await expect(visitor.getByRole("heading", { name: "Class 7b" })).toBeVisible();
  for (const page of [host, visitor]) {
    await page.goto("about:blank");
    await page.goto(replay);
    await expect(wayBack(page)).toBeInViewport();
    await wayBack(page).click();
    await expect(page).toHaveURL(url);
  }
});

test("a player is found on another device, and after a restart", async ({ server, visit, browse, enter }) => {
  const { host, url, code } = await organize(visit);
  const ada = await enterByPhone(browse, url, "Ada");
  const storageState = await ada.context().storageState();
  await ada.close();
  const laptop = await visit(undefined, { storageState });
  await expect(laptop.getByRole("list", { name: "Your tournaments" })).toContainText(/Class 7b.*not started/);
  await expectAccessible(laptop);

  await server.kill("SIGKILL");
  await server.restart();
  const [lin] = await enter(code, "Lin");
  await expect(entrants(host)).toHaveCount(2);
  await start(host);
  await link(laptop, "Go to your match in Class 7b").click();
  await expect(button(laptop, "Rock")).toBeEnabled();
  await link(laptop, "Back to the tournament").click();
  await expect(banner(laptop)).toHaveText("You play Lin");
  await link(laptop, "Go to your match").click();

  // A draw is played again, in a room of its own.
  lin.play("rock");
  await button(laptop, "Rock").click();
  await expect(link(host, "Replay of draw 1")).toBeVisible();
  await expect(laptop.locator(".plate").nth(1)).toContainText("(you)");
  await button(laptop, "Paper").click();
  await expect(banner(laptop)).toHaveText("You came 1st of 2");
});

test("the host removes players, before the start and after it", async ({ visit, browse, enter }) => {
  const { host, url, code } = await organize(visit, { format: "Round robin" });
  const pest = await enterByPhone(browse, url, "<b>Pest</b>");
  await button(host, "Remove <b>Pest</b>").click();
  await button(host, "Yes, remove").click();
  await expect(banner(pest)).toHaveText("The host has removed you");
  await expect(button(pest, "Enter")).toBeHidden();

  const [lin] = await enter(code, "Lin", "Sam", "Sam");
  await expect(entrants(host)).toHaveText([/Sam \(3\)/, /Sam \(2\)/, /Lin/]);
  await start(host);
  await expect(banner(await browse(url, undefined, phone))).toHaveText("It has begun");
  await host.getByLabel("Find a player").selectOption({ label: "Lin" });
  await button(host, "Remove Lin").click();
  await button(host, "Yes, remove").click();
  await expect(host.getByRole("rowheader").last()).toHaveText("Removed player");
  await expect(host.locator(".tournament")).not.toContainText(/\bLin\b/);
  await expect(host.getByText(/tie-break .* results struck out/)).toBeVisible();
  await expect.poll(() => lin.tournament.you.withdrawn).toBe(true);
});

test("a player who steps out is called back, on a screen that stays awake", async ({ visit, browse }) => {
  const { host, url } = await organize(visit);
  const ada = await enterByPhone(browse, url, "Ada");
  const lin = await enterByPhone(browse, url, "Lin");
  await ada.addInitScript(() => {
    window.locks = 0;
    navigator.wakeLock.request = async () => {
      window.locks++;
      return { release: () => window.locks-- };
    };
  });
  await ada.reload();
  const locks = () => ada.evaluate(() => window.locks);
  await expect.poll(locks).toBe(1);
  await button(host, "Rename Lin").click();
  await host.getByLabel("New name for Lin").fill("Lin B");
  await expectAccessible(host);
  await button(host, "Save").click();
  await expect(banner(lin)).toHaveText("You are in, Lin B");

  await setHidden(lin, true);
  await start(host);
  await expect(ada.getByText(/Waiting for Lin B\..*you will be called back/)).toBeVisible();
  await link(ada, "Back to the tournament").click();
  await expect(banner(ada)).toHaveText("You play Lin B");
  const call = ada.getByRole("complementary", { name: "Your tournament" });
  await expect(call).toBeHidden();
  await setHidden(lin, false);
  await expect(call.getByRole("timer")).toHaveText(/0:5\d/);
  await link(ada, "Parlor").click();
  await expect(call.getByRole("timer")).toBeVisible();
  await call.getByRole("link").click();
  await expect(button(ada, "Rock")).toBeEnabled();

  await host.getByLabel("Find a player").selectOption({ label: "Lin B" });
  await button(host, "Remove Lin B").click();
  await button(host, "Yes, remove").click();
  await link(ada, "Back to the tournament").click();
  await expect(ada.getByText("The host removed your opponent, so you win.")).toBeVisible();
  await expect.poll(locks).toBe(0);
});

test("a host can play too, from a phone", async ({ visit, enter }) => {
  const { host, code } = await organize(visit, { screen: phone });
  await button(host, "Play too").click();
  await host.getByLabel("Your name").fill("Ada");
  await button(host, "Enter").click();
  await enter(code, "Lin");
  await expect(entrants(host)).toHaveCount(2);
  await expectAccessible(host);
  await start(host);
  await expect(button(host, "Rock")).toBeEnabled();
});

test("a bracket of 32 fits the screen", async ({ visit, enter }) => {
  const { host, code } = await organize(visit);
  const players = await enter(code, ...numbered(31), "Wilhelmina Langenamen");
  await expect(entrants(host)).toHaveCount(32);
  expect(await heightToSpare(host)).toBe(0);
  await start(host);
  for (const [seed, player] of players.entries()) if (seed % 5) player.play(seed < 16 ? "paper" : "rock");
  await expect(region(host, "Bracket").getByRole("link", { name: "Replay" }).first()).toBeVisible();
  await expect(region(host, "Bracket").getByRole("link")).toHaveCount(16);
  for (const viewport of [{ width: 1920, height: 1080 }, { width: 1024, height: 768 }, projector.viewport]) {
    await host.setViewportSize(viewport);
    for (const pairing of await host.locator(".pairing").all())
      await expect(pairing).toBeInViewport({ ratio: 0.99 });
    expect(await heightToSpare(host)).toBe(0);
  }
  await expectAccessible(host);
});

test("a larger bracket is shown in parts, and finds a player", async ({ visit, enter }) => {
  const { host, code } = await organize(visit, { wait: 600 });
  await enter(code, ...numbered(65));
  await expect(entrants(host)).toHaveCount(65);
  await start(host);
  const bracket = region(host, "Bracket");
  await expect(bracket.getByRole("link", { name: /Player 6[45]/ }).first()).toBeVisible();
  await host.getByLabel("Find a player").selectOption({ label: "Player 2" });
  await expect(bracket.locator(".marked").first()).toContainText("Player 2");
  await expect(host.getByLabel("Show").locator(":checked")).toHaveText("Section 3");
  await host.getByLabel("Show").selectOption({ label: "The last 32" });
  await expect(bracket.getByRole("heading", { name: "Final", exact: true })).toBeVisible();
});

test("a Swiss has a live table on a wide screen, and on a phone that asks for it", async ({
  visit,
  browse,
  enter,
}) => {
  const { host, url, code } = await organize(visit, { format: "Swiss" });
  const players = await enter(code, ...numbered(31));
  await expect(entrants(host)).toHaveCount(31);
  await start(host);
  const late = await browse(url, undefined, phone);
  await expect(button(late, "Enter")).toBeVisible();
  await button(late, "Show the table").click();
  await expect(late.getByRole("rowheader")).toHaveCount(31);
  const wide = await browse(url, undefined, projector);
  await expect(button(wide, "Enter")).toBeInViewport();
  await expect(button(host, "Enter")).toBeHidden();

  for (const player of players.slice(1)) player.play("rock");
  await expect(host.getByRole("link", { name: "Replay" })).toHaveCount(14);
  await expect(host.getByRole("cell", { name: "½", exact: true })).toHaveCount(2 * 28); // points and tie-break
  expect(await heightToSpare(host)).toBe(0);
  await expectAccessible(host);
  await expect(late.getByRole("link", { name: "Replay" })).toHaveCount(14);
  await expectAccessible(late);
  await button(late, "Hide the table").click();
  const fetches = wholeFetches(late);

  players[0].play("paper");
  await expect(host.getByText("Round 5 of 5").or(host.getByText("31 players took part"))).toBeVisible();
  await host.getByLabel("Round").selectOption("1");
  await expect(host.getByRole("heading", { name: "Round 1" })).toBeVisible();
  await expect(host.locator(".rank-1")).toHaveText("1stPlayer 1");
  expect(fetches).toEqual([]);
});

test("the form is loaded only when it is opened, and an unknown code is explained", async ({
  server,
  visit,
}) => {
  const page = await visit("Ada", phone);
  const files = () =>
    page.evaluate(
      () => performance.getEntries().filter(({ name }) => name.includes("static/tournament/")).length,
    );
  await expect(link(page, "Tournament")).toBeVisible();
  expect(await files()).toBe(0);
  await link(page, "Tournament").click();
  await expect(page.getByLabel("Clock")).toBeVisible();
  expect(await files()).toBe(2);
  await expect(page.getByLabel("Clock")).not.toContainText(/None|day/);
  await expectAccessible(page);
  await page.goto(`${server.url}t/K7QW2M`);
  await expect(page.getByRole("heading", { name: "No such tournament" })).toBeVisible();
});
