import { test } from "./fixed-draws.js";
import { expect } from "./fixtures.js";
import { banner, button, expectAccessible, invite, openRoom, phone, withMotion } from "./scenes.js";

test.use(withMotion);

/** For each page, every message that it has been sent. */
const received = new WeakMap();

const eavesdropping = {
  prepare(page) {
    received.set(page, []);
    page.on("websocket", (socket) =>
      socket.on("framereceived", ({ payload }) => received.get(page).push(payload)),
    );
  },
};

const latest = (page) =>
  received
    .get(page)
    .map((text) => JSON.parse(text))
    .findLast(({ type }) => type === "state");

/** Makes a move with a button, and waits for the state that shows it. */
async function act(page, target, key) {
  const before = latest(page);
  await (key ? target.press(key) : target.click());
  await expect.poll(() => latest(page).you.n).toBeGreaterThan(before.you.n);
}

/** Asks for another match on each page, and waits for it. */
async function rematch(words, ...pages) {
  const { match } = latest(pages[0]);
  for (const page of pages) await button(page, words).click();
  for (const page of pages) await expect.poll(() => latest(page).match).not.toBe(match);
}

/** All that a page was sent from the start of its last match until just before the end. */
function beforeTheEnd(page) {
  const { match } = latest(page);
  const first = (phase) =>
    received
      .get(page)
      .findIndex((text) => JSON.parse(text).match === match && JSON.parse(text).phase === phase);
  expect(first("playing"), "the page saw the match running").not.toBe(-1);
  return received.get(page).slice(first("playing"), first("finished")).join("\n");
}

async function started(page) {
  await expect.poll(() => latest(page)?.view).toBeDefined();
}

async function finished(page) {
  await expect.poll(() => latest(page).phase).toBe("finished");
  await expect(banner(page)).toHaveText("Game Over!!");
}

test.describe("Treasure Hunt", () => {
  const squares = (page) => page.getByRole("group", { name: "Squares to dig" }).getByRole("button");
  const diggable = (page) => page.getByRole("button", { name: "?", exact: true, disabled: false });
  const counter = (page) => page.getByText("Guesses left");

  /** What the fixed draws put under each square. */
  const ground = ["🌳", "💣", "🌳", "🌳", "🌳", "🌳", "🌳", "🌳", "💎"];

  /** The pages take turns to dig these squares. */
  async function dig(route, ...pages) {
    for (const [dug, square] of route.entries()) {
      const page = pages[dug % pages.length];
      await expect(counter(page)).toHaveText(`Guesses left: ${5 - dug}`);
      await expect(diggable(page)).toHaveCount(9 - dug);
      for (const other of pages.filter((other) => other !== page))
        await expect(diggable(other)).toHaveCount(0);
      await act(page, squares(page).nth(square));
      await expect(squares(page).nth(square)).toHaveText(ground[square]);
    }
  }

  async function expectAllShown(page) {
    await finished(page);
    await expect(squares(page).filter({ hasText: /💎|💣/u })).toHaveCount(2);
    await expect(diggable(page)).toHaveCount(0);
    expect(beforeTheEnd(page).replaceAll('"game":"treasure"', "")).not.toMatch(/treasure|bomb|seed/);
  }

  test("alone, each way of ending is told, and nothing is given away before", async ({ visit }) => {
    const ada = await visit("Ada", { ...phone, ...eavesdropping });
    await openRoom(ada, "Treasure Hunt", "Play solo");
    await expect(squares(ada)).toHaveText(Array(9).fill("?"));
    await expectAccessible(ada);
    const endings = [
      { route: [0, 8], told: ["You won", "You found the treasure!"] },
      { route: [0, 2, 3, 4, 5], told: ["You lost", "No guesses are left.", "Guesses left: 0"] },
      { route: [1], told: ["You lost", "You hit the bomb!"] },
    ];
    for (const [match, { route, told }] of endings.entries()) {
      if (match > 0) await rematch("Play Again", ada);
      await dig(route, ada);
      for (const words of told) await expect(ada.getByText(words)).toBeVisible();
      await expectAllShown(ada);
    }
    await expectAccessible(ada);
  });

  test("alone, Play Again gives a new board in mid-game, and the keyboard digs", async ({ visit }) => {
    const ada = await visit("Ada", eavesdropping);
    await openRoom(ada, "Treasure Hunt", "Play solo");
    await started(ada);
    await expect(diggable(ada)).toHaveCount(9);
    await act(ada, squares(ada).nth(4), "Enter");
    await expect(counter(ada)).toHaveText("Guesses left: 4");
    await rematch("Play Again", ada);
    await expect(diggable(ada)).toHaveCount(9);
    await expect(counter(ada)).toHaveText("Guesses left: 5");
  });

  test("two take turns on one board, and Play Again is the rematch", async ({ visit, browse }) => {
    const ada = await visit("Ada", eavesdropping);
    const room = await invite(ada, "Treasure Hunt");
    const lin = await browse(room, "Lin", eavesdropping);
    await started(lin);
    const sam = await browse(room, "Sam", eavesdropping);
    await expect(squares(sam)).toHaveCount(9);
    await expect(diggable(sam)).toHaveCount(0);
    await expect(button(ada, "Play Again")).toBeHidden();

    await dig([0, 2, 3, 8], ada, lin);
    await expect(lin.getByText("You won")).toBeVisible();
    await expect(ada.getByText("You lost")).toBeVisible();
    for (const page of [ada, lin, sam]) await expectAllShown(page);
    await expect(button(sam, "Play Again")).toBeHidden();

    await rematch("Play Again", ada, lin);
    await expect(squares(sam)).toHaveText(Array(9).fill("?"));
  });
});

