import { listedMoves, playMove } from "./chess-scenes.js";
import { expect } from "./fixtures.js";
import {
  banner,
  button,
  choose,
  expectAccessible,
  finishedMatches,
  link,
  openRoom,
  plate,
} from "./scenes.js";
import { playOut, anyDraws as test } from "./tables.js";

const phone = { viewport: { width: 360, height: 640 } };
const sign = (page) => page.locator(".turn-sign");
const outcome = (page) => page.locator(".match-outcome");

test.describe(() => {
  test.use({ serverEnv: { TEST_WAIT_abort: "4s" } });

  test("a quick match that one side never starts is aborted, and is nowhere a draw", async ({ visit }) => {
    const pages = await Promise.all([visit("Ada", phone), visit("Lin", phone)]);
    for (const page of pages) await choose(page, "Chess", "Quick match");
    await expect(button(pages[0], "Abort")).toBeVisible();
    const [white, black] = (await plate(pages[0], 1).textContent()).includes("(you)")
      ? pages
      : pages.reverse();
    const idler = await plate(black, 2).locator(".plate-name").textContent();
    await playMove(white, "e4");
    await expect(sign(black)).toContainText(/Move in 0:0\d, or the match is aborted\./);
    await expect(sign(white)).toContainText(new RegExp(`Aborted in 0:0\\d, unless ${idler} moves\\.`));

    const verdict = `The match was aborted, as ${idler} did not play`;
    for (const page of pages) {
      await expect(outcome(page)).toHaveText(verdict);
      await expect(page.locator(".stage")).not.toContainText(/draw|½/i);
    }
    await expect(button(black, "Back to the queue")).toBeHidden();
    await expect(button(white, "Back to the queue")).toBeInViewport({ ratio: 1 });
    await expectAccessible(white);

    await link(black, "Parlor").click();
    await expect(await finishedMatches(black)).toContainText("The match was aborted");
    await link(black, "History").click();
    await expect(black.locator(".listings li")).toHaveText(/^No result.*aborted/);
    await black.locator(".listings a").click();
    await button(black, "Last move").click();
    await expect(black.locator(".replay-verdict")).toHaveText(verdict);

    await button(white, "Back to the queue").click();
    await expect(white.getByRole("heading", { name: "Looking for an opponent" })).toBeVisible();
  });
});

test("a takeback's prompt names the moves that go", async ({ table, seat }) => {
  const { page: ada, room } = await table({ game: "chess", bank: 300 }, "Ada", phone);
  const [lin] = await seat(room, "Lin");
  await expect(button(ada, "Resign")).toBeVisible();
  await playMove(ada, "e4");
  await lin.move("e7e5");
  await expect(listedMoves(ada)).toHaveCount(2);
  await playMove(ada, "Nf3");
  await lin.send({ type: "offer", kind: "undo", n: lin.state.you.n });
  await expect(sign(ada)).toContainText("Lin asks to take back e5 and Nf3.");
  await button(ada, "Accept").click();
  await expect(listedMoves(ada)).toHaveText(["e4"]);
});

test("a default move is told as the clock's, live and in the replay", async ({ table, seat }) => {
  const { page: ada, room } = await table({ game: "clues", seats: 4, clock: 1 }, "Ada", phone);
  const [lin] = await seat(room, "Lin", "Sam", "Kim");
  await expect(sign(ada)).toContainText("Ada ran out of time, so the clock moved.");
  await expect(ada.locator(".commentary")).toContainText("The clock passed for Ada (Red).");
  await lin.send({ type: "resign" });
  await link(ada, "Replay").click();
  await button(ada, "Next move").click();
  await expect(ada.getByRole("status")).toContainText("The clock passed for Ada (Red).");
});

test.describe(() => {
  test.use({ serverEnv: { TEST_WAIT_pause: "1ms", TEST_WAIT_abandon: "3s" } });

  test("a table with nobody playing waits, and once abandoned has no places", async ({ table, seat }) => {
    const { page: ada, room } = await table({ game: "hearts", bots: 2, clock: 1 }, "Ada", phone);
    const [lin] = await seat(room, "Lin");
    await expect(sign(ada)).toContainText(/The table is waiting.*The match ends in 0:0\d/);
    await expect(ada.getByRole("timer", { name: "Time left" })).toBeHidden();
    await button(ada, "Play on").click();
    await expect.poll(() => lin.state.abandon_ms, { intervals: [20] }).toBeUndefined();
    expect(lin.state.phase).toBe("playing");

    await expect(outcome(ada)).toHaveText("The match was abandoned");
    await expect(ada.locator(".plate-result")).toHaveText(Array(4).fill(/^\d+ points?$/));
    await link(ada, "Replay").click();
    await button(ada, "Last move").click();
    await expect(ada.getByText("Nobody was playing any more.")).toBeVisible();
    await expect(ada.locator(".plate-result")).toHaveText(Array(4).fill(/^\d+ points?$/));
    await link(ada, "History").click();
    await expect(ada.locator(".listings li")).toHaveText(/^No result.*abandoned/);
  });

  test("a host lets the computer play for a friend, and a removal is called one", async ({ visit, seat }) => {
    const screen = await visit("Ada", phone);
    const room = await openRoom(screen, "Hearts", "Host on this screen");
    const [lin] = await seat(room.slice(-6), "Lin", "Sam", "Kim", "Max");
    await expect.poll(() => lin.state.phase).toBe("playing");
    await screen.getByText("Host controls").click();
    await button(screen, "Remove Lin").click();
    const first = screen.getByRole("alertdialog").getByRole("button").first();
    await expect(first).toHaveText("Let the computer play for them");
    await first.click();
    await expect(plate(screen, 1)).toContainText(/Lin.*the computer plays/);
    await expect(screen.locator(".commentary")).toContainText("Computer (for Lin) has passed.");

    await button(screen, "Remove Sam").click();
    await button(screen, "Yes, remove").click();
    await expect(outcome(screen)).toHaveText("Sam was removed");
  });

  test("leaving a quick table costs rating, which is said before and shown after", async ({
    visit,
    client,
  }) => {
    const ada = await visit("Ada", phone);
    await choose(ada, "Hearts", "Quick match", { Length: "One hand" });
    await expect(ada.getByText("1 of 4 here.")).toBeVisible();
    const others = ["Lin", "Sam", "Kim"].map(client);
    for (const player of others) await player.send({ type: "queue", game: "hearts", options: { to: 1 } });
    for (const player of others) {
      await expect.poll(() => player.state).toBeDefined();
      await player.send({ type: "ready" });
    }
    await expect(button(ada, "Resign")).toBeVisible();
    await link(ada, "Parlor").click();
    await button(ada, "Give up").click();
    await expect(ada.getByRole("alertdialog")).toContainText("costs you rating");
    await button(ada, "Resume").click();
    await button(ada, "Resign").click();
    await expect(ada.getByRole("alertdialog")).toContainText("It costs you rating.");
    await button(ada, "Yes, resign").click();
    await expect(ada.getByText("You come last, and lose rating when the match ends.")).toBeInViewport();

    await Promise.all(others.map(playOut));
    await expect(banner(ada)).toHaveText("Game Over!!");
    await expect(sign(ada)).toContainText(/Your rating: \d+.*\(−\d+\)/);
  });
});
