// Club nights, on the projector and on phones: arenas, start times, late entries, finishing and deleting.
import WebSocket from "ws";
import { Connection } from "../static/connection.js";
import { test as base } from "./entrants.js";
import { expect } from "./fixtures.js";
import { banner, button, expectAccessible, giveName, link, region, setHidden } from "./scenes.js";

const test = base.extend({
  /** organize(form) makes a tournament whose host has no browser: {tournament, begin()}. */
  organize: async ({ server }, use) => {
    const host = new Connection({ url: server.url, name: "Host", WebSocket, onMessage() {} });
    await use(async (form) => {
      const { tournament } = await host.send({ type: "organize", name: "Club night", game: "rps", ...form });
      return { tournament, begin: () => host.send({ type: "begin", tournament }) };
    });
    host.close();
  },
});

const projector = { viewport: { width: 1920, height: 1080 } };
const phone = { viewport: { width: 360, height: 640 } };

async function openArena(visit, game, minutes) {
  const host = await visit(undefined, projector);
  await link(host, "Tournament").click();
  await host.getByLabel("Name", { exact: true }).fill("Club night");
  await host.getByLabel("Game").selectOption({ label: game });
  await expect(host.getByRole("radio", { name: /^Arena/ })).toBeChecked();
  await host.getByLabel("Minutes", { exact: true }).fill(String(minutes));
  await host.getByLabel("Clock").selectOption({ label: "5 minutes" });
  await button(host, "Open the tournament").click();
  await expect(host).toHaveURL(/\/t\/\w{6}$/);
  return { host, url: host.url(), code: host.url().slice(-6) };
}

const timeLeft = (page) => page.getByRole("timer", { name: "Time left" });
const rows = (page) => page.locator(".standings tbody tr");
const row = (page, name) => rows(page).filter({ hasText: name });

async function secondsLeft(page) {
  const [minutes, seconds] = (await timeLeft(page).textContent()).split(":").map(Number);
  return minutes * 60 + seconds;
}

const hands = { Ada: "Paper", Bo: "Rock", Cy: "Scissors", Dee: "Rock" };
const beats = { Paper: "Rock", Rock: "Scissors", Scissors: "Paper" };

/** The phones, each of which always plays the same hand, and what they have played. It asks the tournament nothing. */
class Club {
  phones = {};
  /** The players of each room. */
  #rooms = new Map();

