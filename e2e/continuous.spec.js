// What the page does for any game at a continuous table, and in a room for a crowd.
import { expect } from "./fixtures.js";
import { roomFaults } from "./room-faults.js";
import { button, expectAccessible, link, openRoom, panel, plate, resign, settings } from "./scenes.js";
import { anyDraws as test } from "./tables.js";

const smallPhone = { viewport: { width: 360, height: 640 } };
const projector = { viewport: { width: 1920, height: 1080 } };
const note = (page) => page.locator(".now .stage-note");

test("a table deals again by itself, takes a latecomer, and is one line of a history", async ({
  server,
  visit,
  browse,
  seat,
}) => {
  const salts = [];
  const noteSalt = ({ payload }) => salts.push(...(payload.match(/(?<="salt":")\w+/) ?? []));
  const prepare = (page) => page.on("websocket", (socket) => socket.on("framesent", noteSalt));
  const ada = await visit("Ada", { ...smallPhone, prepare });
  await expect(await settings(ada, "Poker")).not.toContainText("3 days");
  const room = await openRoom(ada, "Poker", "Invite a friend");
  const [lin] = await seat(room.slice(-6), "Lin");
  await expect(button(ada, "Start with those who are here")).toBeVisible();
  await button(ada, "Start with those who are here").click();
  await expect(button(ada, "Resign")).toBeEnabled();

  const sam = await browse(room, "Sam", smallPhone);
  await expect(note(sam)).toHaveText("You play from the next match.");
  await expect(button(sam, "Resign")).toBeDisabled();
  await expect(plate(ada, 3)).toContainText(/Sam.*plays next/s);
  await expectAccessible(sam);
  const frame = await ada.locator(".board-frame").boundingBox();
  await lin.send({ type: "resign" });
  await expect(note(ada)).toHaveText(/^Next match in 0:0\d\.$/);
  const { height } = await ada.locator(".board-frame").boundingBox();
  expect(Math.abs(height - frame.height), "the board stays put").toBeLessThan(2);
  await expect(button(sam, "Resign")).toBeEnabled();
  expect(new Set(salts).size, "a salt for each match").toBe(2);

  await button(sam, "Sit out").click();
  await expect(note(sam)).toHaveText("You sit out from the next match.");
  await lin.send({ type: "pause" });
  await lin.send({ type: "resign" });
  await resign(sam);
  await expect(note(sam)).toHaveText("You are sitting out. It takes 1 more player to start.");
  await expect(ada.getByRole("heading", { name: "Sealed: fairness not checked" })).toBeVisible();
  await button(sam, "Come back").click();
  await expect(button(sam, "Resign")).toBeEnabled();
  await expect(plate(ada, 2)).toContainText("sitting out");
  await button(sam, "Leave").click();
  await button(sam, "Yes, leave").click();
  await expect(link(ada, "Replay")).toBeVisible();

  await ada.goto(`${server.url}me`);
  const lines = panel(ada, "Past matches").getByRole("listitem");
  await expect(lines).toHaveText([/^Poker · 3 matches/]);
  await lines.getByText("3 matches").click();
  await expect(lines.getByRole("link")).toHaveText([
    "Poker with Sam",
    "Poker with Lin and Sam",
    "Poker with Lin",
  ]);
  await link(ada, "Poker with Lin").click();
  await button(ada, "Last move").click();
  await expect(ada.locator(".plate-name")).toHaveText(["Ada", "Lin"]);
  await expect(ada.locator(".projector-caption")).toContainText(/Ada wins.*sealed/s);
  await ada.getByText("Sealed: fairness not checked").click();
  await expect(ada.getByText("could check neither the draws nor the moves")).toBeVisible();
});

test.describe(() => {
  test.use({
    server: async ({ serve }, use) => use(await serve("--rate", "0", "--people-per-address", "0")),
  });

  test("a room for sixty shows who has come, and starts with one press", async ({ visit, browse, seat }) => {
    const screen = await visit("Teacher", projector);
    const room = await openRoom(screen, "Quiz", "Host on this screen");
    const ada = await browse(room, "Ada", smallPhone);
    await seat(room.slice(-6), ...Array.from({ length: 58 }, (_, index) => `Pupil ${index + 1}`));
    await expect(screen.getByRole("heading", { name: "59 players" })).toBeVisible();
    await expect(screen.locator(".plate")).toHaveCount(59);
    await expect(screen.locator(".plate").last()).toBeInViewport({ ratio: 1 });
    await expectAccessible(screen);

    await button(screen, "Start with those who are here").click();
    await expect(ada).toHaveTitle(/^Your turn!/);
    await expect(ada.getByRole("timer")).toHaveCount(1);
    for (const page of [screen, ada]) {
      await expect(page.locator(".plate")).toHaveCount(0);
      expect(await page.evaluate(roomFaults)).toEqual([]);
    }
    await ada.getByText("59 players").click();
    await expect(ada.locator(".plate")).toHaveCount(59);
  });
});
