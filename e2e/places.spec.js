// The lobby's lists, and what every page says of the player's other rooms.
import { expect, test } from "./fixtures.js";
import {
  banner,
  button,
  choose,
  expectAccessible,
  finishedMatches,
  invite,
  link,
  openRoom,
  panel,
  phone,
  plate,
  roll,
  settings,
  startMatch,
} from "./scenes.js";

const yours = (page) => panel(page, "Your unfinished matches").getByRole("listitem");
const showing = (page) => panel(page, "Public rooms").getByRole("listitem");
const reminder = (page) => page.getByRole("complementary", { name: "Your clock is running" });

test("your matches are live, with your turn first, and one can be given up", async ({ server, browse }) => {
  const { ada, lin } = await startMatch(browse, server.url, "Dice");
  await roll(ada, 1).click();
  await expect(roll(lin, 2)).toBeEnabled();
  await link(ada, "Parlor").click();
  await invite(ada, "Blackjack");
  await link(ada, "Parlor").click();
  await openRoom(ada, "Rock Paper Scissors", "Play the computer");
  await expect(button(ada, "Rock")).toBeEnabled();
  await link(ada, "Parlor").click();
  await expect(yours(ada)).toHaveText([/Your move with Computer/, /In play with Lin/, /Not started/]);
  await button(yours(ada).first(), "Give up").click();
  await button(ada, "Yes, give up").click();
  await expect(yours(ada)).toHaveCount(2);

  await roll(lin, 2).click();
  await expect(yours(ada).first()).toContainText("Your move with Lin");
  await button(ada, "Leave").click();
  await button(ada, "Give up").click();
  await expect(ada.getByRole("alertdialog")).toContainText("loss");
  await button(ada, "Yes, give up").click();
  await expect(lin.getByText("You won")).toBeVisible();
  await expect(yours(ada)).toHaveCount(0);
});

test("every page shows a clock that runs against you, and the loss when it runs out", async ({
  visit,
  browse,
}) => {
  const ada = await visit("Ada", phone);
  const room = await invite(ada, "Dice", { Clock: "15 seconds" });
  const lin = await browse(room, "Lin");
  await roll(ada, 1).click();
  await link(ada, "Leaderboard").click();
  await roll(lin, 2).click();
  await expect(reminder(ada)).toHaveText(/Your move in Dice\s*0:\d\d/);
  await expect(ada).toHaveTitle(/^Your clock is running!/);
  await reminder(ada).getByRole("link").click();
  await roll(ada, 1).click();
  await expect(reminder(ada)).toBeHidden();

  await link(ada, "Parlor").click();
  await roll(lin, 2).click();
  await expect(yours(ada)).toHaveText([/Your move with Lin · 0:\d\d left/]);
  await expect(reminder(ada)).toBeVisible();
  await expectAccessible(ada);
  await expect(ada.getByText("Dice · You lost on time")).toBeVisible({ timeout: 40_000 });
  await expect(yours(ada)).toHaveCount(0);
  await expect(reminder(ada)).toBeHidden();

  await link(ada, "History").click();
  await expect(ada.getByRole("listitem")).toHaveText([/^LostDice with Linon time/]);
  await link(lin, "History").click();
  await expect(lin.getByRole("listitem")).toHaveText([/^WonDice with AdaAda ran out of time/]);
});

test("the logo and Back keep a seat and its score between matches", async ({ server, browse }) => {
  const { ada, lin } = await startMatch(browse, server.url, "Rock Paper Scissors");
  await button(ada, "Paper").click();
  await button(lin, "Rock").click();
  await expect(ada.getByText("You won")).toBeVisible();
  await expect(plate(ada, 1)).toContainText("★ 1");
  for (const stepOut of [() => ada.goBack(), () => link(ada, "Parlor").click()]) {
    await stepOut();
    await expect(plate(lin, 1)).toContainText("offline");
    await expect(await finishedMatches(ada)).toHaveText([/You won with Lin/]);
    await expect(yours(ada)).toHaveCount(0);
    await button(ada, "Resume").click();
    await expect(plate(ada, 1)).toContainText("★ 1");
  }
});

test("finished games against the computer don't use up a player's rooms", async ({ serve, browse }) => {
  const { url } = await serve("--max-rooms-per-player", "2");
  const ada = await browse(url, "Ada");
  for (let game = 0; game < 4; game++) {
    await openRoom(ada, "Rock Paper Scissors", "Play the computer");
    await button(ada, "Resign").click();
    await expect(ada.getByText("does not count")).toBeVisible();
    await link(ada, "Parlor").click();
    await expect(panel(ada, "1 online")).toBeVisible();
  }
  await expect(yours(ada)).toHaveCount(0);
});

test("a shared screen is found again from the lobby, and still takes no seat", async ({ visit }) => {
  const screen = await visit("Teacher");
  const room = await openRoom(screen, "Dice", "Host on this screen");
  await link(screen, "Parlor").click();
  await expect(yours(screen)).toContainText(`You are hosting ${room.slice(-6)}`);
  await button(screen, "Resume").click();
  await expect(screen).toHaveURL(room);
  await expect(screen.getByText("Free seat")).toHaveCount(2);
});

test("Public rooms has no finished match, and no room whose player has gone", async ({ visit, browse }) => {
  const [ada, guest] = [await visit("Ada"), await visit()];
  await (await settings(ada, "Rock Paper Scissors")).getByLabel("Public").check();
  const room = await invite(ada, "Rock Paper Scissors");
  const lin = await browse(room);
  await expect(banner(lin)).toBeVisible();
  await expect(showing(guest)).toHaveText([/1 seat free · 1 watching/]);
  await ada.goBack();
  await expect(showing(guest)).toHaveCount(0);

  await ada.goForward();
  await lin.getByLabel("Your name").fill("Lin");
  await button(lin, "Come in").click();
  await expect(showing(guest)).toHaveText([/Ada and Lin\s+· in play/]);
  await button(ada, "Paper").click();
  await button(lin, "Rock").click();
  await expect(showing(guest)).toHaveCount(0);
});

test("going in and out of rooms and the queue takes no new connection", async ({ visit }) => {
  const ada = await visit("Ada");
  const sockets = [];
  ada.on("websocket", (socket) => sockets.push(socket.url()));
  await choose(ada, "Dice", "Quick match");
  await button(ada, "Cancel").click();
  await openRoom(ada, "Dice", "Play the computer");
  await roll(ada, 1).click();
  await ada.goBack();
  await button(ada, "Resume").click();
  await expect(ada.getByText("Rolls: 1 of 5")).toHaveCount(2);
  expect(sockets).toEqual([]);
});

test("a wait that is cancelled with no network does not go on when it returns", async ({ relay, browse }) => {
  const ada = await browse(relay.url, "Ada");
  await expect(panel(ada, "1 online")).toBeVisible();
  relay.cut();
  await expect(ada.getByText("Reconnecting")).toBeVisible();
  const sent = [];
  ada.on("websocket", (socket) =>
    socket.on("framesent", ({ payload }) => sent.push(JSON.parse(payload).type)),
  );
  await choose(ada, "Dice", "Quick match");
  await button(ada, "Cancel").click();
  relay.mend();
  await openRoom(ada, "Dice", "Play the computer");
  expect(sent).toContain("create");
  expect(sent).not.toContain("queue");
});
