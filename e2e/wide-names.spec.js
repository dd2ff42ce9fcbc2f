// The widest names, at twice the text size on a phone. In Noto's fonts one ﷽ is wider than the screen's columns.
import { expect } from "./fixtures.js";
import { button, expectToFit, giveName, link, phone, plate, settings, winQuickMatch } from "./scenes.js";
import { anyDraws as test } from "./tables.js";

const wide = "﷽".repeat(24);
const others = ["W".repeat(24), `${"﷽".repeat(23)}!`, `${"﷽".repeat(23)}?`];

const largeText = {
  ...phone,
  async prepare(page) {
    const devtools = await page.context().newCDPSession(page);
    await devtools.send("Page.setFontSizes", { fontSizes: { standard: 32 } });
  },
};

async function expectFitting(content) {
  await expect(content.first()).toBeVisible();
  await expectToFit(content.page());
}

test("twice the text size and the widest names widen no page", async ({ visit }) => {
  const ada = await visit(undefined, largeText);
  await settings(ada, "Blackjack");
  await expect(ada.locator("html")).toHaveCSS("font-size", "32px");
  await expectToFit(ada);
  await giveName(ada, others[0]);
  const lin = await visit(wide, largeText);
  await winQuickMatch(ada, lin);
  for (const page of [ada, lin]) {
    await expectFitting(link(page, "Replay"));
    await link(page, "Replay").click();
    await button(page, "Last move").click();
    await expectFitting(page.locator(".replay-verdict"));
    const pages = {
      Parlor: page.getByText("Finished matches"),
      Leaderboard: page.getByRole("table"),
      History: page.getByText(/^(Won|Lost)$/),
    };
    for (const [name, content] of Object.entries(pages)) {
      await link(page, name).click();
      await expectFitting(content);
    }
  }
  await lin.getByRole("button", { name: /^Forget/ }).click();
  await expectFitting(lin.getByRole("alertdialog"));
});

for (const [game, seats] of Object.entries({ dice: 2, rps: 2, treasure: 2, chess: 2, hearts: 4, clues: 4 })) {
  test(`the widest names widen no room of ${game}`, async ({ table, seat }) => {
    const { page, room } = await table({ game, seats }, wide, largeText);
    await expectToFit(page);
    const { height } = await plate(page, 1).boundingBox();
    expect(height, "the height of a seat's plate").toBeLessThan(phone.viewport.height / 2);
    const [other] = await seat(room, ...others.slice(1 - seats));
    await other.send({ type: "chat", text: wide });
    await expectFitting(button(page, "Resign"));
    await expectFitting(page.locator(".chat-line"));
    await other.send({ type: "resign" });
    await expectFitting(page.getByText(/resign(ed|ation)/).filter({ visible: true }));
    other.close();
    await expectFitting(page.getByText("offline"));
  });
}

test("the widest names widen no page of a tournament", async ({ server, client, browse }) => {
  const host = client("Host");
  const organize = { type: "organize", name: wide, format: "swiss", game: "rps" };
  const { tournament } = await host.send(organize);
  const page = await browse(`${server.url}t/${tournament}`, wide, largeText);
  const rival = client(others[1]);
  await rival.send({ type: "enter", tournament });
  await expectFitting(page.getByText("You are in"));
  const watcher = await browse(page.url(), undefined, largeText);
  await expectFitting(watcher.getByLabel("Your name"));
  await host.send({ type: "begin", tournament });
  await expectFitting(page.getByText(/Waiting for/));
  await expectFitting(watcher.locator(".still-playing"));
  await rival.send({ type: "withdraw", tournament });
  await expectFitting(watcher.getByRole("list", { name: "Podium" }));
});
