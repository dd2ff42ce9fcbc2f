// What the page says of a match is true, is about now, and gives the reason.
import { expect } from "./fixtures.js";
import { button, expectAccessible, link, phone, plate, roll, withMotion } from "./scenes.js";
import { anyDraws, casino, test } from "./tables.js";

test.use(withMotion);

const hand = (page, player) => page.locator(".players .hand").nth(player - 1);
const outcome = (page) => page.locator(".match-outcome");
const caption = (page) => page.locator(".projector").getByRole("status");

test("each seat has its own reason, at once, on every screen and in the replay", async ({
  table,
  seat,
  browse,
}) => {
  const { page: ada, room, url } = await table(casino(3), "Ada", phone);
  const [lin, sam] = await seat(room, "Lin", "Sam");
  const guest = await browse(url);
  for (const page of [ada, guest]) await expect(hand(page, 2)).toContainText("Player 2");

  await lin.send({ type: "leave" });
  for (const page of [ada, guest]) {
    await expect(hand(page, 2)).toContainText(/Player 2\d+Resigned/);
    await expect(outcome(page)).toHaveText("Lin resigned");
  }
  await button(ada, "Stay").click();
  await sam.move("stay");
  await expect(ada.locator("p.winner")).toHaveText(/^(User|AI|Draw)$/);
  await expect(ada.locator("p.because")).toContainText("dealer");
  await expect(hand(guest, 2)).toContainText("Resigned");
  await expect(ada.getByText("by resignation")).toHaveCount(0);

  await link(ada, "Replay").click();
  await expect(caption(ada)).toContainText("Move 0");
  await expect(ada.getByText(/resigned/i)).toHaveCount(0);
  await button(ada, "Next move").click();
  await expect(hand(ada, 2)).toContainText("Resigned");
  await expect(plate(ada, 2)).toContainText("resigned");
  await button(ada, "Next move").click();
  await expect(caption(ada)).toContainText(/Ada stays on \d+/);
});

test("a hand that runs out of time says so while the others play on", async ({ table, seat }) => {
  const { page: ada, room } = await table({ ...casino(2), clock: 1 }, "Ada");
  await seat(room, "Lin");
  await expect(hand(ada, 1)).toContainText("Ran out of time");
  await expect(outcome(ada)).toContainText("Ada and Lin ran out of time");
  await expect(ada.locator(".verdict")).toHaveText("WinnerAILost on time");
});

anyDraws("21 that loses to a natural is told why", async ({ server, client, browse }) => {
  const ada = client("Ada");
  await ada.send({ type: "create", ...casino(1) });
  const lostWith21 = ({ view, results }) => view?.hands[0].total === 21 && results[0] === "lost";
  // About one deal in a hundred ends so.
  do {
    await ada.send({ type: "ready" });
    while (ada.state.phase === "playing") await ada.send({ type: "move", n: ada.state.you.n, move: "hit" });
  } while (!lostWith21(ada.state));

  const guest = await browse(`${server.url}r/${ada.state.room}`);
  await expect(hand(guest, 1)).toContainText("21Loses to a natural");
  await expect(guest.locator(".verdict")).toHaveText("WinnerAI21 in two cards beats any other 21");
});

test("in round 2 the hands show round 2, and round 1 stands apart", async ({ table, seat }) => {
  const { page: ada, room } = await table({ game: "rps", options: { best_of: 3 } }, "Ada", phone);
  const [lin] = await seat(room, "Lin");
  await lin.move("rock");
  await button(ada, "Paper").click();
  await expect(ada.locator(".last-round")).toContainText("Round 1 went to Ada");
  await lin.move("scissors");
  await expect(ada.locator(".side")).toHaveText(["?Player 1 (you) is choosing…", "✓Player 2 has picked"]);
  await expect(ada.locator(".series")).toContainText("Round 2");
  await expectAccessible(ada);
});

test("a move made offline is marked, rules out another, and counts later", async ({ table, seat, relay }) => {
  const { page: ada, room } = await table({ game: "rps" }, "Ada", { ...phone, via: relay });
  const [lin] = await seat(room, "Lin");
  await lin.move("rock");
  await expect(ada.getByText("has picked")).toBeVisible();
  relay.cut();
  await expect(ada.getByText("Reconnecting…")).toBeVisible();
  await button(ada, "Paper").click();
  await expect(ada.getByText("Your move is waiting to be sent")).toBeVisible();
  await expect(button(ada, "Paper")).toHaveAttribute("aria-busy", "true");
  await expect(button(ada, "Scissors")).toBeDisabled();
  await expectAccessible(ada);

  relay.mend();
  await expect(ada.getByText("You won")).toBeVisible();
  await expect(ada.locator(".underway, [aria-busy]")).toHaveCount(0);
});

test("a move that the server is slow to answer says so", async ({ table, relay }) => {
  const { page: ada } = await table({ game: "dice", bots: 1 }, "Ada", { via: relay });
  await expect(roll(ada, 1)).toBeEnabled();
  relay.loseReplies();
  await roll(ada, 1).click();
  await expect(ada.getByText("Sending your move…")).toBeVisible();
  await expect(ada.getByText("Rolls: 1 of 5")).toHaveCount(2);
  await expect(roll(ada, 1)).toBeEnabled();
});

test("a replay shows that it is loading, says who dug, and keeps its step", async ({ table, seat }) => {
  const { page, room } = await table({ game: "treasure", seats: 2 }, "Ada", phone);
  const [lin] = await seat(room, "Lin");
  await button(page, "?").first().click();
  await lin.move(8);

  const held = new Promise((hold) => page.route("**/views", hold, { times: 1 }));
  await link(page, "Replay").click();
  await expect(page.getByText("Loading…")).toBeVisible();
  await (await held).continue();

  await button(page, "Last move").click();
  await expect(caption(page)).toContainText("Lin dug row 3, column 3 and found the treasure.");
  await button(page, "Previous move").click();
  const firstDig = "Move 1 of 2Ada dug row 1, column 1 and found a tree.";
  await expect(caption(page)).toHaveText(firstDig);
  await page.reload();
  await expect(caption(page)).toHaveText(firstDig);
  await link(page, "Lin").click();
  await expect(caption(page)).toBeHidden();
  await page.goBack();
  await expect(caption(page)).toHaveText(firstDig);

  await test.step("but its link opens it at the beginning", async () => {
    await page.goBack();
    await link(page, "Replay").click();
    await expect(caption(page)).toContainText("Move 0 of 2");
  });
});
