import { whyNot } from "../games/hearts/words.js";
import { startRedis } from "./deployment.js";
import { expect, test } from "./fixtures.js";
import { binaryOf } from "./programs.js";
import {
  banner,
  button,
  expectAccessible,
  invite,
  openRoom,
  plate,
  region,
  rewriteMessages,
  withMotion,
} from "./scenes.js";

test.use(withMotion);

test.use({ serverEnv: { TEST_WAIT_pause: "1ms", TEST_WAIT_absent: "2s" } });

const phone = { viewport: { width: 360, height: 640 } };
const oneHand = { Length: "One hand" };

const hand = (page) => page.getByRole("group", { name: "Your hand" });
const cards = (page) => hand(page).getByRole("button");
const playable = (page) => hand(page).locator(":enabled:not([aria-pressed], [aria-disabled])");
const trick = (page) => page.getByRole("list", { name: "Trick" }).getByRole("img");
const lastTrick = (page) => page.getByRole("group", { name: "Last trick" }).getByRole("img");
const sheet = (page) => page.getByRole("table", { name: "Score sheet" });
const totals = (page) => sheet(page).locator("tfoot td");
const seatOf = (page, name) => region(page, "Hearts").getByRole("group", { name, exact: true });
const passButton = (page) => region(page, "Hearts").getByRole("button", { name: /^(Pass|Change pass)/ });
const codes = (locator) => locator.evaluateAll((all) => all.map((card) => card.dataset.card));
const received = (page) => codes(hand(page).locator("[data-received=true]"));

/** Picks the cards in these places of the hand, and passes them. Returns the cards. */
async function pass(page, places = [0, 1, 2]) {
  for (const place of places) await cards(page).nth(place).click();
  const picked = await codes(hand(page).getByRole("button", { pressed: true }));
  await passButton(page).click();
  return picked;
}

/** Plays the first card that may be played, by keyboard, which needs no pause between presses. */
async function playCard(page) {
  const held = await cards(page).count();
  await playable(page).first().press("Enter");
  await expect(cards(page)).not.toHaveCount(held);
}

/** Whoever of these is to play does so, until the condition holds. */
async function playUntil(pages, done) {
  const next = async () => {
    if (await done()) return "done";
    for (const page of pages) if (await playable(page).count()) return page;
  };
  for (;;) {
    let mover;
    await expect(async () => {
      mover = await next();
      expect(mover).toBeDefined();
    }).toPass({ intervals: [20], timeout: 45_000 });
    if (mover === "done") return;
    await playCard(mover);
  }
}

const isOver = (page) => async () => (await banner(page).textContent()) === "Game Over!!";

test("four play across two nodes, while one drops out and returns", async ({ run, serve, browse }) => {
  test.slow();
  const redis = await startRedis(run);
  const [one, two] = [await serve("--redis", redis.url), await serve("--redis", redis.url)];
  const ada = await browse(one.url, "Ada", phone);
  const room = await invite(ada, "Hearts", { ...oneHand, Clock: "5 minutes" });
  const there = room.replace(one.url, two.url);
  const seated = async (url, name) => {
    const page = await browse(url, name, phone);
    await expect(page.locator(".plate", { hasText: "(you)" })).toBeVisible();
    return page;
  };
  const [lin, sam, kim] = [await seated(there, "Lin"), await seated(room, "Sam"), await seated(there, "Kim")];
  const all = [ada, lin, sam, kim];
  const passed = await Promise.all(all.map((page) => pass(page)));
  for (const [seat, page] of all.entries()) {
    await expect.poll(() => received(page)).toEqual(passed.at(seat - 1));
    await expect(page.locator(".seat[data-side=bottom]")).toHaveAccessibleName(
      ["Ada", "Lin", "Sam", "Kim"][seat],
    );
  }
  await playUntil(all, async () => (await cards(lin).count()) === 11);

  await lin.goto("about:blank");
  const rest = [ada, sam, kim];
  await playUntil(rest, async () => (await banner(ada).textContent()).startsWith("Lin to"));
  await button(sam, "Let the computer play for Lin").click();
  await playUntil(rest, async () => (await cards(ada).count()) === 7);
  for (const page of rest) await expect(seatOf(page, "Lin")).toContainText("away");

  await lin.goto(there);
  await expect(cards(lin).first()).toBeDisabled();
  expect(await cards(lin).count()).toBeLessThan(9);
  await button(lin, "Take my seat back").click();
  await expect(seatOf(ada, "Lin")).not.toContainText("away");
  await playUntil(all, isOver(ada));

  const path = await ada.getByRole("link", { name: "Download the record" }).getAttribute("href");
  const record = await (await fetch(new URL(path, two.url))).json();
  for (const page of all) await expect(totals(page)).toHaveText(record.points.map(String));
  expect(record.reason).toBe("played");
  const movers = record.moves
    .filter(({ seat, move }) => seat === 1 && move)
    .map(({ auto }) => (auto ? "c" : "L"));
  expect(movers.join(""), "Lin, then the computer, then Lin").toMatch(/^LLLc+L+$/);
  await run(binaryOf("parlor"), ["verify", new URL(path, one.url).href]).prints(/The record holds/);
});

