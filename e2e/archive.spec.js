import { readFile } from "node:fs/promises";
import WebSocket from "ws";
import { playerOf } from "../static/account/key.js";
import { Connection } from "../static/connection.js";
import { expect, test } from "./fixtures.js";
import { binaryOf } from "./programs.js";
import {
  button,
  link,
  onHomeNetwork,
  openRoom,
  panel,
  rewriteMessages,
  roll,
  winQuickMatch,
} from "./scenes.js";

test("the leader's name is in lights, and only your own page lists private matches", async ({ visit }) => {
  const [ada, lin] = [await visit("Ada"), await visit("Lin")];
  await winQuickMatch(ada, lin);
  await link(ada, "Parlor").click();
  await openRoom(ada, "Dice", "Play the computer");
  await roll(ada, 1).click();
  await button(ada, "Resign").click();
  await expect(ada.getByText("You lost")).toBeVisible();

  await link(lin, "Leaderboard").click();
  await expect(lin.locator(".in-lights")).toHaveText("Ada");
  await expect(lin.getByRole("row")).toHaveText([/Player/, "1Ada100", "2Lin (you)010"]);
  await link(lin, "Ada").click();
  const shared = /^WonRock Paper Scissors with Lin/;
  await expect(lin.getByRole("listitem")).toHaveText([shared]);
  await ada.goto(lin.url());
  await expect(ada.getByRole("listitem")).toHaveText([/^LostDice with Computer.*private$/, shared]);
  await link(ada, "Dice with Computer").click();
  await expect(ada.getByRole("heading", { name: "Replay of Dice" })).toBeVisible();
});

test("a player's page goes back through every match, and keeps its place", async ({ serve, browse }) => {
  const { url } = await serve("--rate", "0");
  let player;
  const onMessage = (message) => {
    player ??= message.player;
  };
  const ada = new Connection({ url, name: "Ada", WebSocket, onMessage });
  await ada.send({ type: "create", game: "dice", bots: 1, public: true });
  for (let match = 0; match < 52; match++) {
    await ada.send({ type: "ready" });
    await ada.send({ type: "move", n: match, move: "roll" });
    await ada.send({ type: "resign" });
  }
  ada.close();

  const guest = await browse(`${url}p/${player.id}`);
  await expect(guest.getByRole("listitem")).toHaveCount(50);
  await guest.route(/cursor=/, (route) => route.abort(), { times: 1 });
  await button(guest, "Older matches").click();
  await expect(guest.getByRole("alert")).toContainText("could not be fetched");
  await expect(guest.getByRole("listitem")).toHaveCount(50);
  await button(guest, "Older matches").click();
  await expect(guest.getByRole("listitem")).toHaveCount(52);
  await expect(button(guest, "Older matches")).toBeHidden();

  const oldest = guest.getByRole("listitem").last().getByRole("link");
  await oldest.click();
  await expect(guest.getByRole("heading", { name: "Replay of Dice" })).toBeInViewport();
  await guest.goBack();
  for (const comeBack of [() => {}, () => guest.reload()]) {
    await comeBack();
    await expect(guest.getByRole("listitem")).toHaveCount(52);
    await expect(oldest).toBeInViewport();
  }
});

test("equal lines share a rank, and Leaderboard opens the game last looked at", async ({ visit }) => {
  const [ada, lin, sam] = [await visit("Ada"), await visit("Lin"), await visit("Sam")];
  await winQuickMatch(ada, lin);
  await link(lin, "Parlor").click();
  await winQuickMatch(sam, lin);
  await link(lin, "Parlor").click();
  await link(lin, "Leaderboard").click();
  await expect(lin.locator("tbody td:first-child")).toHaveText(["1", "1", "3"]);
  await expect(lin.locator(".in-lights")).toHaveText("2 share the lead");
  await link(lin, "Blackjack").click();
  await expect(lin).toHaveTitle(/^Blackjack/);
  await link(lin, "Parlor").click();
  await expect(link(lin, "Leaderboard")).toHaveAttribute("href", "l/blackjack");
});

