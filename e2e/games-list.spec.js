// The lobby's list of games, their ways to play, and the choices that go with them.
import WebSocket from "ws";
import { Connection } from "../static/connection.js";
import { bank, listedMoves } from "./chess-scenes.js";
import { expect } from "./fixtures.js";
import {
  button,
  choose,
  expectAccessible,
  expectToFit,
  link,
  openRoom,
  panel,
  region,
  settings,
} from "./scenes.js";
import { anyDraws as test } from "./tables.js";

const smallPhone = { width: 360, height: 640 };
const list = (card, name) => card.getByRole("combobox", { name, exact: true });
const chosen = (card, name) => list(card, name).locator("option:checked");

/** Gives a function that returns the page's last `create`. Call it before the page connects. */
function watchCreates(page) {
  const sent = [];
  page.on("websocket", (socket) => socket.on("framesent", ({ payload }) => sent.push(JSON.parse(payload))));
  return () => sent.findLast(({ type }) => type === "create");
}

/** Fills the server's list up to ten with copies of its games. */
const offerTenGames = (page) =>
  page.route("**/api/games", async (route) => {
    const { games } = await (await route.fetch()).json();
    const copies = games.map((game) => ({ ...game, id: `${game.id}-2`, title: `More ${game.title}` }));
    await route.fulfill({ json: { games: [...games, ...copies].slice(0, 10) } });
  });

test("a busy lobby with ten games takes at most two and a half screens", async ({
  server,
  visit,
  client,
}) => {
  const ada = await visit("Ada", { viewport: smallPhone, prepare: offerTenGames });
  const token = await ada.evaluate(() => JSON.parse(localStorage["parlor/player"]).token);
  const otherTab = new Connection({ url: server.url, name: "Ada", token, WebSocket, onMessage() {} });
  await otherTab.send({ type: "organize", name: "Friday club", game: "dice", format: "knockout" });
  for (let match = 0; match < 8; match++) {
    await otherTab.send({ type: "create", game: "dice", bots: 1, host: true });
    await otherTab.send({ type: "ready" });
    if (match < 3) await otherTab.send({ type: "resign" });
    await otherTab.send({ type: "detach" });
  }
  otherTab.close();
  for (let guest = 0; guest < 12; guest++)
    await client(`Somebody ${guest}`).send({ type: "create", game: "rps", public: true });
  await ada.goto(server.url);
  await expect(ada.getByRole("region")).toHaveCount(10);
  await expect(panel(ada, "Your unfinished matches").getByRole("listitem")).toHaveCount(5);
  await expect(ada.getByText("Finished matches (3)")).toBeVisible();
  await expect(button(ada, "Watch")).toHaveCount(12);
  await expect(panel(ada, "13 online")).toBeVisible();
  await expect(ada.getByText("Friday club")).toBeVisible();
  await expect(button(ada, "Dice")).toBeInViewport({ ratio: 1 });
  await expectAccessible(ada);

  for (const [width, height] of [
    [360, 640],
    [740, 360],
    [1280, 720],
    [1366, 768],
  ]) {
    await ada.setViewportSize({ width, height });
    const length = await ada.locator("html").evaluate((html) => html.scrollHeight);
    expect.soft(length / height, `screens at ${width}×${height}`).toBeLessThanOrEqual(2.5);
    await expectToFit(ada);
  }
});