test.describe("Blackjack", () => {
  const hand = (page, name) => page.getByRole("group", { name, exact: true });
  const hidden = (page) => hand(page, "Dealer").getByRole("img", { name: "Hidden card" });
  const winners = { won: "User", lost: "AI", draw: "Draw" };

  async function expectCards(group, { cards }) {
    await expect(group.getByRole("img")).toHaveCount(cards.length);
    for (const [i, card] of cards.entries()) {
      await expect(group.getByRole("img").nth(i)).toHaveAccessibleName(card?.name ?? "Hidden card");
    }
  }

  async function expectEnd(page) {
    await finished(page);
    const { view, results, you } = latest(page);
    await expectCards(hand(page, "Dealer"), view.dealer);
    await expect(page.locator("p.ai-total")).toHaveText(String(view.dealer.total));
    await expect(page.locator("button.hitMe")).toBeHidden();
    if (!you) return;
    await expectCards(hand(page, "Your hand"), view.hands[you.seat]);
    await expect(page.locator("p.user-total")).toHaveText(String(view.hands[you.seat].total));
    await expect(page.locator("p.winner")).toHaveText(winners[results[you.seat]]);
    await expect(page.locator("button.newGame")).toHaveText("New Game");
  }

  /** The dealer's cards at these places reached the page only with the end. */
  function expectKept(page, ...places) {
    for (const place of places)
      expect(beforeTheEnd(page)).not.toContain(latest(page).view.dealer.cards[place].name);
  }

  test("simple: stay in one match, and hit to the end in the next", async ({ visit, browse }) => {
    const ada = await visit("Ada", { ...phone, ...eavesdropping });
    const room = await openRoom(ada, "Blackjack", "Play the computer");
    await started(ada);
    const sam = await browse(room, "Sam", eavesdropping);
    const [dealt] = latest(ada).view.hands;
    await expectCards(hand(ada, "Your hand"), dealt);
    await expectCards(hand(sam, "Hand 1"), dealt);
    await expect(ada.locator("p.user-total")).toHaveText(String(dealt.total));
    await expect(ada.locator("p.winner, p.ai-total, button.newGame")).toHaveCount(0);
    await expect(button(sam, "Hit Me")).toBeHidden();
    for (const page of [ada, sam]) await expect(hidden(page)).toHaveCount(2);
    await expectAccessible(ada);

    await act(ada, button(ada, "Stay"));
    for (const page of [ada, sam]) {
      await expectEnd(page);
      expectKept(page, 0, 1);
    }
    await expectAccessible(ada);

    await rematch("New Game", ada);
    while (latest(ada).phase === "playing") await act(ada, ada.locator("button.hitMe"));
    await expectEnd(ada);
    await expect(ada.locator("p.winner")).toHaveText(latest(ada).view.hands[0].total === 21 ? "User" : "AI");
  });

  test("casino: two people and three computers, and a spectator who sees all but one card", async ({
    visit,
    browse,
  }) => {
    const ada = await visit("Ada", { ...phone, ...eavesdropping });
    const room = await invite(ada, "Blackjack", { Variant: "Casino", Seats: "5" });
    const lin = await browse(room, "Lin", eavesdropping);
    await expect.poll(() => latest(lin)?.you?.seat).toBe(1);
    await ada.getByRole("button", { name: /computer/i }).click();
    for (const page of [ada, lin]) await started(page);
    const sam = await browse(room, "Sam", eavesdropping);
    await started(sam);

    const { hands, dealer } = latest(ada).view;
    for (const [seat, dealt] of hands.entries()) await expectCards(hand(sam, `Hand ${seat + 1}`), dealt);
    await expectCards(hand(sam, "Dealer"), dealer);
    await expect(hidden(sam)).toHaveCount(1);
    for (const words of ["Hit Me", "Stay"]) await expect(button(lin, words)).toBeDisabled();
    await expectAccessible(ada);

    await act(ada, button(ada, "Stay"));
    await expect(button(ada, "Hit Me")).toBeDisabled();
    await act(lin, button(lin, "Stay"));
    for (const page of [ada, lin, sam]) {
      await expectEnd(page);
      expectKept(page, 1);
    }
    await expectAccessible(ada);
  });
});
