import { readFile } from "node:fs/promises";
import { bank, listedMoves, playMove, playMoves, secondsIn } from "./chess-scenes.js";
import { expect, test } from "./fixtures.js";
import { banner, button, expectAccessible, invite, link, openRoom, plate, startMatch } from "./scenes.js";

const sign = (page) => page.locator(".turn-sign");
const smallPhone = { viewport: { width: 360, height: 640 } };

test("a timed game of chess with a spectator goes through a takeback, a declined draw and a kill -9", async ({
  server,
  browse,
}) => {
  const ada = await browse(server.url, "Ada");
  const room = await invite(ada, "Chess", { Clock: "5 min + 3 s" });
  const lin = await browse(room, "Lin", smallPhone);
  await expect(button(ada, "Take back")).toBeDisabled();
  const sam = await browse(room, "Sam");
  const everyone = [ada, lin, sam];
  await expect(bank(sam, "Lin")).toHaveText("5:00");
  await playMoves([ada, lin], "e4 e5 Ke2");

  await button(ada, "Take back").click();
  await expect(sign(sam)).toContainText("Ada asks to take back Ke2.");
  await expect(button(sam, "Accept")).toBeHidden();
  await expect(button(lin, "Accept"), "wherever typing has scrolled to").toBeInViewport({ ratio: 1 });
  await lin
    .locator(".stage-scroller, .board-frame")
    .evaluateAll((all) => all.map((one) => one.scrollTo(0, 0)));
  for (const part of [button(lin, "Accept"), bank(lin, "Ada"), bank(lin, "Lin"), lin.getByRole("grid")])
    await expect(part).toBeInViewport({ ratio: 1 });
  expect((await lin.getByRole("grid").boundingBox()).width).toBe(360);
  await expectAccessible(lin);
  await button(lin, "Accept").click();
  for (const page of everyone) await expect(listedMoves(page)).toHaveText(["e4", "e5"]);

  await playMoves([ada, lin], "Bc4 Nc6");
  await button(lin, "Offer a draw").click();
  await expect(sign(ada)).toContainText("Lin offers a draw.");
  await button(ada, "Decline").click();
  await expect(sign(lin)).toContainText("Your draw offer was declined.");
  await expect(button(lin, "Offer a draw")).toBeDisabled();

  const resting = await bank(sam, "Lin").textContent();
  await server.kill();
  for (const page of everyone) await expect(page.locator(".trouble")).toBeVisible();
  await server.restart();
  for (const page of everyone) {
    await expect(page.locator(".trouble")).toBeHidden();
    await expect(bank(page, "Lin")).toHaveText(resting);
  }
  await playMoves([ada, lin], "Qh5 Nf6");
  await expect(button(lin, "Offer a draw")).toBeEnabled();
  await playMove(ada, "Qxf7");
  for (const page of everyone) await expect(sign(page)).toContainText("Ada wins by checkmate");

  const [download] = await Promise.all([ada.waitForEvent("download"), link(ada, "Download as PGN").click()]);
  expect(download.suggestedFilename()).toMatch(/\.pgn$/);
  expect(await readFile(await download.path(), "utf8")).toMatch(/\[White "Ada"\][\s\S]*Qxf7#/);

  const atTheEnd = await secondsIn(sam, "Ada");
  await link(sam, "Replay").click();
  await expect(bank(sam, "Ada")).toHaveText("5:00");
  await sam.getByLabel("Position").fill("4");
  await expect(sam.getByText("Ada took a move back.")).toBeVisible();
  await button(sam, "Last move").click();
  await expect(sam.locator(".replay-verdict")).toHaveText("Ada wins by checkmate");
  expect(await secondsIn(sam, "Ada")).toBe(atTheEnd);
  await expect(link(sam, "Download as PGN")).toBeVisible();
  await expectAccessible(sam);
});

test("a draw is withdrawn, then agreed, and the rematch changes the seats but not the score", async ({
  server,
  browse,
}) => {
  const { ada, lin } = await startMatch(browse, server.url, "Chess");
  await button(ada, "Offer a draw").click();
  await expect(button(lin, "Accept")).toBeVisible();
  await button(ada, "Withdraw the draw offer").click();
  await expect(button(lin, "Accept")).toBeHidden();
  await ada.reload();
  await expect(sign(ada)).toContainText("Your draw offer was withdrawn.");
  await playMoves([ada, lin], "f3 e5 g4 Qh4");
  await expect(ada.getByText("The players change seats for a rematch.")).toBeVisible();

  for (const page of [ada, lin]) await button(page, "Rematch").click();
  await expect(plate(lin, 1)).toContainText(/Lin.*★ 1.*White \(you\)/);
  await expect(plate(lin, 2)).toContainText(/Ada.*★ 0.*Black/);
  await playMoves([lin, ada], "e4");
  await button(lin, "Offer a draw").click();
  await button(ada, "Accept").press("Enter");
  await expect(sign(lin)).toContainText("It is a draw by agreement");

  await link(ada, "Replay").click();
  await button(ada, "Last move").click();
  await expect(ada.getByText("The players agreed to a draw.")).toBeVisible();
  await link(ada, "Ada").last().click();
  await expect(ada.locator(".listings li")).toHaveText([/Draw.*by agreement/, /Lost.*by checkmate/]);
});

test("an acceptance whose answer was lost is sent again, and takes back only one move", async ({
  server,
  relay,
  browse,
}) => {
  const ada = await browse(server.url, "Ada");
  const room = await invite(ada, "Chess");
  const lin = await browse(room.replace(server.url, relay.url), "Lin");
  await expect(button(lin, "Resign")).toBeVisible();
  await playMoves([ada, lin], "e4 e5 Nf3");
  await button(ada, "Take back").click();
  await expect(button(lin, "Accept")).toBeVisible();
  relay.loseReplies();
  await button(lin, "Accept").click();
  await expect(listedMoves(ada)).toHaveCount(2);
  relay.cut();
  relay.mend();
  await expect(listedMoves(lin)).toHaveCount(2);
  await playMoves([ada, lin], "Nc3 Nc6");
  await expect(lin.locator(".notices")).toBeEmpty();
});

test("the computer plays at the chosen level, grants a takeback and is offered no draw", async ({
  visit,
}) => {
  const ada = await visit("Ada");
  await openRoom(ada, "Chess", "Play the computer", { Computer: "Level 2" });
  await expect(plate(ada, 2)).toContainText("level 2");
  await playMove(ada, "e4");
  await expect(listedMoves(ada)).toHaveCount(2);
  await expect(button(ada, "Offer a draw")).toBeHidden();
  await button(ada, "Take back").click();
  await expect(listedMoves(ada)).toHaveCount(0);

  await button(ada, "Resign").click();
  await button(ada, "Rematch").click();
  await expect(plate(ada, 2)).toContainText("Black (you)");
  await expect(banner(ada)).toContainText("Black");
  await expect(button(ada, "Leave"), "nothing is lost by leaving before one's first move").toBeVisible();
});
