import { on, once } from "node:events";
import WebSocket from "ws";
import { startRedis } from "./deployment.js";
import { expect, test } from "./fixtures.js";
import {
  banner,
  button,
  expectAccessible,
  expectToFit,
  invite,
  openRoom,
  resign,
  rewriteMessages,
  withMotion,
} from "./scenes.js";

test.use(withMotion);

const phone = { viewport: { width: 360, height: 640 }, hasTouch: true };
const projector = { viewport: { width: 1280, height: 720 } };

const cards = (page) => page.getByRole("group", { name: "Words" }).getByRole("button");
const card = (page, word) => cards(page).filter({ has: page.getByText(word, { exact: true }) });
const marked = (page) => cards(page).filter({ hasText: /Red|Blue|Nobody|Trap/ });
const clueField = (page) => page.getByLabel("Your clue");

/** The words of each owner, as a clue-giver reads them. */
async function readKey(page) {
  await expect(marked(page)).toHaveCount(25);
  const of = (mark) => cards(page).filter({ hasText: mark }).locator("bdi").allTextContents();
  return {
    red: await of("▲ Red"),
    blue: await of("● Blue"),
    nobody: await of("– Nobody"),
    trap: await of("✕ Trap"),
  };
}

async function giveClue(page, word, count) {
  await clueField(page).fill(word);
  await page.getByLabel("How many words").selectOption(String(count));
  await button(page, "Give clue").click();
}

async function guess(page, word) {
  await card(page, word).click();
  await expect(card(page, word)).toContainText("uncovered");
}

/** Each comes in once the one before has a seat. */
async function seat(browse, people) {
  const pages = [];
  for (const [name, room, options] of people) {
    const page = await browse(room, name, options);
    await expect(page.locator(".plate", { hasText: "(you)" })).toBeVisible();
    pages.push(page);
  }
  return pages;
}

/** Ada and Lin give the clues for Red and Blue, and Sam and Kim guess. */
async function startFour(visit, browse, options) {
  const ada = await visit("Ada", options);
  const room = await invite(ada, "Clues", { Seats: "4" });
  const [lin, sam, kim] = await seat(
    browse,
    ["Lin", "Sam", "Kim"].map((name) => [name, room, options]),
  );
  await button(kim, "Keep this seat").click();
  return { ada, lin, sam, kim, room, key: await readKey(ada) };
}

/** Every word is whole, on one line of its card, in the window, and at least this large. */
async function expectLegible(page, pixels) {
  const faults = await cards(page).evaluateAll(
    (all, least) =>
      all.flatMap((card) => {
        const word = card.querySelector("bdi");
        const size = Number.parseFloat(getComputedStyle(word).fontSize);
        const [inner, outer] = [word, card].map((element) => element.getBoundingClientRect());
        const fits =
          inner.width <= outer.width && inner.height < 1.5 * size && outer.bottom + scrollY <= innerHeight;
        return fits && size >= least
          ? []
          : [`${word.textContent} at ${size} px, down to ${outer.bottom + scrollY}`];
      }),
    pixels,
  );
  expect(faults).toEqual([]);
  await expectToFit(page);
}

/** Options for a page, and the most of the key that any running match has sent it, beyond the uncovered words. */
function tapped(options) {
  const tap = { secrets: 0, views: 0 };
  const note = ({ payload }) => {
    const { phase, view } = JSON.parse(payload);
    if (phase !== "playing") return;
    tap.views++;
    tap.secrets = Math.max(
      tap.secrets,
      view.key.filter((owner, place) => owner && !view.shown[place]).length,
    );
  };
  const prepare = (page) => page.on("websocket", (socket) => socket.on("framereceived", note));
  return Object.assign(tap, { options: { ...options, prepare } });
}

