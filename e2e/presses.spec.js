// Presses that were not meant: the second half of a double one, and a slip onto something costly.
import { test } from "./fixed-draws.js";
import { expect } from "./fixtures.js";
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
  return { page, count: (type) => sent.filter((other) => other === type).length };
}

async function middleOf(control) {
  await control.click({ trial: true });
  const { x, y, width, height } = await control.boundingBox();
  return [x + width / 2, y + height / 2];
}

/** Taps a spot, and again once the page has put another control there. */
async function doubleTap(page, control, next) {
  const spot = await middleOf(control);
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 2000);
  await page.touchscreen.tap(...spot);
  await expect(next).toBeVisible();
  await page.touchscreen.tap(...spot);
  await page.clock.resume();
}

/** Requests go in order, so once this line is back, all before it have been sent. */
async function settle(page) {
  await button(page, "Hello!").click();
  await expect(page.getByRole("log")).toContainText("Hello!");
}

test("a double tap on Stay leaves the result on show", async ({ visit }) => {
  const { page, count } = await openPhone(visit);
  await openRoom(page, "Blackjack", "Play the computer");
  await doubleTap(page, button(page, "Stay"), button(page, "New Game"));
  await settle(page);
  expect(count("ready")).toBe(1);
  await button(page, "New Game").tap();
  await expect(button(page, "Stay")).toBeEnabled();
});

test("a double tap picks for one round of a best-of-three", async ({ visit }) => {
  const { page, count } = await openPhone(visit);
  await openRoom(page, "Rock Paper Scissors", "Play the computer", { "Best of": "3" });
  await doubleTap(page, button(page, "Rock"), page.getByRole("list", { name: "Rounds" }));
  await settle(page);
  expect(count("move")).toBe(1);
});

test("a double click in the lobby makes one room, and no move in it", async ({ visit }) => {
  const { page, count } = await openPhone(visit);
  await button(await settings(page, "Dice"), "Play the computer").dblclick({ delay: 60 });
  await settle(page);
  expect([count("create"), count("move"), count("resign")]).toEqual([1, 0, 0]);
});

test("quick presses on different controls all count, and a held Enter counts once", async ({ visit }) => {
  const { page, count } = await openPhone(visit);
  await openRoom(page, "Treasure Hunt", "Play solo");
  const squares = page.getByRole("group", { name: "Squares to dig" }).getByRole("button");
  const spots = [await middleOf(squares.nth(0)), await middleOf(squares.nth(3))];
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 2000);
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
  await settle(page);
  expect(count("move")).toBe(3);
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
