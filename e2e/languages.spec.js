// Every screen in other languages. The players have Greek names, so that no name is taken for English.
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect } from "./fixtures.js";
import { englishOnly, layoutFaults, madeUpCatalog, textsOnPage, wordsOf } from "./languages.js";
import { catalogOf } from "./node/texts.js";
import { root } from "./programs.js";
import { everyGame } from "./room-faults.js";
import { button, expectAccessible, link, openRoom } from "./scenes.js";
import { test as base } from "./tables.js";

const madeUp = "ar-XB";
const viewport = { width: 360, height: 640 };

const test = base.extend({
  server: async ({ serve, scratch }, use) => {
    await mkdir(join(scratch, "page/lang"), { recursive: true });
    await writeFile(join(scratch, `page/lang/${madeUp}.json`), JSON.stringify(madeUpCatalog()));
    await use(await serve("--rate", "0", "--page", join(scratch, "page")));
  },

  /** phone(language) opens the lobby. What its `check(screen)` finds fails the test at the end. */
  phone: async ({ visit }, use) => {
    const faults = new Map();
    await use(async (language) => {
      const page = await visit(undefined, { viewport, locale: language });
      await expect(page.locator("html")).toHaveAttribute("lang", language);
      const catalog = language === madeUp ? madeUpCatalog() : catalogOf("static", language);
      const english = language === madeUp ? undefined : englishOnly(language);
      const isEnglish = (text) => wordsOf(text).some((word) => english?.has(word) ?? true);
      const check = async (screen) => {
        const [texts, cut] = await Promise.all([page.evaluate(textsOnPage), page.evaluate(layoutFaults)]);
        for (const fault of [...texts.filter(isEnglish).map((text) => `English: ${text}`), ...cut])
          if (!faults.has(fault)) faults.set(fault, `${language}, ${screen}: ${fault}`);
      };
      const see = async (screen, sign) => {
        await expect(page.locator(sign).first(), screen).toBeVisible();
        await expect(page.locator(".loading")).toHaveCount(0);
        await check(screen);
      };
      const press = (text) => {
        expect(Object.hasOwn(catalog, text), `"${text}" is in the catalogue`).toBe(true);
        return button(page, catalog[text]).or(link(page, catalog[text])).first().click();
      };
      const giveName = async (name) => {
        await page.locator("#name").fill(name);
        await page.locator("#name").press("Enter");
        await expect(page.locator("#name")).toBeHidden();
      };
      return { page, catalog, check, see, press, giveName };
    });
    expect([...faults.values()]).toEqual([]);
  },
});

/** What a player presses in each game: the first of these that can be pressed. Any other game takes its first button. */
const taps = {
  blackjack: () => [".stay"],
  chess: (turn) => [`[data-square=${"f2 f3 e7 e5 g2 g4 d8 h4".split(" ")[turn]}]`],
  clues: () => [".clue-form button", ".words button"],
  hearts: () => [".prompt .primary", ".hand button:not([aria-pressed=true], [aria-disabled=true])"],
  poker: () => [".acts button:nth-child(2)"],
  reversi: (turn) => [`[data-meaning=${"e6 f4 e3 f6 g5 d6 e7 f5 c5".split(" ")[turn]}][data-legal=true]`],
  rps: (_, seat) => [`button[data-chosen]:nth-of-type(${seat + 1})`],
};
const choices = {
  hearts: { to: 1 },
  clues: { language: "de" },
  quiz: { questions: "Ποιος?\tΑυτός\tΕκείνος", seconds: 120 },
};

/** The move of a seat that has no phone. In Clues each team passes once, and the next guess is the trap. */
function otherMove({ game, view, you }, key) {
  if (game !== "clues") return you.moves[0];
  const pass = view.given.length <= 2 && you.moves.find(({ pass }) => pass);
  return pass || you.moves.find(({ guess }) => (key[guess] === "trap") === view.given.length > 2);
}

/** Makes the next move, or a part of it, for a seat that has a phone. */
async function tap(page, selectors, turn) {
  const board = page.locator("[data-board]");
  await expect(board.locator(selectors.map((one) => `${one}:enabled`).join()).first()).toBeVisible();
  await board.evaluate(
    (board, { selectors, clue }) => {
      const field = board.querySelector("[name=clue]");
      if (field) field.value = clue;
      const buttons = selectors.map((one) => board.querySelector(`${one}:enabled`));
      buttons.find(Boolean).click();
    },
    { selectors, clue: "λεξη".padEnd(5 + turn, "ς") },
  );
}

