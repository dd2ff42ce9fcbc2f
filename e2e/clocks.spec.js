import { bank, playMoves } from "./chess-scenes.js";
import { expect, test } from "./fixtures.js";
import { button, choose, expectAccessible, invite, panel, phone, roll, settings } from "./scenes.js";

test("quick matches are listed and paired by their clock", async ({ visit }) => {
  const [ada, lin, sam] = [await visit("Ada"), await visit("Lin"), await visit("Sam", phone)];
  await choose(ada, "Chess", "Quick match");
  await choose(lin, "Chess", "Quick match", { "Quick match clock": "10 min + 0 s" });
  const waiting = (clock) => panel(sam, "Now showing").locator("li", { hasText: `Chess · ${clock}` });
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
  await expect(ada.locator(".summons"), "there is no hurry").toBeEmpty();
  await button(ada, "Resume").click();
  await playMoves([ada, lin], "e4");
  await ada.goto(server.url);
  await expect(place(ada)).toContainText(`they have 3 days, until ${due}`);
});