test("a pass can be changed until the last has passed, and a shared screen sees no hand", async ({
  visit,
  browse,
}) => {
  const screen = await visit(undefined, { viewport: { width: 1280, height: 720 } });
  const room = await openRoom(screen, "Hearts", "Host on this screen", { Clock: "None" });
  const pages = [];
  for (const name of ["Ada", "Lin", "Sam", "Maximiliana Wolfgang"]) {
    pages.push(await browse(room, name, phone));
    await expect(plate(screen, pages.length)).toContainText(name.slice(0, 3));
  }
  const [ada, lin, sam, max] = pages;
  await expect(banner(screen)).toHaveText("Pass three cards left");
  await expect(ada.getByText("Pick three cards for Lin.")).toBeVisible();
  await expect(passButton(ada)).toBeDisabled();

  const first = await pass(ada);
  await expect(screen.getByRole("img", { name: "Ada has passed" })).toBeVisible();
  await ada.reload();
  await expect(button(ada, "Change pass")).toBeDisabled();
  expect(await codes(hand(ada).getByRole("button", { pressed: true }))).toEqual(first);
  await cards(ada).first().click();
  await expect(ada.getByText("Your pass is still")).toBeVisible();
  const second = await pass(ada, [12]);
  expect(second).not.toEqual(first);
  await expect(ada.getByText("Passed. You may change it")).toBeVisible();
  await expect(region(screen, "Hearts").locator("[data-card]")).toHaveCount(0);

  for (const page of [lin, sam, max]) await pass(page);
  await expect.poll(() => received(lin)).toEqual(second);
  await expect(lin.locator(".prompt")).toContainText("You received");

  // Time stands still on the screen, so that the finished trick stays until the test lets it go.
  await screen.clock.install();
  await screen.clock.pauseAt(Date.now() + 60_000);
  const played = async () => (await lastTrick(ada).count()) === 4;
  await playUntil(pages, played);
  await expect(trick(screen)).toHaveCount(4);
  await playUntil(pages, async () =>
    (await Promise.all(pages.map((page) => cards(page).count()))).includes(11),
  );
  await expect(banner(screen)).toContainText("to play");
  await expect(trick(screen)).toHaveCount(4);
  await screen.clock.resume();
  await expect(trick(screen)).toHaveCount(1);
  expect(await codes(lastTrick(screen))).toContain("2C");
  await expect(hand(screen)).toHaveCount(0);
  await screen.getByText("Scores", { exact: true }).click();
  await expect(sheet(screen)).toBeInViewport({ ratio: 1 });
  await expectAccessible(screen);
});