/** Keeps the last state that a page was sent. */
function follow(phone) {
  phone.page.on("websocket", (socket) =>
    socket.on("framereceived", ({ payload }) => {
      const message = JSON.parse(payload);
      if (message.type === "state") phone.state = message;
    }),
  );
}

/** Two phones play a game to its end, and are checked at every step. Any other seats are played over the protocol. */
async function play({ server, client, seat }, phones, { game, options, seats }) {
  const maker = client("Μάρω");
  const settings = { game, seats, options: { ...options, ...choices[game] }, clock: 600 };
  await maker.send({ type: "create", sit: false, ...settings });
  await expect.poll(() => maker.state).toBeDefined();
  const { room } = maker.state;
  maker.close();
  for (const { page, see } of phones) {
    await page.goto(`${server.url}r/${room}`);
    await see(`${game}, before`, ".plate:not(.free)");
  }
  const players = [...phones, ...(await seat(room, ...["Νίκη", "Ίων"].slice(0, seats - 2)))];
  for (const { see } of phones) await see(`${game}, at the start`, "[data-board] > *");

  const [first] = phones;
  await first.press("How to play");
  await first.see(`${game}, the rules`, "dialog[open]");
  await first.press("Close");
  // A continuous table then stops after this match.
  if (game === "poker") await first.press("Sit out");

  const inStep = () => players.every(({ state }) => state.seq === first.state.seq);
  const soon = { intervals: [5] };
  let turn = 0;
  while (first.state.phase !== "finished") {
    await expect.poll(inStep, soon).toBe(true);
    const { seq, turn: movers } = first.state;
    const mover = players.find(({ state }) => movers?.includes(state.you.seat));
    if (!mover) {
      await Promise.all(phones.map(({ check }) => check(`${game}, in a wait`)));
      await expect.poll(() => first.state.seq).toBeGreaterThan(seq);
      continue;
    }
    const { you } = mover.state;
    if (mover.page) {
      const presses = game === "chess" ? 2 : game === "hearts" && mover.state.view.pass ? 4 : 1;
      for (let press = 0; press < presses; press++, turn++)
        await tap(mover.page, taps[game]?.(turn, you.seat) ?? ["button"], turn);
    } else await mover.send({ type: "move", n: you.n, move: otherMove(mover.state, first.state.view.key) });
    await expect.poll(() => first.state.seq, soon).toBeGreaterThan(seq);
    // A long match says the same again and again.
    if (mover.page && (turn < 14 || turn % 5 === 0))
      await Promise.all(phones.map(({ check }) => check(`${game}, during`)));
  }
  for (const { see } of phones) await see(`${game}, after`, ".now a[href^='m/']");
  await first.press("Replay");
  await first.see(`${game}, the replay`, ".projector");
  await first.page.keyboard.press("End");
  await first.check(`${game}, the end of the replay`);
}

for (const [title, languages] of [
  ["a German phone and a Spanish one play each game, and neither sees English", ["de", "es"]],
  ["each game fits a phone in a longer language that runs right to left", [madeUp, madeUp]],
]) {
  test(title, async ({ server, client, seat, phone }) => {
    test.slow();
    const phones = await Promise.all(languages.map((language) => phone(language)));
    for (const [index, one] of phones.entries()) {
      follow(one);
      await one.giveName(["Άννα", "Λίνος"][index]);
      await one.see("the lobby", ".ticket");
    }
    for (const game of await everyGame(server)) await play({ server, client, seat }, phones, game);
  });
}

