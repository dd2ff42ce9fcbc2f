// Presses that were meant all count. Those on a spot that has just changed, or on something costly, do not.
import { listedMoves, playMove, square } from "./chess-scenes.js";
import { expect } from "./fixtures.js";
import { everyGame } from "./room-faults.js";
import {
  banner,
  button,
  expectAccessible,
  link,
  openRoom,
  phone,
  region,
  roll,
  settings,
  startMatch,
  withMotion,
} from "./scenes.js";
import { stopDealing, test } from "./tables.js";

test.use({ ...withMotion, pressShield: true });

/** A phone whose timers can be held, so that a press is "a moment later" on however slow a machine. */
async function openPhone(visit) {
  const sent = [];
  const prepare = (page) => {
    page.on("websocket", (socket) =>
      socket.on("framesent", ({ payload }) => sent.push(JSON.parse(payload).type)),
    );
    return page.clock.install();
  };
  const page = await visit("Ada", { ...phone, hasTouch: true, prepare });
  return { page, sent, count: (type) => sent.filter((other) => other === type).length };
}

const holdTime = async (page) => page.clock.pauseAt((await page.evaluate(() => Date.now())) + 2000);

/** Creates a room, and gives its first seat to the page. */
async function sitDown(page, client, settings) {
  const maker = client("Maker");
  await maker.send({ type: "create", sit: false, ...settings });
  await expect.poll(() => maker.state).toBeDefined();
  maker.close();
  await page.goto(new URL(`/r/${maker.state.room}`, page.url()).href);
  await expect(page.getByText("(you)").first()).toBeVisible();
  return maker.state.room;
}

async function middleOf(control) {
  await control.click({ trial: true });
  const { x, y, width, height } = await control.boundingBox();
  return [x + width / 2, y + height / 2];
}

/** Taps a spot, and again once the page has put another control there. */
async function doubleTap(page, control, next) {
  const spot = await middleOf(control);
  await holdTime(page);
  await page.touchscreen.tap(...spot);
  await expect(next).toBeVisible();
  await page.touchscreen.tap(...spot);
  await page.clock.resume();
}

/** Requests go in order, so once this line is back, all before it have been sent. It takes a listener to chat. */
async function settle(page, client) {
  await expect(page).toHaveURL(/\/r\/\w{6}$/);
  await client("Sam").send({ type: "watch", room: page.url().slice(-6) });
  await button(page, "Hello!").click();
  await expect(page.getByRole("log")).toContainText("Hello!");
}

test("a double tap on Stay leaves the result on show", async ({ visit, client }) => {
  const { page, count } = await openPhone(visit);
  await openRoom(page, "Blackjack", "Play the computer");
  await doubleTap(page, button(page, "Stay"), button(page, "New Game"));
  await settle(page, client);
  expect(count("ready")).toBe(1);
  await button(page, "New Game").tap();
  await expect(button(page, "Stay")).toBeEnabled();
});

test("a double tap picks for one round of a best-of-three", async ({ visit, client }) => {
  const { page, count } = await openPhone(visit);
  await openRoom(page, "Rock Paper Scissors", "Play the computer", { "Best of": "3" });
  await doubleTap(page, button(page, "Rock"), page.getByRole("list", { name: "Rounds" }));
  await settle(page, client);
  expect(count("move")).toBe(1);
});

test("a double click in the lobby makes one room, and no move in it", async ({ visit, client }) => {
  const { page, count } = await openPhone(visit);
  await button(await settings(page, "Dice"), "Play the computer").dblclick({ delay: 60 });
  await settle(page, client);
  expect([count("create"), count("move"), count("resign")]).toEqual([1, 0, 0]);
});

test("quick presses on different controls all count, and a held Enter counts once", async ({
  visit,
  client,
}) => {
  const { page, count } = await openPhone(visit);
  await openRoom(page, "Treasure Hunt", "Play solo");
  const squares = page.getByRole("group", { name: "Squares to dig" }).getByRole("button");
  const spots = [await middleOf(squares.nth(0)), await middleOf(squares.nth(3))];
  await holdTime(page);
  for (const [dug, spot] of spots.entries()) {
    await page.touchscreen.tap(...spot);
    await expect(page.getByText("Guesses left")).toHaveText(`Guesses left: ${4 - dug}`);
  }
  await page.clock.resume();

  await squares.nth(4).focus();
  await page.keyboard.down("Enter");
  await expect(squares.nth(5)).toBeFocused();
  await page.keyboard.down("Enter");
  await page.keyboard.up("Enter");
  await settle(page, client);
  expect(count("move")).toBe(3);
});

test("in every game, a press meant for the match does nothing when someone else has just ended it", async ({
  server,
  visit,
  client,
  seat,
}) => {
  const { page, sent } = await openPhone(visit);
  for (const settings of await everyGame(server)) {
    const room = await sitDown(page, client, settings);
    const others = await seat(room, ...["Lin", "Sam", "Kim"].slice(0, settings.seats - 1));
    await expect(page.locator(`[data-board=${settings.game}] > *`).first()).toBeVisible();
    await stopDealing(others);
    // The same player on another device.
    const twin = await page.context().newPage();
    await twin.goto(page.url());
    await button(twin, "Resign").click();
    await middleOf(button(page, "Resign"));
    // These two are for a continuous table, and mean the same after its match.
    const controls = await page
      .locator(".stage > .now button")
      .filter({ hasNotText: /^(Sit out|Leave)$/ })
      .all();
    const boxes = await Promise.all(controls.map((control) => control.boundingBox()));
    await middleOf(button(twin, "Yes, resign"));

    await holdTime(page);
    await button(twin, "Yes, resign").press("Enter");
    await Promise.allSettled(others.map((other) => other.send({ type: "resign" })));
    await expect(link(page, "Replay")).toBeVisible();
    sent.length = 0;
    for (const { x, y, width, height } of boxes) {
      for (const across of [0.1, 0.5, 0.9]) await page.touchscreen.tap(x + width * across, y + height / 2);
    }
    await page.clock.resume();
    await settle(page, client);
    expect(
      sent.filter((type) => type !== "ping"),
      settings.game,
    ).toEqual(["chat"]);
    await expect(page.getByRole("alertdialog")).toBeHidden();
    await twin.close();
  }
});