test("six phones and a shared screen play across two nodes, and only the clue-givers get the key", async ({
  run,
  serve,
  browse,
}) => {
  test.slow();
  const redis = await startRedis(run);
  const nodes = [await serve("--redis", redis.url), await serve("--redis", redis.url)];
  const taps = [...Array(6).fill(phone), projector].map(tapped);
  const screen = await browse(nodes[0].url, undefined, taps[6].options);
  const { pathname } = new URL(await openRoom(screen, "Clues", "Host on this screen", { Seats: "6" }));
  const names = ["Ada", "Lin", "Sam", "Kim", "Max", "Eve"];
  const via = [1, 0, 0, 1, 1, 0].map((node) => new URL(pathname, nodes[node].url).href);
  const phones = await seat(
    browse,
    names.map((name, index) => [name, via[index], taps[index].options]),
  );
  const [ada, lin, sam, kim, max, eve] = phones;
  await button(eve, "Keep this seat").click();

  const key = await readKey(ada);
  expect(await readKey(lin)).toEqual(key);
  expect(Object.values(key).map((words) => words.length)).toEqual([9, 8, 7, 1]);
  await expect(banner(screen)).toHaveText("Red to give a clue");
  await expect(cards(screen)).toHaveCount(25);
  await expectLegible(ada, 12);
  await expectLegible(screen, 20);
  await expectAccessible(ada);

  await giveClue(ada, "voyage", 2);
  await expect(screen.getByText("voyage · 2 3 guesses left")).toBeVisible();
  await guess(sam, key.red[0]);
  await guess(max, key.red[1]);
  await expect(card(screen, key.red[1])).toContainText("▲ Red");
  await expect(card(kim, key.red[2])).toBeDisabled();
  await guess(sam, key.nobody[0]);

  await giveClue(lin, "海", 1);
  await guess(kim, key.blue[0]);
  await expect(screen.getByText("1 guess left")).toBeVisible();
  await expectLegible(eve, 12);
  for (const page of [eve, screen]) await expectAccessible(page);
  await button(eve, "Pass").click();
  await expect(screen.getByRole("list", { name: "Earlier clues" })).toContainText("海 · 1");

  await max.reload();
  await giveClue(ada, "everything", 7);
  for (const [index, word] of key.red.slice(2).entries()) await guess(index % 2 ? sam : max, word);
  await expect(screen.locator(".clues")).toContainText("All of Red’s words are found, so Red wins.");
  for (const [index, page] of phones.entries())
    await expect(page.getByText(index % 2 ? "You lost" : "You won")).toBeVisible();
  expect(await readKey(screen)).toEqual(key);
  expect(taps.map(({ secrets, views }) => views > 0 && secrets)).toEqual([25, 25, 0, 0, 0, 0, 0]);
});

test("a match is played by keyboard, a refused clue says why, and the replay has captions", async ({
  visit,
  browse,
}) => {
  const { ada, lin, sam, kim, key } = await startFour(visit, browse);
  await clueField(ada).fill(` ${key.blue[0].toUpperCase()} `);
  await ada.keyboard.press("Enter");
  await expect(ada.getByText(`“${key.blue[0]}” is still on the table`)).toBeVisible();
  await expect(clueField(ada)).toBeFocused();
  await clueField(ada).fill("two words");
  await ada.keyboard.press("Enter");
  await expect(ada.getByText("A clue is one word, with no spaces")).toBeVisible();
  await clueField(ada).fill("<b>é</b>");
  for (const press of ["Tab", "3", "Tab", "Enter"]) await ada.keyboard.press(press);
  await expect(sam.locator(".commentary")).toContainText("Ada (Red) gave the clue “<b>é</b>” for 3.");
  await expect(ada.getByText("A clue is one word, with no spaces")).toBeHidden();

  await cards(sam).first().focus();
  for (const [arrow, place] of Object.entries({ Down: 5, Right: 6, Up: 1, Left: 0 })) {
    await sam.keyboard.press(`Arrow${arrow}`);
    await expect(cards(sam).nth(place)).toBeFocused();
  }
  await card(sam, key.red[0]).press("Enter");
  await expect(card(sam, key.red[0])).toHaveAccessibleName(`${key.red[0]} Red uncovered`);
  await expect(cards(sam).and(sam.locator(":focus"))).toBeEnabled();
  await button(sam, "Pass").press("Enter");
  await button(lin, "Pass").press("Enter");
  await expect(clueField(ada)).toBeFocused();
  await button(ada, "Pass").press("Enter");
  await giveClue(lin, "risk", 1);
  await card(kim, key.trap[0]).press("Space");
  await expect(sam.getByText("You won")).toBeVisible();
  await expect(sam.locator(".match-outcome")).toContainText("win thanks to the trap");

  await sam.getByRole("link", { name: /replay/i }).click();
  await expect(cards(sam)).toHaveCount(25);
  await expect(marked(sam)).toHaveCount(0);
  for (const caption of [
    "Ada (Red) gave the clue “<b>é</b>” for 3.",
    `Sam (Red) guessed “${key.red[0]}”: Red’s word.`,
    "Sam (Red) passed.",
    "Lin (Blue) passed.",
    "Ada (Red) passed.",
    "Lin (Blue) gave the clue “risk” for 1.",
    `Kim (Blue) guessed “${key.trap[0]}”: the trap. Blue fell into the trap, so Red wins.`,
  ]) {
    await button(sam, "Next move").press("Enter");
    await expect(sam.getByText(caption)).toBeVisible();
  }
  await expectAccessible(sam);
});

