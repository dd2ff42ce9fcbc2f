import { listedMoves, playMove } from "./chess-scenes.js";
import { expect } from "./fixtures.js";
import { everyGame, roomFaults, sizes } from "./room-faults.js";
import {
  banner,
  button,
  expectAccessible,
  expectToFit,
  link,
  openRoom,
  plate,
  resign,
  roll,
} from "./scenes.js";
import { casino, stopDealing, test } from "./tables.js";

const smallPhone = { viewport: { width: 360, height: 640 } };
const rightToLeft = "عبد الرحمن بن محمد خلدون";
const guests = ["W".repeat(24), rightToLeft, "Computer", "Lin"];

const moves = (page) => page.locator(".board-frame button");
const hands = (page) => page.locator(".players .hand");

/** Each of them lies wholly in the window. */
async function expectInView(...locators) {
  for (const locator of locators) {
    await expect(locator.first()).toBeVisible();
    for (const one of await locator.all()) await expect(one).toBeInViewport({ ratio: 0.99 });
  }
}

async function expectNoScrolling(page) {
  const spare = await page.locator("html").evaluate((html) => html.clientHeight - html.scrollHeight);
  expect(spare, `the page scrolls at a height of ${page.viewportSize().height}`).toBe(0);
  await expectToFit(page);
}

/** The words of the visible elements that match the selector and lie under the notice. */
const coveredBy = (notice, selector) =>
  notice.evaluate((notice, selector) => {
    const over = notice.getBoundingClientRect();
    const overlaps = ({ left, right, top, bottom }) =>
      left < over.right && right > over.left && top < over.bottom && bottom > over.top;
    return [...document.querySelectorAll(selector)]
      .filter((one) => !notice.contains(one) && one.checkVisibility({ visibilityProperty: true }))
      .filter((one) => overlaps(one.getBoundingClientRect()))
      .map((one) => one.textContent);
  }, selector);

/** The layout keeps its promises on each page, at each size. */
async function expectSound(when, ...pages) {
  for (const size of sizes) {
    for (const page of pages) {
      await page.setViewportSize(size);
      const message = `${when}, at ${size.width}×${size.height}, on page ${pages.indexOf(page)}`;
      await expect
        .configure({ soft: true, timeout: 2000 })
        .poll(() => page.evaluate(roomFaults), message)
        .toEqual([]);
    }
  }
}

/** Follows a link as the lobby's do, without loading the page again. */
const enter = (page, room, as) =>
  page.evaluate(
    ([href, as]) => {
      const link = document.body.appendChild(Object.assign(document.createElement("a"), { href }));
      if (as) link.dataset.as = as;
      link.click();
      link.remove();
    },
    [`r/${room}`, as],
  );

test("every game has its board, its seats and the next step on the first screen, for everyone", async ({
  server,
  visit,
  client,
  seat,
}) => {
  test.slow();
  const pages = [await visit(guests[0]), await visit("Sam"), await visit("Teacher")];
  const [player, spectator, screen] = pages;
  for (const settings of await everyGame(server)) {
    const { game, seats } = settings;
    const maker = client("Maker");
    await maker.send({
      type: "create",
      sit: false,
      ...settings,
      ...(game === "chess" ? { bank: 600 } : { clock: 600 }),
    });
    await expect.poll(() => maker.state).toBeDefined();
    const { room } = maker.state;
    maker.close();
    await enter(player, room);
    await expect(player).toHaveURL(new RegExp(room));
    await expect(plate(player, 1)).toContainText("(you)");
    await enter(spectator, room, "spectator");
    await enter(screen, room, "host");
    const others = await seat(room, ...guests.slice(1, seats));
    for (const page of pages) await expect(page.locator(`[data-board=${game}] > *`).first()).toBeVisible();
    const numbered = ["dice", "rps", "treasure", "blackjack"].includes(game);
    if (numbered) await expect(banner(spectator)).toHaveText(others[0].state.banner);
    else await expect(banner(spectator)).not.toContainText(/Player \d/);
    await expectSound(`${game} in play`, ...pages);

    const continuous = await stopDealing(others);
    await resign(player);
    // Most matches are over before all have resigned.
    await Promise.allSettled(others.map((other) => other.send({ type: "resign" })));
    await expect(banner(player)).toHaveText("Game Over!!");
    if (!continuous) await others[0].send({ type: "ready" });
    const note = continuous ? "It takes 1 more player" : "would like another match";
    await expect(player.locator(".stage > .now")).toContainText(note);
    await expectSound(`${game} when it is over`, ...pages);
    await link(spectator, "Replay").click();
    await button(spectator, "Last move").click();
    await expectSound(`the replay of ${game}`, spectator);
  }
  await player.setViewportSize(sizes[0]);
  await screen.setViewportSize(sizes[1]);
  for (const page of pages) await expectAccessible(page);
});