test("a phone shows 13 cards for a thumb, marks the playable ones and keeps score", async ({ visit }) => {
  let latest;
  const overhear = (message) => {
    if (message.view) latest = message;
    return message;
  };
  const ada = await visit("Ada", { ...phone, prepare: (page) => rewriteMessages(page, overhear) });
  await openRoom(ada, "Hearts", "Play the computer");
  await expect(cards(ada)).toHaveCount(13);
  for (const card of await cards(ada).all()) {
    await expect(card).toBeInViewport({ ratio: 1 });
    const { width, height } = await card.boundingBox();
    expect(Math.min(width, height)).toBeGreaterThanOrEqual(44);
  }
  await expect(passButton(ada)).toBeInViewport({ ratio: 1 });
  expect((await codes(cards(ada))).map((code) => code[1]).join("")).toMatch(/^C*D*S*H*$/);
  await expectAccessible(ada);

  await pass(ada);
  let explained = 0;
  for (let left = 13; left > 0; left--) {
    await playable(ada).first().waitFor();
    expect((await codes(playable(ada))).sort()).toEqual(latest.you.moves.flat().sort());
    if (latest.view.trick.length > 0) {
      expect(await codes(trick(ada))).toEqual(latest.view.trick.map(({ card }) => card));
    }
    const greyed = hand(ada).locator("[aria-disabled=true]");
    if (await greyed.count()) {
      await (left % 2 ? greyed.first().press("Enter") : greyed.first().click({ force: true }));
      await expect(ada.locator(".reason")).toHaveText(whyNot(latest.view, (await codes(greyed))[0]));
      await expect(ada.locator(".reason")).toBeInViewport({ ratio: 1 });
      explained++;
    }
    if (left === 9) await expectAccessible(ada);
    await playCard(ada);
  }
  await expect(button(ada, "Pass right")).toBeDisabled();
  await expect(hand(ada).getByRole("button", { pressed: true })).toHaveCount(0);
  expect(explained).toBeGreaterThan(0);
  await expect(ada.getByText("Hand 1 is over. The fewest points win.")).toBeVisible();
  await expect(sheet(ada)).toBeInViewport({ ratio: 0.99 });
  await expect(sheet(ada).locator("tbody tr")).toHaveCount(1);
  await expect(totals(ada)).toHaveText(latest.view.points.map(String));
  await expectAccessible(ada);
  await pass(ada);
  await expect(sheet(ada)).toBeHidden();
});

test("a hand is played with the keyboard alone, and its replay tells each card", async ({ visit }) => {
  const ada = await visit("Ada");
  await openRoom(ada, "Hearts", "Play the computer", oneHand);
  await cards(ada).first().focus();
  for (const key of "Space ArrowLeft Space Home ArrowRight Space End Tab".split(" "))
    await ada.keyboard.press(key);
  const held = await codes(cards(ada));
  expect(await codes(hand(ada).getByRole("button", { pressed: true }))).toEqual([held[0], held[1], held[12]]);
  await expect(button(ada, "Pass left")).toBeFocused();
  await ada.keyboard.press("Enter");
  for (let left = 12; left >= 0; left--) {
    await expect(playable(ada).and(ada.locator(":focus"))).toBeVisible();
    await ada.keyboard.press("Enter");
    await expect(cards(ada)).toHaveCount(left);
  }
  await expect(ada.locator(".commentary")).toContainText(/After hand 1, Ada has \d+/);
  await expectAccessible(ada);

  await ada.getByRole("link", { name: /replay/i }).click();
  const caption = ada.locator(".projector [role=status]");
  await button(ada, "Next move").click();
  await expect(caption).toContainText(/passes the \w+ of \w+, the \w+ of \w+ and the \w+ of \w+ to/);
  await ada.getByLabel("Position").fill("5");
  await expect(caption).toContainText("leads the two of clubs.");
  expect(await codes(trick(ada))).toEqual(["2C"]);
  await ada.getByLabel("Position").fill("8");
  await expect(caption).toContainText("takes the trick");
  await expect(trick(ada)).toHaveCount(4);
  await button(ada, "Next move").click();
  await expect(trick(ada)).toHaveCount(1);
  await expectAccessible(ada);
});
