import { expect } from "./fixtures.js";
import {
  banner,
  button,
  choose,
  expectAccessible,
  link,
  openRoom,
  panel,
  plate,
  region,
  settings,
} from "./scenes.js";
import { playOut, anyDraws as test } from "./tables.js";

const phone = { viewport: { width: 360, height: 640 } };
const projector = { viewport: { width: 1280, height: 720 } };
const sign = (page) => page.locator(".turn-sign");
const codeOf = (url) => url.slice(-6);

test("a game for people only offers no computer, and its queue says how many more it needs", async ({
  visit,
  client,
}) => {
  const ada = await visit("Ada", { prepare: (page) => page.clock.install() });
  await expect(button(await settings(ada, "Clues"), "Quick match")).toBeVisible();
  await expect(region(ada, "Clues")).not.toContainText(/computer/i);
  await client("Lin").send({ type: "queue", game: "clues" });
  await expect(panel(ada, "Public rooms")).toContainText("1 waiting for 3 more");
  await choose(ada, "Clues", "Quick match");
  await expect(ada.getByText("2 of 4 here. It needs 2 more.")).toBeVisible();
  await client("Sam").send({ type: "queue", game: "clues" });
  await expect(ada.getByText("It needs 1 more.")).toBeVisible();
  await ada.clock.setSystemTime(Date.now() + 60_000);
  await expect(ada.getByText("This game is for people only.")).toBeVisible();
  await expect(button(ada, "Play the computer")).toBeHidden();
});

test("players choose their parts, the host starts with whoever has come, and adds a seat for a latecomer", async ({
  visit,
  browse,
  seat,
}) => {
  const screen = await visit(undefined, projector);
  const room = await openRoom(screen, "Clues", "Host on this screen");
  const [lin] = await seat(codeOf(room), "Lin", "Sam", "Kim");
  await expect(screen.getByText("It takes 1 more player to start.")).toBeVisible();
  const ada = await browse(room, "Ada", phone);
  await expect(plate(screen, 4)).toContainText("Ada");
  await seat(codeOf(room), "Max");
  await ada.getByRole("button", { name: /Sit here, as player 12, Blue/ }).click();
  await expect(plate(screen, 12)).toContainText(/Ada.*Blue/);
  for (const plate of await screen.locator(".plate").all()) await expect(plate).toBeInViewport({ ratio: 1 });
  await expect(button(screen, "Start with those who are here")).toBeInViewport({ ratio: 1 });
  await expect(screen.locator("main")).not.toContainText(/computer/i);
  for (const page of [ada, screen]) await expectAccessible(page);

  await button(screen, "Start with those who are here").click();
  await expect(banner(ada)).toHaveText("Red to give a clue");
  await expect(screen.locator(".plate-name"), "all keep their teams").toHaveText([
    "Lin",
    "Sam",
    "Kim",
    "Ada",
    "Max",
  ]);
  const eve = await browse(room, "Eve");
  await expect(eve.getByText("The room is full.")).toBeVisible();
  await lin.send({ type: "resign" });
  await expect(sign(ada)).toContainText(/You won.*Sam and Ada win/);
  await expect(plate(screen, 4)).toContainText("Won");

  await screen.getByText("Host controls").click();
  await button(screen, "Add a seat").click();
  const order = () => screen.locator(".plate-name").allTextContents();
  await expect.poll(order).toHaveLength(6);
  const before = await order();
  await button(screen, "Shuffle the teams").click();
  await button(screen, "Yes, shuffle").click();
  await expect.poll(order).not.toEqual(before);
  await button(eve, "Take a seat").click();
  await expect(plate(screen, 6)).toContainText("Eve");

  await link(ada, "History").click();
  await expect(ada.locator(".listings li")).toContainText("Clues with Sam against Lin, Kim and Max");
});

test("twelve seats fit a phone and a projector, in play and at the end", async ({ visit, browse, seat }) => {
  const screen = await visit(undefined, projector);
  const room = await openRoom(screen, "Clues", "Host on this screen");
  const names = Array.from({ length: 11 }, (_, index) => `Bartholomew the ${index + 4}th`);
  const [first] = await seat(codeOf(room), ...names);
  const ada = await browse(room, "Ada", phone);
  await button(ada, "Keep this seat").click();
  const expectFit = async () => {
    for (const plate of await screen.locator(".plate").all())
      await expect(plate).toBeInViewport({ ratio: 1 });
    expect((await ada.locator(".plates").boundingBox()).height).toBeLessThan(400);
    await expectAccessible(ada);
  };
  for (const page of [ada, screen]) await expect(banner(page)).toHaveText("Red to give a clue");
  await expectFit();
  await first.send({ type: "resign" });
  for (const page of [ada, screen]) await expect(sign(page)).toContainText("Bartholomew the 5th’s team wins");
  await expect(screen.getByText("Waiting for 12 players to agree.")).toBeInViewport();
  await expectFit();
});

test.describe(() => {
  test.use({ serverEnv: { TEST_WAIT_pause: "1ms" } });

  test("“Play the computer” starts at once against as many as the game needs", async ({ visit }) => {
    const ada = await visit("Ada");
    await openRoom(ada, "Hearts", "Play the computer");
    await expect(button(ada, "Resign")).toBeVisible();
    await expect(ada.locator(".plate-name")).toHaveText([/Ada/, /Computer/, /Computer/, /Computer/]);
  });

  test("the computer stands in until one press takes the seat back, and ranks and its moves are told", async ({
    table,
    seat,
  }) => {
    const settings = { game: "hearts", options: { to: 1 }, bots: 2, clock: 5 };
    const { page: ada, room, url } = await table(settings, "Ada", phone);
    const [lin] = await seat(room, "Lin");
    await expect.poll(() => lin.state.phase).toBe("playing");
    await lin.send({ type: "move", n: lin.state.you.n, move: lin.state.you.moves[0] });
    await expect(sign(ada)).toContainText("The computer is playing for you.");
    await expect(plate(ada, 1)).toContainText("the computer plays");
    await button(ada, "Take my seat back").click();
    await expect.poll(() => lin.state.seats[0].away).toBeUndefined();
    await expect(button(ada, "Take my seat back")).toBeHidden();

    await playOut(lin);
    const { ranks, points, results } = lin.state;
    const rank = (seat) => ["1st", "2nd", "3rd", "4th"][ranks[seat] - 1];
    const won = results[0] === "won";
    await expect(sign(ada)).toContainText(
      `${won ? "You won" : `You came ${rank(0)}`} with ${points[0]} point`,
    );
    const standings = points.map((points, seat) => new RegExp(`^${rank(seat)} · ${points} points?$`));
    await expect(ada.locator(".plate-result")).toHaveText(standings);

    await link(ada, "Replay").click();
    const record = await (
      await ada.request.get(url.replace(/r\/\w+$/, `api/matches/${lin.state.match}`))
    ).json();
    await ada.getByLabel("Position").fill(String(record.moves.findIndex(({ auto }) => auto) + 1));
    await expect(ada.getByText("By the computer for Ada:")).toBeVisible();
    await button(ada, "Last move").click();
    await expect(ada.locator(".plate-result")).toHaveText(standings);
    await link(ada, "History").click();
    await expect(ada.locator(".result-tag")).toHaveText(won ? "Won" : `${rank(0)} of 4`);
    await expect(ada.locator(".listings li")).toContainText(`${points[0]} point`);
  });
});
