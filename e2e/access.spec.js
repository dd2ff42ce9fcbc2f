import { expect, test } from "./fixtures.js";
import {
  banner,
  button,
  choose,
  expectAccessible,
  expectToFit,
  giveName,
  invite,
  link,
  openRoom,
  phone,
  region,
  resign,
  roll,
  rollRounds,
  settings,
  startMatch,
  winQuickMatch,
} from "./scenes.js";

const names = { long: "W".repeat(24), rightToLeft: "عبد الرحمن بن خلدون ﷽", emoji: "👩‍👩‍👧🎭".repeat(8) };

test("the lobby, the queue and the way into a room pass axe at 360 px", async ({ server, visit, browse }) => {
  const host = await visit(undefined, phone);
  await expect(region(host, "Dice")).toBeVisible();
  await expectAccessible(host);
  await giveName(host, names.long);
  await (await settings(host, "Dice")).getByLabel("Public").check();
  const room = await invite(host, "Dice");
  await expect(button(host, "Copy link")).toBeVisible();
  await expectAccessible(host);

  const guest = await browse(room, undefined, phone);
  await expect(banner(guest)).toBeVisible();
  await expectAccessible(guest);
  await guest.goto(`${server.url}r/AAAAAA`);
  await expect(guest.getByRole("alert")).toBeVisible();
  await expectAccessible(guest);
  await link(guest, "Back to the lobby").click();
  await giveName(guest, names.emoji);
  await expect(button(guest, "Watch")).toBeVisible();
  await expectAccessible(guest);
  await choose(guest, "Dice", "Quick match");
  await expectAccessible(guest);

  await host.goBack();
  await expect(button(host, "Resume")).toBeVisible();
  await expect(host.getByText("1 waiting")).toBeVisible();
  await expectAccessible(host);
});

test("a match, its replay and the standings pass axe at 360 px", async ({ server, visit }) => {
  const [first, second] = [await visit(names.long, phone), await visit(names.rightToLeft, phone)];
  await winQuickMatch(first, second);
  await second.getByLabel("Chat message").fill("x".repeat(500));
  await button(second, "Send").click();
  await expect(first.getByRole("log")).toContainText("xxx");
  await expect(link(first, "Download the record")).toBeVisible();
  await expectAccessible(first);
  await expectToFit(second);

  await link(first, "Replay").click();
  await button(first, "Last move").click();
  await expectAccessible(first);
  await link(second, "Leaderboard").click();
  await expect(second.getByRole("table")).toBeVisible();
  await expectAccessible(second);
  await link(second, names.long).click();
  await expect(second.getByRole("listitem")).toBeVisible();
  await expectAccessible(second);

  await link(first, "Parlor").click();
  await openRoom(first, "Dice", "Host on this screen");
  await server.kill();
  await expect(first.getByText("Reconnecting")).toBeVisible();
  await expectAccessible(first);
});

async function tabTo(page, target) {
  await expect(target).toBeEnabled();
  for (let presses = 0; presses < 80; presses++) {
    if (await target.evaluate((element) => element === document.activeElement)) return;
    await page.keyboard.press("Tab");
  }
  throw new Error(`Tab never reaches ${target}`);
}

test("a match can be played by keyboard alone, and focus survives every update", async ({
  visit,
  browse,
}) => {
  const ada = await visit();
  await tabTo(ada, ada.getByLabel("Your name"));
  await ada.keyboard.type("Ada\n");
  await tabTo(ada, button(ada, "Dice"));
  await ada.keyboard.press("Enter");
  await tabTo(ada, button(region(ada, "Dice"), "Invite a friend"));
  await ada.keyboard.press("Enter");
  await expect(banner(ada)).toBeVisible();
  const lin = await browse(ada.url(), "Lin");

  await tabTo(ada, roll(ada, 1));
  await lin.getByLabel("Chat message").fill("half a thou");
  await ada.keyboard.press("Space");
  await expect(roll(lin, 2)).toBeEnabled();
  await expect(lin.getByLabel("Chat message")).toBeFocused();
  await expect(lin.getByLabel("Chat message")).toHaveValue("half a thou");
  for (let round = 1; round < 5; round++) {
    await roll(lin, 2).click();
    await expect(roll(ada, 1)).toBeEnabled();
    await expect(roll(ada, 1)).toBeFocused();
    await ada.keyboard.press("Enter");
  }
  await roll(lin, 2).click();
  await expect(button(ada, "Rematch")).toBeVisible();
  await ada.keyboard.press("Tab");
  await expect(button(ada, "Rematch")).toBeFocused();
  await ada.keyboard.press("Enter");
  await button(lin, "Rematch").click();
  await expect(roll(ada, 1)).toBeFocused();
});

/** Collects what a screen reader would say: the text that appears in live regions. */
function listen() {
  window.heard = [];
  const live = "[aria-live], [role=status], [role=alert], [role=log]";
  new MutationObserver((changes) => {
    for (const { type, target, addedNodes } of changes) {
      for (const node of type === "characterData" ? [target] : addedNodes) {
        if (node.parentElement?.closest(live) && node.textContent.trim()) window.heard.push(node.textContent);
      }
    }
  }).observe(document.body, { subtree: true, childList: true, characterData: true });
}

test("a screen reader hears each move, banner and result once", async ({ server, browse }) => {
  const { ada, lin, room } = await startMatch(browse, server.url, "Dice");
  await expect(roll(ada, 1)).toBeEnabled();
  await ada.evaluate(listen);
  await rollRounds(ada, lin, 1);
  await browse(room);
  await expect(ada.getByText("1 watching")).toBeVisible();
  await resign(lin);
  await expect(ada.getByText("You won")).toBeVisible();
  expect(await ada.evaluate(() => window.heard)).toEqual([
    expect.stringMatching(/^Ada rolled/),
    "Player 2, It is your turn!!",
    expect.stringMatching(/^Lin rolled/),
    "Player 1, It is your turn!!",
    "Game Over!!",
    "You won",
    "Ada wins by resignation",
  ]);
});

test("nothing moves for someone who asks for reduced motion", async ({ visit }) => {
  const ada = await visit("Ada", { reducedMotion: "no-preference" });
  await choose(ada, "Dice", "Quick match");
  const animations = () => ada.evaluate(() => document.getAnimations().length);
  await expect.poll(animations).toBeGreaterThan(0);
  await ada.emulateMedia({ reducedMotion: "reduce" });
  await expect.poll(animations).toBe(0);
});
