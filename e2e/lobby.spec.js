import { expect, test } from "./fixtures.js";
import {
  banner,
  button,
  choose,
  giveName,
  invite,
  link,
  openRoom,
  panel,
  plate,
  rewriteMessages,
  roll,
  settings,
} from "./scenes.js";

const inLights = (page) => page.getByRole("heading", { level: 1 });

test("a name goes up in lights, is remembered and can be changed", async ({ visit }) => {
  const page = await visit();
  await page.getByLabel("Your name").fill("\u200b\u202e");
  await page.keyboard.press("Enter");
  await expect(page.getByLabel("Your name")).toHaveAccessibleDescription(/name/);

  await giveName(page, "  Zoe\u0308\u00a0\u00a0👩‍👩‍👧 ");
  await expect.poll(() => page.locator(".in-lights").textContent()).toBe("Zoë 👩‍👩‍👧");
  await page.reload();
  await expect(inLights(page)).toContainText("Zoë");
  await button(page, "Change name").click();
  await giveName(page, "Ada");
  await page.reload();
  await expect(inLights(page)).toContainText("Ada");
});

test("a game chosen before a name starts as soon as one is accepted", async ({ visit }) => {
  const page = await visit();
  await choose(page, "Dice", "Play the computer");
  await expect(page.getByLabel("Your name")).toBeFocused();
  await page.keyboard.type(`${"x".repeat(25)}\n`);
  await expect(page.getByLabel("Your name")).toHaveAccessibleDescription(/too long/);
  await giveName(page, "Ada");
  await expect(plate(page, 1)).toContainText("Ada");
});

test("the lobby shows who is online and who waits, and one click joins them", async ({ visit }) => {
  const [ada, lin] = [await visit("Ada"), await visit("Lin")];
  await expect(link(panel(lin, "2 online"), "Ada")).toBeVisible();
  const variant = (await settings(ada, "Rock Paper Scissors")).getByRole("combobox").first();
  await variant.selectOption("spock");
  await choose(ada, "Rock Paper Scissors", "Quick match");
  await expect(panel(lin, "Public rooms").getByRole("listitem")).toHaveText(/Spock.*1 waiting/);
  await button(lin, "Join").click();
  for (const page of [ada, lin]) await expect(button(page, "Lizard")).toBeEnabled();
  await expect(lin).toHaveURL(ada.url());
  await expect(ada.getByRole("timer")).toBeVisible();
});

test("public rooms can be joined, or watched without a name; private ones appear nowhere", async ({
  visit,
}) => {
  const [ada, lin, guest] = [await visit("Ada"), await visit("Lin"), await visit()];
  await invite(lin, "Rock Paper Scissors");
  await link(lin, "Parlor").click();
  await (await settings(ada, "Dice")).getByLabel("Public").check();
  await invite(ada, "Dice");
  await expect(panel(guest, "Public rooms").getByRole("listitem")).toHaveText([/Dice.*Ada.*1 seat free/]);
  await button(lin, "Join").click();
  await expect(button(guest, "Join")).toBeHidden();
  await button(guest, "Watch").click();
  await expect(banner(guest)).toHaveText("Player 1, It is your turn!!");
  await expect(guest.getByText("You are in the audience as Guest")).toBeVisible();
  await expect(guest.getByLabel("Your name")).toBeHidden();
});

test("the code box takes codes and links as people paste them", async ({ visit }) => {
  const [ada, lin] = [await visit("Ada"), await visit()];
  const room = await invite(ada, "Dice");
  const code = room.slice(-6);
  const fullWidth = [...code].map((letter) => String.fromCodePoint(letter.codePointAt(0) + 0xfee0)).join("");
  const pastes = [
    ` ${code.slice(0, 3).toLowerCase()}\u00a0–${code.slice(3)} `,
    fullWidth,
    `code: ${code}`,
    `Play me: ${room}/?from=chat.`,
  ];
  for (const pasted of pastes) {
    await lin.getByLabel("Room code").fill(pasted);
    await lin.keyboard.press("Enter");
    await expect(lin).toHaveURL(room);
    await expect(plate(lin, 1)).toContainText("Ada");
    await lin.goBack();
  }
});