test("every other screen fits a phone in that language", async ({ server, client, phone }) => {
  const { page, catalog, check, see, press, giveName } = await phone(madeUp);
  await expect(page.locator("html")).toHaveAttribute("dir", "rtl");
  await see("the lobby, with no name", ".ticket");
  await page.locator("#name").fill("ω".repeat(200));
  await page.locator("#name").press("Enter");
  await see("a refused name", "#name-hint:not(:empty)");
  await giveName("Άννα");
  for (const title of await page.locator(".ticket-title button").all()) {
    await title.click();
    await check("a game's ways to play");
  }

  const rival = client("Λίνος");
  const chess = page.getByRole("region", { name: catalog.Chess });
  if ((await chess.locator("[aria-expanded=false]").count()) > 0)
    await chess.getByRole("button").first().click();
  const queued = page
    .waitForEvent("websocket")
    .then((socket) => socket.waitForEvent("framesent", ({ payload }) => payload.includes('"queue"')));
  await button(chess, catalog["Quick match"]).click();
  await see("the queue", ".interlude");
  await page.reload();
  await rival.send({ ...JSON.parse((await queued).payload), id: undefined });
  await expect.poll(() => rival.state).toBeDefined();
  await rival.send({ type: "ready" });
  await see("a quick match", ".squares");
  const leftOf = async (square) => (await page.locator(`[data-square=${square}]`).boundingBox()).x;
  const isWhite = rival.state.you.seat === 1;
  expect((await leftOf("a1")) < (await leftOf("h1")), "the board is not mirrored").toBe(isWhite);
  for (const [ply, move] of ["e2e4", "e7e5"].entries()) {
    if (ply === rival.state.you.seat) await rival.move(move);
    else {
      await expect(page.locator(".movable").first()).toBeVisible();
      await expect.poll(() => rival.state.turn).toEqual([ply]);
      for (const square of move.match(/../g)) await page.locator(`[data-square=${square}]`).click();
    }
  }
  await press("Resign");
  await see("a question", ".question");
  await press("Yes, resign");
  await see("a rated result", ".now a[href^='m/']");
  await press("Replay");
  await see("a replay", ".projector");
  await page.keyboard.press("ArrowLeft");
  await expect(page.getByRole("slider"), "the left arrow goes on").toHaveValue("1");

  await page.goto(`${server.url}l/chess`);
  await see("a leaderboard", ".archive");
  await page.goto(`${server.url}p/${rival.state.seats[rival.state.you.seat].id}`);
  await see("a player's page", ".chart");
  await page.locator(".marquee button").click();
  await see("the form for a challenge", ".small-form");
  await press("Send the challenge");
  await see("a challenge that waits", ".stage-foyer h2");
  await rival.send({ type: "quit", room: page.url().slice(-6) });
  await see("a challenge that was declined", ".now .primary");
  await press("Leave");
  await press("Find someone to challenge");
  await see("those one may challenge", ".small-form .listings li");
  const own = rival.state.seats[1 - rival.state.you.seat].id;
  await rival.send({ type: "leave" });
  await rival.send({ type: "create", game: "chess", days: 3, invite: own, rated: true });
  await see("a challenge, on any page", ".challenge-call");
  await page.goto(server.url);
  await see("a challenge, in the lobby", "#challenges");
  await page.goto(`${server.url}r/${rival.state.room}`);
  await see("a challenge, in its room", ".now .primary");
  await rival.send({ type: "leave" });
  await see("a challenge that was taken back", ".interlude");

  await page.goto(`${server.url}me`);
  await see("one's own page", ".account");
  for (const [text, sign] of [
    ["Play on another device", ".secret"],
    ["Recovery key", ".secret"],
    ["Delete my data", ".question"],
  ]) {
    await press(text);
    await see(text, sign);
  }
  for (const path of ["r/AAAAAA", "m/none", "t/AAAAAA", "nowhere"]) {
    await page.goto(server.url + path);
    await see(`a refusal at ${path}`, ".interlude");
  }

  await page.goto(`${server.url}t`);
  await see("the form for a tournament", ".tournament-form");
  await page.getByLabel(catalog["[noun] Start"], { exact: true }).selectOption("true");
  await page.getByLabel(catalog["Listed in the lobby"]).check();
  await page.getByRole("radio").nth(2).check();
  await see("the form for a Swiss with a start", "[type=datetime-local]");
  await press("Open the tournament");
  await see("a tournament's host", ".invite-code");
  const hosted = page.url();
  for (const view of ["edit", "next"]) {
    await page.goto(`${hosted}/${view}`);
    await see(`the form at ${view}`, ".tournament-form");
  }
  await page.goto(server.url);
  await see("a tournament in the lobby", ".lobby-tournaments li");
  for (const format of ["knockout", "swiss"]) {
    const { tournament } = await rival.send({ type: "organize", name: "Λέσχη", game: "rps", format });
    await page.goto(`${server.url}t/${tournament}`);
    await see(`${format}, open`, ".tournament");
    await press("[tournament] Enter");
    const others = ["Νίκη", "Ίων", "Μάρω"].map(client);
    for (const other of others) await other.send({ type: "enter", tournament });
    await see(`${format}, entered`, ".turn-banner:has-text('Άννα')");
    await rival.send({ type: "begin", tournament });
    await see(`${format}, a match`, ".plate");
    const watcher = await phone(madeUp);
    await watcher.page.goto(`${server.url}t/${tournament}`);
    await watcher.see(`${format}, under way`, ".still-playing");
    for (const other of others) await other.send({ type: "withdraw", tournament });
    await watcher.see(`${format}, over`, ".podium");
    if (format === "knockout") {
      await watcher.press("Show the bracket");
      await watcher.see("the bracket", ".bracket-round");
    }
    await page.goto(`${server.url}t/${tournament}`);
    await see(`${format}, won`, ".podium");
    await watcher.page.goto(`${server.url}t/${tournament}/season`);
    await watcher.see(`${format}, its season`, ".season");
  }

  const arena = { name: "Λέσχη", game: "rps", format: "arena", minutes: 90 };
  const { tournament } = await rival.send({ type: "organize", ...arena });
  for (const other of ["Νίκη", "Ίων"].map(client)) await other.send({ type: "enter", tournament });
  await rival.send({ type: "begin", tournament });
  await page.goto(`${server.url}t/${tournament}`);
  await see("an arena, under way", ".until-end");
  await press("[tournament] Enter");
  await see("an arena, entered late", ".own-rank");
  await press("[arena] Pause");
  await see("an arena, paused", `button:has-text("${catalog["[arena] Play on"]}")`);
});

