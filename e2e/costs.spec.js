// Nothing costly happens unasked, or in silence.
import { playMove } from "./chess-scenes.js";
import { expect } from "./fixtures.js";
import { banner, button, expectAccessible, link, plate } from "./scenes.js";
import { casino, test } from "./tables.js";

const phone = { viewport: { width: 360, height: 640 } };
const question = (page) => page.getByRole("alertdialog");
const now = (page) => page.locator(".stage > .now");
const lines = (page) => page.getByRole("log").locator("p");
const openControls = (page) => page.getByText("Host controls").click();

/** Makes a room whose host is the first to sit. */
async function emptyRoom(client, settings) {
  const maker = client("Maker");
  await maker.send({ type: "create", sit: false, host: true, ...settings });
  await expect.poll(() => maker.state).toBeDefined();
  const { room } = maker.state;
  await maker.send({ type: "leave" });
  return room;
}

/** A room whose host is a page in the first seat. */
const hosted = test.extend({
  host: async ({ server, client, browse }, use) => {
    await use(async (settings) => {
      const room = await emptyRoom(client, settings);
      const url = `${server.url}r/${room}`;
      const page = await browse(url, "Ada", phone);
      await expect(plate(page, 1)).toContainText("host");
      return { page, room, url };
    });
  },
});

hosted(
  "a team game starts as its players sit, or asks, and each question tells the team's cost",
  async ({ host, client }) => {
    const { page: ada, room } = await host({ game: "clues", seats: 12 });
    const players = {};
    for (const [name, seat] of Object.entries({ Lin: 11, Sam: 3, Kim: 4, Max: 7 })) {
      players[name] = client(name);
      await players[name].send({ type: "join", room, seat });
      await players[name].send({ type: "ready" });
    }
    await expect(plate(ada, 8)).toContainText("Max");
    await button(ada, "Start with those who are here").click();
    await expect(question(ada)).toContainText("Max will become Blue clue-giver.");
    await expect(button(ada, "Cancel")).toBeInViewport({ ratio: 1 });
    await button(ada, "Cancel").click();

    await players.Lin.send({ type: "join", room, seat: 1 });
    await expect(plate(ada, 2)).toContainText("Lin");
    await button(ada, "Start with those who are here").click();
    await expect(banner(ada)).toHaveText("Red to give a clue");
    await expect(ada.locator(".plate")).toHaveText([
      /Ada.*Red clue-giver/s,
      /Lin.*Blue clue-giver/s,
      /Kim.*Red guesser/s,
      /Sam.*Blue guesser/s,
      /Max.*Blue guesser/s,
    ]);

    await button(ada, "Resign").click();
    await expect(question(ada)).toContainText("Your whole team loses");
    await button(ada, "Cancel").click();
    await link(ada, "Parlor").click();
    await button(ada, "Give up").click();
    await expect(question(ada)).toContainText("Your team may lose with you.");
    await ada.goBack();
    await openControls(ada);
    await button(ada, "Remove Max").click();
    await expect(question(ada)).toContainText("Their team plays on");
    await button(ada, "Cancel").click();
    await button(ada, "Remove Lin").click();
    await expect(question(ada)).toContainText("Their whole team loses");
    await expectAccessible(ada);
    await button(ada, "Yes, remove").click();
    await expect(now(ada)).toContainText("Ada and Kim win");
  },
);

hosted(
  "the last to come chooses first, a latecomer is offered, and changed seats outlast a rematch",
  async ({ host, seat, browse }) => {
    const { page: ada, room, url } = await host({ game: "clues", seats: 4 });
    const [lin, sam] = await seat(room, "Lin", "Sam");
    const kim = await browse(url, "Kim", phone);
    await expect(now(kim)).toContainText("Your seat is Blue guesser.");
    await expect(now(ada)).toContainText("Waiting for Kim to choose a seat.");
    await expect
      .poll(() => lin.state.seats.map((seat) => Boolean(seat?.ready)))
      .toEqual([true, true, true, false]);
    await expectAccessible(kim);
    await button(kim, "Keep this seat").click();
    await expect(banner(ada)).toHaveText("Red to give a clue");

    await lin.send({ type: "resign" });
    await openControls(ada);
    await ada.getByLabel("Seat for Sam").selectOption("Seat 1, Red clue-giver");
    await expect(now(kim)).toContainText("The seats are being changed.");
    for (const player of [lin, sam]) await player.send({ type: "ready" });
    await expect.poll(() => lin.state.seats.every((seat) => seat.ready)).toBe(true);
    await button(ada, "Undo").click();
    await expect(plate(kim, 1)).toContainText("Ada");
    await ada.getByLabel("Seat for Sam").selectOption("Seat 1, Red clue-giver");
    await expect(plate(ada, 1)).toContainText("Sam");
    await expect(button(ada, "Start with these seats")).toBeInViewport({ ratio: 1 });
    await button(ada, "Start with these seats").click();
    await expect.poll(() => [sam.state.phase, sam.state.you.seat]).toEqual(["playing", 0]);

    const eve = await browse(url, "Eve", phone);
    await expect(now(eve)).toContainText("The room is full.");
    await lin.send({ type: "resign" });
    await expect(now(ada)).toContainText("Someone in the audience may want to play.");
    await button(ada, "Make room for one more").click();
    await button(ada, "Change team: seat 5").click();
    await ada.getByLabel("Lock the room").check();
    await expect(button(eve, "Take a seat"), "a locked room would refuse").toBeHidden();
    await ada.getByLabel("Lock the room").uncheck();
    await button(eve, "Take a seat").click();
    await expect(now(eve)).toContainText("Your seat is Blue guesser.");
  },
);