  /** Waits until the player is in a match in which they have yet to move. */
  async seated(name) {
    const page = this.phones[name];
    await expect.poll(() => this.#rooms.get(page.url()) ?? []).not.toContain(name);
    await expect(button(page, hands[name])).toBeEnabled();
  }

  async move(name) {
    const page = this.phones[name];
    await this.seated(name);
    this.#rooms.set(page.url(), [...(this.#rooms.get(page.url()) ?? []), name]);
    await button(page, hands[name]).click();
  }

  /** What each player's row must say. */
  table() {
    return Object.keys(hands).map((name) => {
      const own = [...this.#rooms.values()].filter((pair) => pair.includes(name));
      const met = own.map((pair) => hands[pair.find((other) => other !== name)]);
      const won = met.filter((hand) => beats[hands[name]] === hand).length;
      const drawn = met.filter((hand) => hands[name] === hand).length;
      return { name, points: won + drawn / 2, record: [won, drawn, met.length - won - drawn].join("–") };
    });
  }
}

const withHalves = (points) => (points % 1 ? `${Math.floor(points) || ""}½` : String(points));

test("a two-minute arena, with a latecomer, a locked phone, a pause and a kill -9", async ({
  server,
  visit,
  browse,
}) => {
  test.slow();
  const { host, url, code } = await openArena(visit, "Rock Paper Scissors", 2);
  const club = new Club();
  const everyone = Object.keys(hands);
  for (const name of ["Ada", "Bo", "Cy"]) {
    club.phones[name] = await browse(url, name, phone);
    await expect(banner(club.phones[name])).toHaveText(`You are in, ${name}`);
  }
  club.phones.Dee = await visit(undefined, phone);
  const { Ada: ada, Bo: bo, Cy: cy, Dee: dee } = club.phones;
  await setHidden(cy, true);
  await button(host, "Start").click();
  await expect(timeLeft(host)).toHaveText(/^(2:00|1:\d\d)$/);
  await expect(host.getByRole("img", { name: "QR code" })).toBeInViewport({ ratio: 1 });

  // Cy's phone is locked, so the other two meet. Bo pauses while the result is on show.
  await expect(region(host, "Now playing").getByRole("link")).toHaveText([/Ada v Bo|Bo v Ada/]);
  await club.move("Bo");
  await Promise.all([club.move("Ada"), button(bo.locator(".stage"), "Pause").click()]);
  await expect(banner(bo)).toHaveText("You are taking a break");
  await expect(banner(ada)).toHaveText("Waiting for an opponent");
  await expect(ada.locator(".own-rank")).toHaveText("1st of 3 You have 1 point.");
  await expect(timeLeft(ada)).toBeVisible();
  await expect(row(host, "Bo").getByRole("img", { name: "paused" })).toBeVisible();

  await dee.goto(`${server.url}t/${code}`);
  await giveName(dee, "Dee");
  await club.seated("Dee");
  await club.move("Ada");
  await expect(button(ada, "Rock")).toBeDisabled();
  await server.kill("SIGKILL");
  await server.restart();

  // The match and the pause have outlived the server, and Cy comes back with no press.
  await setHidden(cy, false);
  await expect(banner(cy)).toHaveText("Waiting for an opponent");
  await button(bo, "Play on").click();
  await expect(region(host, "Now playing").getByRole("link")).toHaveCount(2);
  for (const name of ["Dee", "Bo", "Cy"]) await club.move(name);

  // Nobody moves until all four are paired. The last two matches are still under way at the bell.
  for (;;) {
    for (const name of everyone) await club.seated(name);
    if ((await secondsLeft(host)) < 60) break;
    for (const name of everyone) await club.move(name);
  }
  await expect(host.getByText("Finishing the last matches")).toBeVisible({ timeout: 90_000 });
  await expect(host.getByRole("img", { name: "QR code" })).toBeHidden();
  for (const name of everyone) await club.move(name);

  await expect(host.getByRole("list", { name: "Podium" })).toBeVisible();
  const table = club.table();
  await expect(rows(host)).toHaveCount(4);
  for (const { name, points, record } of table) {
    const rank = String(1 + table.filter((other) => other.points > points).length);
    await expect(row(host, name).getByRole("cell")).toHaveText([rank, withHalves(points), record]);
    await expect(banner(club.phones[name])).toHaveText(RegExp(`^You came ${rank}.. of 4$`));
    if (rank === "1") await expect(host.locator(".rank-1")).toContainText(name);
  }
  await expect(link(host, "Next week’s")).toBeVisible();
});

test("an arena of Hearts fits the projector, and its host finishes and deletes it", async ({
  visit,
  browse,
  enter,
}) => {
  const { host, url, code } = await openArena(visit, "Hearts", 45);
  const ada = await browse(url, "Ada", phone);
  await enter(code, "Bo", "Cy", "Wilhelmina Langenamen");
  await expect(host.getByText("4 players so far")).toBeVisible();
  await button(host, "Start").click();
  await expect(button(ada, "Resign")).toBeVisible();
  const wholeFetches = [];
  host.on("request", (request) => request.url().endsWith(code) && wholeFetches.push(request.url()));
  await link(ada, "Back to the tournament").click();
  await expect(banner(ada)).toHaveText(/^You play [\w ]+, [\w ]+ and [\w ]+$/);
  await expectAccessible(ada);

  await enter(code, ...Array.from({ length: 30 }, (_, index) => `Player ${index + 1}`));
  await expect(rows(host)).toHaveCount(32);
  await expect(region(host, "Now playing").getByText(/and \d more/)).toBeVisible();
  for (const viewport of [{ width: 1024, height: 768 }, { width: 1280, height: 720 }, projector.viewport]) {
    await host.setViewportSize(viewport);
    expect(await host.locator("html").evaluate((html) => html.clientHeight - html.scrollHeight)).toBe(0);
  }
  await expectAccessible(host);
  await host.getByLabel("Show").selectOption({ label: "Places 33 to 34" });
  await expect(rows(host)).toHaveCount(2);
  expect(wholeFetches).toEqual([]);

  await button(host, "Finish").click();
  await button(host, "Yes, finish").click();
  await expect(ada.getByText("Finishing the last matches")).toBeVisible();
  await expect(button(ada, "Pause")).toBeHidden();
  await button(host, "Delete").click();
  await button(host, "Yes, delete").click();
  await expect(host.getByText("The tournament has been deleted.")).toBeVisible();
  await expect(ada.getByRole("heading", { name: "No such tournament" })).toBeVisible();
});

test("a Swiss with a start time takes a latecomer, and one who withdrew", async ({
  server,
  organize,
  browse,
  enter,
}) => {
  const starts = new Date().setUTCHours(48 + 17, 30, 0, 0);
  const { tournament, begin } = await organize({ format: "swiss", rounds: 3, wait: 600, starts });
  const url = `${server.url}t/${tournament}`;
  const ada = await browse(url, "Ada", { ...phone, timezoneId: "Asia/Tokyo" });
  await expect(ada.getByText(/^Starts .*2:30\sAM$/)).toBeVisible();
  await expect(ada.getByRole("timer", { name: "Time until the start" })).toHaveText(/^\d days?/);
  await expectAccessible(ada);

  await enter(tournament, "Bo", "Cy", "Dee", "Eve", "Flo", "Gus");
  await begin();
  const late = await browse(url, "Lin", phone);
  await expect(banner(late)).toHaveText("You sit out this round");
  await button(late, "Withdraw").click();
  await button(late, "Yes, withdraw").click();
  await expect(banner(late)).toHaveText("You are out");
  await button(late, "Enter again").click();
  await expect(banner(late)).toHaveText("You sit out this round");
});

test("a phone that missed a match comes back by itself", async ({ server, organize, browse, enter }) => {
  const { tournament, begin } = await organize({ format: "arena", minutes: 10, wait: 5 });
  const ada = await browse(`${server.url}t/${tournament}`, "Ada", phone);
  await expect(banner(ada)).toHaveText("You are in, Ada");
  // The phone locks as it is taken to its first match, and before it has said that it is ready.
  await ada.evaluate(() => {
    const { replaceState } = history;
    history.replaceState = (state, title, url) => {
      replaceState.call(history, state, title, url);
      if (!location.pathname.startsWith("/r/")) return;
      history.replaceState = replaceState;
      Object.defineProperties(document, {
        hidden: { value: true, configurable: true },
        visibilityState: { value: "hidden", configurable: true },
      });
      document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
    };
  });
  const [bo] = await enter(tournament, "Bo");
  await begin();
  await expect.poll(() => bo.tournament.leaders.find(({ name }) => name === "Ada").paused).toBe(true);
  await setHidden(ada, false);
  await expect(button(ada, "Rock")).toBeEnabled();
});