test("Accept is for the offer that was read, however long the finger stays down", async ({
  visit,
  client,
  seat,
}) => {
  const { page, count } = await openPhone(visit);
  const [lin] = await seat(await sitDown(page, client, { game: "chess" }), "Lin");
  await playMove(page, "e4");
  await lin.move("e7e5");
  await expect(listedMoves(page)).toHaveCount(2);
  const offer = (kind, on) => lin.send({ type: "offer", kind, n: lin.state.you.n, on });
  await offer("undo", true);
  const spot = await middleOf(button(page, "Accept"));

  await holdTime(page);
  await offer("draw", true);
  await expect(page.getByText("offers a draw")).toBeVisible();
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Input.dispatchTouchEvent", {
    type: "touchStart",
    touchPoints: [{ x: spot[0], y: spot[1] }],
  });
  await page.clock.runFor(1000);
  await devtools.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await page.clock.resume();
  await settle(page, client);
  expect(count("offer")).toBe(0);
  await button(page, "Accept").tap();
  await expect(banner(page)).toHaveText("Game Over!!");
});

test("a press meant for a room that waits does nothing once its last seat is taken", async ({
  visit,
  client,
  seat,
}) => {
  const { page, count } = await openPhone(visit);
  const room = await sitDown(page, client, { game: "chess" });
  const spots = [
    await middleOf(button(page, "Fill with the computer")),
    await middleOf(button(page, "Leave")),
  ];
  await holdTime(page);
  await seat(room, "Lin");
  await expect(button(page, "Resign")).toBeVisible();
  for (const spot of spots) await page.touchscreen.tap(...spot);
  await page.clock.resume();
  await settle(page, client);
  expect(count("offer")).toBe(0);
  await expect(page.getByRole("alertdialog")).toBeHidden();
});

test("quick presses all count: on neighbouring squares, and on Previous move in a room and a replay", async ({
  visit,
  client,
  seat,
}) => {
  const { page } = await openPhone(visit);
  const [lin] = await seat(await sitDown(page, client, { game: "chess" }), "Lin");
  await expect(button(page, "Resign")).toBeVisible();
  /** No time passes for the page between these taps. */
  async function tapAtOnce(...controls) {
    await expect(page.locator(".press-shield")).toHaveCount(0);
    const spots = [];
    for (const control of controls) spots.push(await middleOf(control));
    await holdTime(page);
    for (const spot of spots) await page.touchscreen.tap(...spot);
    await page.clock.resume();
  }
  for (const file of "abcd") {
    await tapAtOnce(square(page, `${file}2`), square(page, `${file}3`));
    await lin.move(`${file}7${file}6`);
    await expect(listedMoves(page).last()).toHaveText(`${file}6`);
  }
  const sixTimes = Array(6).fill(button(page, "Previous move"));
  await tapAtOnce(...sixTimes);
  await expect(page.locator("[aria-current=step]")).toHaveText("a6");

  await lin.send({ type: "resign" });
  await link(page, "Replay").click();
  await button(page, "Last move").click();
  await tapAtOnce(...sixTimes);
  await expect(page.getByText("Move 3 of 9")).toBeVisible();
});

test("against a person, Resign asks first, and so does leaving with a score", async ({ server, browse }) => {
  const { ada, lin } = await startMatch(browse, server.url, "Dice");
  await button(lin, "Resign").dblclick();
  await expect(button(lin, "Cancel")).toBeFocused();
  await expectAccessible(lin);
  await lin.keyboard.press("Escape");
  await expect(button(lin, "Resign")).toBeFocused();
  await roll(ada, 1).click();
  await expect(roll(lin, 2)).toBeEnabled();

  await lin.keyboard.press("Enter");
  await button(lin, "Yes, resign").click();
  await expect(banner(ada)).toHaveText("Game Over!!");
  await button(ada, "Leave").click();
  await expect(ada.getByRole("alertdialog")).toContainText("your score");
  await button(ada, "Yes, leave").click();
  await expect(lin.getByText("Ada left the room")).toBeVisible();
});

test("an untouched solo game leaves no loss, also after an earlier match in its room", async ({ visit }) => {
  const ada = await visit("Ada");
  await openRoom(ada, "Treasure Hunt", "Play solo");
  const again = button(ada, "Play Again");
  await again.click();
  await button(ada, "Dismiss").click();
  await ada.getByRole("group", { name: "Squares to dig" }).getByRole("button").last().click();
  await expect(ada.getByText("You won")).toBeVisible();
  await again.click();
  await expect(ada.getByText("Guesses left: 5")).toBeVisible();
  await ada.reload();
  await again.click();
  await expect(ada.getByText("This game is new already")).toBeVisible();
  await button(ada, "Resign").click();
  await expect(ada.locator(".match-outcome")).toHaveText("The match was left unplayed, and does not count");
  await again.click();
  await expect(button(ada, "Resign")).toBeVisible();
  await button(ada, "Leave").click();
  await expect(region(ada, "Dice")).toBeVisible();
  await link(ada, "History").click();
  await expect(ada.getByRole("listitem")).toHaveText([/^Won/]);
});