hosted(
  "a host who plays reads the audience, tells two guests apart, and bars one from every screen",
  async ({ host, seat, client, browse, server }) => {
    const { page: ada, room, url } = await host({ game: "dice" });
    await seat(room, "Lin");
    await expect(button(ada, "Resign")).toBeVisible();
    const sam = await browse(url, "Sam");
    for (const text of ["Boo!", "Good luck!"]) {
      const guest = client("Guest");
      await guest.send({ type: "watch", room });
      await guest.send({ type: "chat", text });
    }
    await expect(lines(sam)).toHaveText([/^Guest #\d+ .*Boo!/, /^Guest #\d+ .*Good luck!/]);
    const [rude, kind] = await lines(sam).locator("b").allTextContents();
    expect(rude).not.toBe(kind);

    await openControls(ada);
    await button(ada, "Read the audience’s chat").click();
    await expect(question(ada)).toContainText("You may see hints");
    await expect(lines(ada)).toHaveCount(0);
    await button(ada, "Yes, read it").click();
    await expect(lines(ada)).toHaveText(await lines(sam).allTextContents());
    await button(ada, `Remove ${rude}`).click();
    await button(ada, "Remove and bar").click();
    for (const page of [ada, sam]) await expect(lines(page)).toHaveText([/Good luck!/]);
    await expectAccessible(ada);

    await server.kill();
    await server.restart();
    const heckler = client("Eve");
    await heckler.send({ type: "watch", room });
    await heckler.send({ type: "chat", text: "Hiss!" });
    await expect(lines(ada), "after a new connection").toHaveText([/Good luck!/, /Hiss!/]);
    await button(ada, "Stop reading the audience").click();
    await expect(lines(ada)).toHaveCount(0);
  },
);

test("in every game, resigning and removing ask first", async ({ server, request, client, visit }) => {
  const { games } = await (await request.get(`${server.url}api/games`)).json();
  const ada = await visit("Ada", phone);
  for (const game of games) {
    const { options, seats: counts } = game.variants.find(({ seats }) => Math.max(...seats) > 1);
    const seats = counts.find((count) => count > 1);
    const room = await emptyRoom(client, { game: game.id, options, seats });
    await ada.goto(`${server.url}r/${room}`);
    await expect(plate(ada, 1)).toContainText("host");
    for (const name of ["Lin", "Sam", "Kim"].slice(0, seats - 1)) {
      const other = client(name);
      await other.send({ type: "join", room });
      await other.send({ type: "ready" });
    }
    await button(ada, "Resign").click();
    await expect(question(ada), game.id).toContainText(
      game.continuous ? "lose only this match" : "lose this match",
    );
    for (const answer of ["Yes, resign", "Cancel"])
      await expect(button(ada, answer)).toBeInViewport({ ratio: 1 });
    await button(ada, "Cancel").click();
    await openControls(ada);
    await button(ada, "Remove Lin").click();
    await expect(question(ada), game.id).toContainText("They lose their seat and this match.");
    await button(ada, "Cancel").click();
    await expect(button(ada, "Resign")).toBeVisible();
  }
});

test("a player who has bust is offered Leave, and not Resign", async ({ table, seat }) => {
  const { page: ada, room } = await table(casino(3), "Ada");
  const [lin] = await seat(room, "Lin", "Sam");
  while (!lin.state.turn.includes(1)) {
    const { seq } = lin.state;
    if (lin.state.phase === "playing") await button(ada, "Hit Me").click();
    await expect.poll(() => lin.state.seq).toBeGreaterThan(seq);
  }
  await expect(button(ada, "Leave")).toBeVisible();
  await expect(button(ada, "Resign")).toBeHidden();
  expect(lin.state.phase).toBe("playing");
});

test("both sides are told when an offer lapses or is withdrawn", async ({ table, seat }) => {
  const { page: ada, room } = await table({ game: "chess" }, "Ada");
  const [lin] = await seat(room, "Lin");
  await button(ada, "Offer a draw").waitFor();
  await expect.poll(() => lin.state.phase).toBe("playing");
  await lin.send({ type: "offer", kind: "draw", n: lin.state.you.n });
  await expect(button(ada, "Accept")).toBeVisible();
  await lin.send({ type: "offer", kind: "draw", n: lin.state.you.n, on: false });
  await expect(now(ada)).toContainText("The draw offer was withdrawn.");
  await button(ada, "Offer a draw").click();
  await playMove(ada, "e4");
  await lin.move("e7e5");
  await expect(now(ada)).toContainText("Your draw offer has lapsed");
});
