import { bank, playMoves } from "./chess-scenes.js";
import { expect } from "./fixtures.js";
import { button, choose, expectAccessible, invite, link, panel, phone, roll, settings } from "./scenes.js";
import { anyDraws as test } from "./tables.js";

test("quick matches are listed and paired by their clock", async ({ visit }) => {
  const [ada, lin, sam] = [await visit("Ada"), await visit("Lin"), await visit("Sam", phone)];
  await choose(ada, "Chess", "Quick match");
  await choose(lin, "Chess", "Quick match", { "Quick match clock": "10 min + 0 s" });
  const waiting = (clock) => panel(sam, "Public rooms").locator("li", { hasText: `Chess · ${clock}` });
  for (const clock of ["5 min + 3 s", "10 min + 0 s"])
    await expect(waiting(clock)).toContainText("1 waiting");

  await button(waiting("10 min + 0 s"), "Join").click();
  await expect(bank(sam, "Lin")).toBeVisible();
  await expect(sam.locator(".clock")).toHaveText("10 min + 0 s");
  await expect(ada.getByText("Chess · 5 min + 3 s")).toBeVisible();
});

test("a bank made to measure shows tenths and a warning, and runs out", async ({ visit, browse }) => {
  const ada = await visit("Ada", phone);
  const card = await settings(ada, "Dice");
  await card.getByLabel("Clock").selectOption("Other bank…");
  await card.getByLabel("Seconds added a move").fill("999");
  await card.getByLabel("Minutes each").fill("0.25");
  await expect(card.getByLabel("Seconds added a move")).toHaveValue("180");
  await expectAccessible(ada);
  const lin = await browse(await invite(ada, "Dice"), "Lin");
  await roll(ada, 1).click();
  await expect(bank(lin, "Ada")).toHaveText(/^3:[01]\d$/);

  await expect(bank(ada, "Lin")).toHaveText(/^0:0\d\.\d$/, { timeout: 15_000 });
  const mark = await bank(ada, "Lin").evaluate((face) => getComputedStyle(face, "::before").content);
  expect(mark).toContain("!");
  await expect(lin.getByRole("alert")).toHaveText("Hurry!");
  await expect(ada.getByText("Hurry!")).toBeHidden();
  await expect(ada.getByText("Ada wins on time")).toBeVisible({ timeout: 20_000 });
  await expect(bank(ada, "Lin")).toHaveText("0:00.0");
});

test("a match of days starts with the other player offline, and waits in the lobby with its deadline", async ({
  server,
  visit,
  browse,
}) => {
  const ada = await visit("Ada", phone);
  const room = await invite(ada, "Chess", { Clock: "3 days" });
  await expect(ada.getByText("The room will keep for 14 days")).toBeVisible();
  await expect(ada.locator(".plate").first()).toContainText("ready");
  await ada.goto("about:blank");

  const lin = await browse(room, "Lin");
  await expect(lin.getByRole("timer", { name: "Time left" })).toHaveText("3 days");
  const due = await lin.evaluate(() =>
    new Date(Date.now() + 3 * 86_400_000).toLocaleString("en", { weekday: "short" }),
  );
  await expect(lin.getByText(`This move is due by ${due}`)).toContainText("will keep");

  await ada.goto(server.url);
  const place = (page) => panel(page, "Your unfinished matches").locator("li");
  await expect(place(ada)).toContainText(`Your move with Lin · 3 days left, until ${due}`);
  await expect(ada.locator(".reminders"), "there is no hurry").toBeEmpty();
  await button(ada, "Resume").click();
  await playMoves([ada, lin], "e4");
  await ada.goto(server.url);
  await expect(place(ada)).toContainText(`they have 3 days, until ${due}`);
});

test("a timeout that the game makes a draw is told as one", async ({ server, client, browse }) => {
  const [ada, lin] = [client("Ada"), client("Lin")];
  await ada.send({ type: "create", game: "chess", bank: 10, public: true });
  await expect.poll(() => ada.state).toBeDefined();
  const sam = await browse(`${server.url}r/${ada.state.room}`);
  await lin.send({ type: "join", room: ada.state.room });
  for (const player of [ada, lin]) await player.send({ type: "ready" });
  const toABareKing = `e2e4 d7d5 e4d5 d8d5 f1d3 d5a2 d3h7 a2b1 h7g8 b1c2 g8f7 e8f7 a1a7 c2c1 a7b7 h8h2 b7b8
    h2g2 d1c1 g2g1 h1g1 a8b8 c1c7 b8b2 c7c8 b2d2 c8f8 f7f8 g1g7 d2f2 g7e7 f8e7 e1d1`;
  for (const [ply, move] of toABareKing.split(/\s+/).entries()) await [ada, lin][ply % 2].move(move);

  const words = "It is a draw, though Lin ran out of time";
  await expect(sam.locator(".match-outcome")).toHaveText(words);
  await link(sam, "Replay").click();
  await button(sam, "Last move").click();
  await expect(sam.locator(".replay-verdict")).toHaveText(words);
  await link(sam, "Lin").click();
  await expect(sam.locator(".listings li")).toHaveText(/Draw.*Lin ran out of time/);
});