test("each game's first button opens its ways to play, by keyboard too", async ({ server, visit }) => {
  const page = await visit(undefined, { viewport: smallPhone });
  const { games } = await (await fetch(`${server.url}api/games`)).json();
  for (const { title, summary } of games) {
    const buttons = region(page, title).getByRole("button");
    await expect(buttons).toHaveText([title]);
    await expect(buttons).toHaveAccessibleDescription(summary);
    await buttons.press("Enter");
    await expect(buttons.first()).toHaveAttribute("aria-expanded", "true");
    for (const words of ["Quick match", "Invite a friend", "Host on this screen"])
      await expect(button(region(page, title), words)).toBeInViewport({ ratio: 1 });
  }
  await expectAccessible(page);
  await button(region(page, "Dice"), "Quick match").press("Escape");
  await expect(region(page, "Dice").getByRole("button")).toBeFocused();

  await page.getByLabel("Your name").fill("Ada");
  await button(page, "Dice").click();
  await button(region(page, "Dice"), "Play the computer").click();
  await expect(page, "two presses from a name").toHaveURL(/\/r\//);
});

test("choices are remembered, and hold for every way to play", async ({ server, visit }) => {
  let created;
  const ada = await visit("Ada", {
    prepare: async (page) => {
      created = watchCreates(page);
      await page.clock.install();
    },
  });
  const choices = { "Play as": "Black", Computer: "Level 2", Clock: "10 min + 0 s" };
  const room = { game: "chess", seat: 1, level: 2, bank: 600 };
  await openRoom(ada, "Chess", "Play the computer", choices);
  await expect(listedMoves(ada), "the computer is White").toHaveCount(1);
  await expect(bank(ada, "Ada")).toBeVisible();
  expect(created()).toMatchObject({ ...room, bots: 1 });

  await ada.evaluate(() => sessionStorage.clear());
  await ada.goto(server.url);
  const chess = await settings(ada, "Chess");
  for (const [name, label] of Object.entries({ ...choices, "Quick match clock": "10 min + 0 s" }))
    await expect(chosen(chess, name)).toHaveText(label);
  await openRoom(ada, "Chess", "Invite a friend");
  expect(created()).toMatchObject({ ...room, host: true });

  const afterTheQueue = [
    ["Chess", { "Quick match clock": "3 min + 2 s" }, { ...room, bank: 180, increment: 2 }],
    ["Rock Paper Scissors", { "Best of": "3", Clock: "30 seconds" }, { options: { best_of: 3 }, clock: 30 }],
  ];
  for (const [game, choices, room] of afterTheQueue) {
    await link(ada, "Parlor").click();
    await choose(ada, game, "Quick match", choices);
    await expect(button(ada, "Cancel")).toBeVisible();
    await ada.clock.setSystemTime((await ada.evaluate(() => Date.now())) + 15_000);
    await button(ada, "Play the computer").click();
    await expect(ada).toHaveURL(/\/r\//);
    expect(created()).toMatchObject({ ...room, bots: 1 });
  }
});

test("an earlier release's choices are read, and those that a game has lost are dropped", async ({
  visit,
}) => {
  const bookmark = {
    "options/rps": { best_of: 3 },
    "room/rps": { wanted: 0, listed: true },
    "room-clock/rps": { days: 3 },
    "clock/chess": { bank: 600 },
    "level/chess": 2,
  };
  const outdated = { options: { best_of: 99, gone: true }, seats: 9, seat: 8, level: 7 };
  const store = ([bookmark, outdated]) => {
    sessionStorage["parlor/bookmarks"] = JSON.stringify([["0.5", bookmark]]);
    localStorage["parlor/choices/hearts"] = JSON.stringify(outdated);
  };
  const ada = await visit("Ada", { prepare: (page) => page.addInitScript(store, [bookmark, outdated]) });
  const [rps, chess] = [await settings(ada, "Rock Paper Scissors"), await settings(ada, "Chess")];
  await expect(chosen(rps, "Best of")).toHaveText("3");
  await expect(chosen(rps, "Clock")).toHaveText("3 days");
  await expect(rps.getByLabel("Public")).toBeChecked();
  await expect(rps.getByText("A quick match always has 1 minute a move.")).toBeVisible();
  await expect(chosen(chess, "Quick match clock")).toHaveText("10 min + 0 s");
  await expect(chosen(chess, "Computer")).toHaveText("Level 2");
  await openRoom(ada, "Hearts", "Play the computer");
});