test("an offer, a question and someone who has stepped out are all in the one place", async ({
  table,
  seat,
}) => {
  const { page, room } = await table({ game: "chess", seats: 2 }, "Ada", smallPhone);
  await expectSound("while waiting", page);
  const [other] = await seat(room, guests[0]);
  await playMove(page, "e4");
  await other.move("e7e5");
  await expect(page.getByText("Ada", { exact: true }).filter({ visible: true })).toHaveCount(1);

  await page.setViewportSize({ width: 390, height: 844 });
  await expect.poll(() => page.evaluate(roomFaults), "on a tall phone").toEqual([]);
  await page.setViewportSize(smallPhone.viewport);
  await expect(listedMoves(page)).toHaveCount(2);
  const squares = page.getByRole("grid");
  const before = await squares.boundingBox();
  await other.send({ type: "offer", kind: "draw", n: other.state.you.n, on: true });
  await expectInView(button(page, "Accept"));
  await button(page, "Resign").click();
  await expectInView(page.getByRole("alertdialog"));
  expect(await squares.boundingBox(), "the board stays put").toEqual(before);
  await button(page, "Cancel").click();

  await expect(page.getByRole("log")).not.toBeInViewport();
  await button(page, "More about this room").click();
  await expectInView(page.getByLabel("Chat message"), button(page, "Accept"));
  await button(page, "More about this room").click();
  await expectInView(squares);

  other.close();
  await expect(page.locator(".stage > .now")).toContainText("stepped out");
  await expectSound("with an offer from someone who has stepped out", page);
});

test("a banner names the player, and the widest name stays inside its bulbs", async ({ table, seat }) => {
  const { page, room } = await table({ game: "hearts" }, "Ada", smallPhone);
  const others = await seat(room, guests[0], "﷽".repeat(24), rightToLeft);
  await button(page, "Resign").click();
  await button(page, "Yes, resign").click();
  for (const other of others) {
    await expect.poll(() => other.state.view?.hand).toHaveLength(13);
    await other.send({ type: "move", n: other.state.you.n, move: other.state.view.hand.slice(0, 3) });
  }
  await expect.poll(() => others[0].state.banner).toMatch(/^Player [234] to (lead|play)$/);
  const { banner: words, seats, turn } = others[0].state;
  await expect(banner(page)).toHaveText(words.replace(/Player \d/, seats[turn[0]].name));
  await expectSound("with a name in lights", page);
});

test("there is no chat with the computer, until somebody comes to watch", async ({ table, client }) => {
  const { page, room } = await table({ game: "dice", bots: 1 }, "Ada");
  await expect(roll(page, 1)).toBeEnabled();
  await expect(page.getByRole("log")).toBeHidden();
  await client("Sam").send({ type: "watch", room });
  await expect(page.getByRole("log")).toBeVisible();
});

const games = {
  dice: { game: "dice", seats: 2 },
  "a series with Spock": { game: "rps", options: { variant: "spock", best_of: 5 }, seats: 2 },
  treasure: { game: "treasure", seats: 2 },
  "simple blackjack": { game: "blackjack", seats: 1 },
  "a casino table of two": casino(2),
  "a casino table of three": casino(3),
  "a casino table of five": casino(5),
};

for (const [title, settings] of Object.entries(games)) {
  test(`banner, clock and moves are on screen together in ${title}`, async ({ table, seat }) => {
    const { page, room } = await table({ ...settings, clock: 600 }, "Ada", smallPhone);
    if (settings.seats > 1) await page.getByLabel("Chat message").scrollIntoViewIfNeeded();
    await seat(room, ...guests.slice(0, settings.seats - 1));
    await expect(moves(page).first()).toBeEnabled();
    for (const size of sizes) {
      await page.setViewportSize(size);
      await expectInView(banner(page), page.getByRole("timer"), moves(page));
      await expectToFit(page);
    }

    await test.step("and nothing is cut off at a zoom of 400%, or with text twice as large", async () => {
      await page.setViewportSize({ width: 320, height: 256 });
      await expectToFit(page);
      await page.setViewportSize(smallPhone.viewport);
      await page.locator("html").evaluate(({ style }) => style.setProperty("font-size", "200%"));
      await expectToFit(page);
      const cut = (buttons) => buttons.filter((one) => one.scrollWidth > one.clientWidth).length;
      expect(await moves(page).evaluateAll(cut), "buttons narrower than their words").toBe(0);
    });
  });
}