test("a browser that an earlier page has used keeps its player, and loses its own list of names", async ({
  server,
  browse,
}) => {
  const token = "OIBQ7XK2M4ZSTUVW3EFGH56JLN";
  const stored = {
    player: { name: "Ada", token },
    [`matches/${playerOf(token)}`]: [{ match: "m", seats: [{ id: "p1", name: "Lin" }] }],
    "matches/another": [],
    silent: true,
  };
  const localStorage = Object.entries(stored).map(([key, value]) => ({
    name: `parlor/${key}`,
    value: JSON.stringify(value),
  }));
  const storageState = { cookies: [], origins: [{ origin: new URL(server.url).origin, localStorage }] };
  const ada = await browse(server.url, undefined, { storageState });
  await expect(link(ada, "History")).toHaveAttribute("href", `p/${playerOf(token)}`);
  await expect(ada.locator(".in-lights")).toHaveText("Ada");
  await expect(button(ada, "Sound")).toHaveAttribute("aria-pressed", "false");
  expect(JSON.stringify(await ada.context().storageState())).not.toContain("matches/");
});

test("a replay steps by buttons and arrow keys, and plays by itself", async ({ visit, browse }) => {
  const ada = await visit("Ada");
  await openRoom(ada, "Dice", "Play the computer");
  await roll(ada, 1).click();
  await expect(ada.getByText("Rolls: 1 of 5")).toHaveCount(2);
  await button(ada, "Resign").click();
  await link(ada, "Replay").click();

  const guest = await browse(ada.url());
  const caption = guest.getByRole("status");
  await expect(caption).toContainText("Move 0 of 3");
  await guest.keyboard.press("ArrowRight");
  await expect(caption).toContainText(/Move 1 of 3Ada rolled \d/);
  await expect(guest.getByText("Rolls: 1 of 5")).toHaveCount(1);
  await button(guest, "Next move").click();
  await expect(guest.getByText("Rolls: 1 of 5")).toHaveCount(2);
  await guest.keyboard.press("ArrowLeft");
  await expect(caption).toContainText("Move 1 of 3");
  await button(guest, "Play").click();
  await expect(caption).toContainText("Computer wins by resignationMove 3 of 3Ada resigned.");
  await expect(roll(guest, 1)).toBeDisabled();

  await test.step("a match too long to replay still has its record", async () => {
    await guest.route("**/views", (route) => route.fulfill({ status: 404 }));
    await guest.reload();
    await expect(guest.getByRole("alert")).toContainText("No replay");
    await expect(link(guest, "Download the record")).toBeVisible();
  });
});

test.describe("the fairness check", () => {
  async function playOnce(page) {
    await openRoom(page, "Rock Paper Scissors", "Play the computer");
    await expect(button(page, "Rock")).toBeEnabled();
    await page.reload();
    await button(page, "Rock").click();
  }

  test("shows what it checked, with no crypto.subtle", async ({ server, browse, run }) => {
    const ada = await browse(onHomeNetwork(server.url), "Ada");
    expect(await ada.evaluate(() => crypto.subtle)).toBeUndefined();
    await playOnce(ada);
    const [download] = await Promise.all([
      ada.waitForEvent("download"),
      link(ada, "Download the record").click(),
    ]);
    const { seed, commit, salts } = JSON.parse(await readFile(await download.path(), "utf8"));
    expect(salts[0]).toMatch(/^[\da-f]{32}$/);
    await expect(panel(ada, "Fairness checked").locator("li code")).toHaveText([seed, commit, salts[0]]);
    expect(await run(binaryOf("parlor"), ["verify", await download.path()]).exited).toBe(0);
  });

  const other = "0".repeat(64);
  const forgeRecord = (changes) => (page) =>
    page.route("**/api/matches/*", async (route) =>
      route.fulfill({ json: { ...(await (await route.fetch()).json()), ...changes } }),
    );
  // printf %064d 0 | xxd -r -p | sha256sum
  const otherCommit = "66687aadf862bd776c8fc18b8e9f8e20089714856ee233b3902a591d0d5f2925";
  const forgeries = {
    "another seed": [forgeRecord({ seed: other }), /SHA-256/],
    "another salt": [forgeRecord({ salts: ["theirs", ""] }), /salt/],
    "another commitment once everyone is ready": [
      async (page) => {
        await forgeRecord({ seed: other, commit: otherCommit })(page);
        await rewriteMessages(page, (state) =>
          state.phase === "playing" ? { ...state, commit: otherCommit } : state,
        );
      },
      /saw before/,
    ],
  };
  for (const [forgery, [prepare, words]] of Object.entries(forgeries)) {
    test(`catches ${forgery}`, async ({ visit }) => {
      const ada = await visit("Ada", { prepare });
      await playOnce(ada);
      await expect(ada.getByRole("alert")).toHaveText("Fairness check failed");
      await expect(ada.getByRole("listitem").filter({ hasText: "Not true" })).toHaveText([words]);
    });
  }
});