test("a clue-giver can hide the key, and it stays off a shared screen", async ({ visit, browse }) => {
  const tap = tapped(projector);
  const screen = await visit(undefined, tap.options);
  const room = await openRoom(screen, "Clues", "Host on this screen", { Seats: "4" });
  const ada = await browse(room, "Ada");
  await expect(ada.locator(".plate", { hasText: "(you)" })).toBeVisible();
  const others = await seat(
    browse,
    ["Lin", "Sam", "Kim"].map((name) => [name, room]),
  );
  await button(others.at(-1), "Keep this seat").click();
  await expect(marked(ada)).toHaveCount(25);
  await expect(cards(screen)).toHaveCount(25);
  expect(tap.secrets).toBe(0);

  await button(ada, "Hide the key").click();
  await expect(marked(ada)).toHaveCount(0);
  await button(ada, "Show the key").click();
  await expect(marked(ada)).toHaveCount(25);
  await resign(ada);
  await expect(marked(screen)).toHaveCount(25);
});

test("the words of another list stay legible on a phone, in fewer columns", async ({ visit, browse }) => {
  const foreign = ["Schmetterling", "مكتبة", "図書館", "पुस्तकालय", "con mèo"];
  const prepare = (page) =>
    rewriteMessages(page, (message) => {
      message.view?.words.splice(0, foreign.length, ...foreign);
      return message;
    });
  const { sam } = await startFour(visit, browse, { viewport: { width: 360, height: 780 }, prepare });
  await expect(card(sam, "Schmetterling")).toBeVisible();
  await expectLegible(sam, 12);
});

/** Takes the next seat over a bare socket, which is far lighter than a browser. */
async function standBy(server, room, name) {
  const socket = new WebSocket(`ws://${server.address}/ws`).on("error", () => {});
  await once(socket, "open");
  const join = { type: "join", room: room.slice(-6) };
  for (const request of [{ type: "hello", name }, join, { type: "ready" }])
    socket.send(JSON.stringify(request));
  for await (const [text] of on(socket, "message")) if (JSON.parse(text).you) return;
}

test("twelve players and the longest clue fit on a shared screen, and a team plays on without a guesser", async ({
  server,
  browse,
}) => {
  const screen = await browse(server.url, undefined, projector);
  const room = await openRoom(screen, "Clues", "Host on this screen", { Seats: "12" });
  const [ada] = await seat(browse, [["Ada", room, phone]]);
  await standBy(server, room, "Lin");
  const [sam] = await seat(browse, [["Sam", room, phone]]);
  for (const name of "Kim Max Eve Noor Ravi Yuki Omar Zoe Maximiliane".split(" "))
    await standBy(server, room, name);
  const key = await readKey(ada);
  await giveClue(ada, "w".repeat(24), 9);
  await guess(sam, key.red[0]);
  await expectLegible(sam, 12);

  await resign(sam);
  await expect(card(sam, key.red[1])).toBeDisabled();
  await expect(screen.getByText("Sam resigned")).toBeVisible();
  await expect(banner(screen)).toHaveText("Red to guess");
  await expectLegible(screen, 20);
});