test("the code box answers every press", async ({ visit }) => {
  const page = await visit();
  const box = page.getByLabel("Room code");
  const answers = [
    ["", /Type the room's code/],
    ["D4A", /has 6 letters/],
    [" ?! ", /Type the room's code/],
    ["AAAAAA"],
    ["aaaaaa", /There is no room AAAAAA/],
  ];
  for (const [typed, answer] of answers) {
    await box.fill(typed);
    await box.press("Enter");
    if (answer) await expect(box).toHaveAccessibleDescription(answer);
    else await expect(page.getByRole("alert")).toContainText("No such room");
  }
});

test("the list of people has a Guest, and no one who passes for the computer", async ({ visit }) => {
  const [ada] = [await visit("Ada"), await visit("Guest"), await visit("Computer")];
  await expect(panel(ada, "3 online").getByRole("link")).toHaveText(["Person “Computer”", "Guest"]);
});

test("the wait is timed, survives a reload, offers the computer after 15 s and can be cancelled", async ({
  visit,
}) => {
  const start = Date.now();
  const ada = await visit("Ada", { prepare: (page) => page.clock.setFixedTime(start) });
  const lin = await visit("Lin");
  await choose(ada, "Dice", "Quick match");
  await expect(button(lin, "Join")).toBeVisible();
  await button(ada, "Cancel").click();
  await expect(button(lin, "Join")).toBeHidden();

  await choose(ada, "Dice", "Quick match");
  await ada.clock.setFixedTime(start + 14_000);
  await ada.reload();
  await expect(ada.getByRole("timer")).toHaveText("0:14");
  await expect(button(ada, "Play the computer")).toBeHidden();
  await expect(button(lin, "Join")).toBeVisible();
  await ada.clock.setFixedTime(start + 15_000);
  await button(ada, "Play the computer").click();
  await expect(roll(ada, 1)).toBeEnabled();
  await expect(button(lin, "Join")).toBeHidden();
});

test("the wait survives a reconnect while the server still believes in the old socket", async ({
  relay,
  browse,
  visit,
}) => {
  const [ada, lin] = [await browse(relay.url, "Ada"), await visit("Lin")];
  await choose(ada, "Dice", "Quick match");
  await expect(button(lin, "Join")).toBeVisible();
  relay.cut();
  await expect(ada.getByText("Reconnecting")).toBeVisible();
  relay.mend();
  await expect(ada.getByText("Reconnecting")).toBeHidden();
  await button(lin, "Join").click();
  await expect(roll(ada, 1)).toBeEnabled();
});

test("a second tab takes over the wait, and the first says so", async ({ server, visit }) => {
  const [ada, lin] = [await visit("Ada"), await visit("Lin")];
  await choose(ada, "Dice", "Quick match");
  await expect(button(lin, "Join")).toBeVisible();
  const tab = await ada.context().newPage();
  await tab.goto(server.url);
  await choose(tab, "Dice", "Quick match");
  await expect(ada.getByText("You are now waiting in another tab")).toBeVisible();
  await button(lin, "Join").click();
  await expect(roll(tab, 1)).toBeVisible();
});

test("someone whose opponent doesn't show up is back in the queue", async ({ relay, browse, visit }) => {
  const [ada, lin, sam] = [await visit("Ada"), await browse(relay.url, "Lin"), await visit("Sam")];
  await choose(lin, "Dice", "Quick match");
  await expect(button(ada, "Join")).toBeVisible();
  relay.cut();
  await button(ada, "Join").click();
  await expect(ada.getByText("Your opponent didn't show up")).toBeVisible({ timeout: 40_000 });
  await choose(sam, "Dice", "Quick match");
  await expect(roll(ada, 1)).toBeEnabled();
});

test("a game for one by default still has a quick match and an invite", async ({ visit }) => {
  const ada = await visit("Ada");
  await invite(ada, "Blackjack", { Seats: "3" });
  await expect(ada.getByText("Free seat")).toHaveCount(2);
  await ada.goBack();
  await choose(ada, "Blackjack", "Quick match");
  await expect(ada.getByText("Blackjack · Casino")).toBeVisible();
});

test("back keeps the seat and lists the match as unfinished; forward returns to it", async ({ visit }) => {
  const ada = await visit("Ada");
  const room = await openRoom(ada, "Dice", "Play the computer");
  await roll(ada, 1).click();
  await expect(ada.getByText("Rolls: 1 of 5")).toHaveCount(2);
  await ada.goBack();
  await expect(panel(ada, "Your unfinished matches")).toContainText("Dice Your move with Computer");
  await ada.goForward();
  await expect(ada.getByText("Rolls: 1 of 5")).toHaveCount(2);

  await link(ada, "Parlor").click();
  await invite(ada, "Rock Paper Scissors");
  await ada.goto(room);
  await button(ada, "Resign").click();
  await expect(ada.getByText("You lost")).toBeVisible();
  await link(ada, "Parlor").click();
  await expect(panel(ada, "Your unfinished matches").getByRole("listitem")).toHaveText([
    /^Rock Paper Scissors/,
  ]);
  await button(ada, "Resume").click();
  await expect(banner(ada)).toHaveText("Waiting for players");
});

test("on a site with its own log-in, the page asks for no name", async ({ visit }) => {
  const logIn = (message) =>
    message.type === "welcome"
      ? { ...message, token: undefined, player: { ...message.player, name: "Ada" } }
      : message;
  const page = await visit(undefined, { prepare: (page) => rewriteMessages(page, logIn) });
  await expect(inLights(page)).toContainText("Ada");
  await expect(button(page, "Change name")).toBeHidden();
});