test("typed options, a crowd and a continuous table fit a phone in that language", async ({
  server,
  client,
  seat,
  phone,
}) => {
  const { page, catalog, see, press, giveName } = await phone(madeUp);
  await giveName("Άννα");
  await button(page, catalog.Quiz).click();
  await see("typed options", ".typed-lines");
  await page.locator(".typed-lines > button").click();
  await see("an empty editor", "textarea");
  await page.locator("textarea").fill("Ποιος?");
  await see("a refused line", "dialog .fault");
  await page.locator("textarea").fill("Ποιος?\tΑυτός\tΕκείνος\nΠού?\tΕδώ\tΕκεί\tΠουθενά\tΠαντού");
  await see("the lines as understood", ".lines-table");
  await press("Done");
  await page.locator(".typed-lines > button").click();
  await see("a covered secret", "dialog .button-row");
  await press("Done");
  await press("Invite a friend");
  await see("a crowd's room", ".crowd-count");
  await seat(page.url().slice(-6), "Νίκη", "Ίων");
  await press("Start with those who are here");
  await see("a crowd's match", "[data-board] > *");

  const [host, other] = ["Λίνος", "Μάρω"].map(client);
  await host.send({ type: "create", game: "poker", seats: 8 });
  await expect.poll(() => host.state).toBeDefined();
  await other.send({ type: "join", room: host.state.room });
  await host.send({ type: "begin" });
  await page.goto(`${server.url}r/${host.state.room}`);
  await see("a latecomer", ".steady:not(:empty)");
  await other.send({ type: "resign" });
  await see("between two matches", ".steady [role=timer]");
  await see("a latecomer's first match", ".acts");
  await press("Sit out");
  await press("Leave");
  await see("the question before leaving a table", ".question");
});

test("a site's colours reach the curtain, the signs, the boards and the browser's bar", async ({
  serve,
  browse,
}) => {
  const { url } = await serve("--page", join(root, "examples/page"));
  const page = await browse(url, "Ada", { viewport });
  const blue = "rgb(18, 56, 107)";
  await expect(page.locator(".valance")).toHaveCSS("background-color", blue);
  await expect(page.locator("meta[name=theme-color]")).toHaveAttribute("content", "#12386b");
  await expectAccessible(page);
  await openRoom(page, "Blackjack", "Play the computer");
  await expect(page.locator(".blackjack .table")).toHaveCSS("background-color", "rgb(33, 70, 95)");
  await expectAccessible(page);
});