test("five hands fit a shared screen of any size", async ({ visit, seat }) => {
  const screen = await visit("Teacher");
  const url = await openRoom(screen, "Blackjack", "Host on this screen", { Variant: "Casino", Seats: "5" });
  const players = await seat(url.slice(-6), "Ada", ...guests);

  async function expectAllToFit() {
    for (const [width, height] of [
      [1024, 768],
      [1280, 720],
      [1280, 1024],
      [1366, 768],
      [1920, 1080],
    ]) {
      await screen.setViewportSize({ width, height });
      await expect(hands(screen)).toHaveCount(5);
      await expectInView(banner(screen), hands(screen), screen.locator(".dealer, .plate"));
      await expectNoScrolling(screen);
    }
  }

  await players[0].send({ type: "chat", text: "Good luck to all! ".repeat(20) });
  await players[1].send({ type: "resign" });
  await expect(hands(screen).nth(1)).toContainText("Resigned");
  await expectAllToFit();
  for (const player of players.filter((_, seat) => seat !== 1)) await player.move("stay");
  await expect(banner(screen)).toHaveText("Game Over!!");
  await expectAllToFit();
  await expectAccessible(screen);
});

test("the news of a lost connection covers nothing and moves nothing", async ({ table, server }) => {
  const { page } = await table({ game: "dice", bots: 1, clock: 600 }, "Ada", smallPhone);
  await expect(roll(page, 1)).toBeEnabled();
  const before = await roll(page, 1).boundingBox();
  await server.kill("SIGTERM");
  const notice = page.locator("p", { hasText: "Reconnecting…" });
  await expectInView(notice);
  expect(await roll(page, 1).boundingBox()).toEqual(before);

  for (const width of [360, 700, 1024]) {
    await page.setViewportSize({ width, height: 640 });
    expect(await coveredBy(notice, "a, button, h1, p"), `at ${width} px`).toEqual([]);
  }
});

test("a refusal covers nothing of the match on a phone", async ({ table }) => {
  const { page } = await table({ game: "treasure", seats: 1, clock: 600 }, "Ada", smallPhone);
  await button(page, "Play Again").click();
  const notice = page.locator(".notices p", { hasText: "This game is new already." });
  await expectInView(notice);
  expect(await coveredBy(notice, ".stage :is(button, h1, p)")).toEqual([]);
});

test("names keep their place and their beginning, and a person is never the computer", async ({
  table,
  seat,
}) => {
  const { page, room } = await table({ ...casino(5), bots: 1 }, "Ada", smallPhone);
  const others = await seat(room, ...guests.slice(0, 3));

  async function expectNames() {
    const names = page.locator(".plate bdi");
    await expect(names).toHaveText(["Ada", guests[0], rightToLeft, "Person “Computer”", "Computer"]);
    await expect(plate(page, 4)).toContainText("Person “Computer”");
    const firstLetterShows = (name) => {
      const letter = new Range();
      letter.setStart(name.firstChild, 0);
      letter.setEnd(name.firstChild, 1);
      const [inner, outer] = [letter, name.closest(".plate")].map((one) => one.getBoundingClientRect());
      return inner.left >= outer.left && inner.right <= outer.right;
    };
    for (const name of await names.all()) expect(await name.evaluate(firstLetterShows)).toBe(true);
    await expectAccessible(page);
  }

  await expectNames();
  await button(page, "Stay").click();
  for (const other of others) await other.move("stay");
  await expect(link(page, "Replay")).toBeVisible();
  await link(page, "Replay").click();
  await button(page, "Last move").click();
  await expectNames();
});

test("with forced colours, the turn, the squares and the pick still show", async ({ table, seat }) => {
  const style = (locator, property) =>
    locator.evaluate((one, property) => getComputedStyle(one).getPropertyValue(property), property);
  async function open(settings) {
    const { page, room } = await table(settings, "Ada", { ...smallPhone, forcedColors: "active" });
    await seat(room, "Lin");
    await expect(moves(page).first()).toBeEnabled();
    return page;
  }

  const cards = await open(casino(2));
  for (const seats of [hands(cards), cards.locator(".plate")]) {
    expect(await style(seats.first(), "border-color")).not.toBe(await style(seats.last(), "border-color"));
  }
  const island = await open(games.treasure);
  await expect(moves(island).first()).toHaveCSS("border-style", "solid");
  const duel = await open(games["a series with Spock"]);
  await button(duel, "Rock").click();
  await expect(duel.getByText("has picked")).toBeVisible();
  await expect(button(duel, "Rock")).toHaveCSS("outline-style", "solid");
  await expect(button(duel, "Paper")).toHaveCSS("outline-style", "none");
});

for (const [title, first, second, choices] of [
  ["Dice", "roll", "roll"],
  ["Treasure Hunt", 0, 8],
  ["Rock Paper Scissors", "rock", "paper", { "Best of": "5" }],
]) {
  test(`${title} fits a shared screen`, async ({ visit, seat }) => {
    const screen = await visit("Teacher", { viewport: { width: 1024, height: 768 } });
    const url = await openRoom(screen, title, "Host on this screen", choices);
    const [ada, lin] = await seat(url.slice(-6), "Ada", "Lin");
    await ada.move(first);
    await lin.move(second);
    await expectInView(banner(screen), screen.locator("[data-board] > *"));
    await expectNoScrolling(screen);
  });
}
