// What the browser itself does to the page: tabs, translation, autoplay rules, large text and forced colours.
import { expect, test } from "./fixtures.js";
import {
  banner,
  button,
  giveName,
  invite,
  link,
  openRoom,
  panel,
  region,
  roll,
  rollRounds,
  startMatch,
} from "./scenes.js";

const inLights = (page) => page.getByRole("heading", { level: 1 });
const playerOf = (page) => link(page, "History").getAttribute("href");

test("two tabs opened together are one player, whichever is welcomed last", async ({ server, visit }) => {
  const held = [];
  const holdWelcome = (page) =>
    page.routeWebSocket(/\/ws$/, (socket) => {
      if (held.length > 0) return socket.connectToServer();
      socket.connectToServer().onMessage((text) => held.push(() => socket.send(text)));
    });
  const prepare = async (page) => {
    // A tab that is frozen in the background hears nothing of the others.
    await page.addInitScript(() => addEventListener("storage", (event) => event.stopImmediatePropagation()));
    await holdWelcome(page);
  };
  const slow = await visit(undefined, { prepare });
  await expect.poll(() => held.length).toBe(1);
  const quick = await slow.context().newPage();
  await quick.goto(server.url);
  await giveName(quick, "Ada");
  const player = await playerOf(quick);
  await openRoom(quick, "Dice", "Play the computer");

  held[0]();
  await expect(inLights(slow)).toContainText("Ada");
  expect(await playerOf(slow)).toBe(player);
  await quick.reload();
  await expect(roll(quick, 1)).toBeEnabled();
});

test("a new name holds in every tab, and a refused one in none", async ({ server, visit }) => {
  const [ada, lin] = [await visit("Ada"), await visit("Lin")];
  const tab = await ada.context().newPage();
  await tab.goto(server.url);
  await button(ada, "Change name").click();
  await ada.getByLabel("Your name").fill("x".repeat(25));
  await ada.keyboard.press("Enter");
  await expect(ada.getByLabel("Your name")).toHaveAccessibleDescription(/too long/);
  await expect(inLights(tab)).toContainText("Ada");

  await giveName(ada, "Grace");
  await expect(inLights(tab)).toContainText("Grace");
  await openRoom(tab, "Dice", "Play the computer");
  await link(tab, "Parlor").click();
  await expect(panel(lin, "2 online").getByRole("link")).toHaveText(["Grace"]);
});

/** Does to the page what Chrome's translator does, now and as it changes. The language is capitals. */
function translate() {
  const pass = () => {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const texts = [];
    while (walker.nextNode()) texts.push(walker.currentNode);
    for (const text of texts) {
      if (!text.data.trim() || text.parentElement.closest("[translate=no], font[style], option")) continue;
      const font = Object.assign(document.createElement("font"), { textContent: text.data.toUpperCase() });
      font.style.verticalAlign = "inherit";
      text.replaceWith(font);
    }
  };
  pass();
  new MutationObserver(pass).observe(document.body, { subtree: true, childList: true, characterData: true });
}

test("a translated page keeps up with the match and the lobby", async ({ server, browse }) => {
  const { ada, lin } = await startMatch(browse, server.url, "Dice");
  await lin.evaluate(translate);
  for (let round = 1; round <= 5; round++) {
    await expect(banner(lin)).toHaveText("PLAYER 1, IT IS YOUR TURN!!");
    await roll(ada, 1).click();
    await expect(banner(lin)).toHaveText("PLAYER 2, IT IS YOUR TURN!!");
    await lin.getByRole("button", { name: "Player 2: Roll Dice" }).click();
  }
  await expect(banner(lin)).toHaveText("GAME OVER!!");
  const words = async (page) => (await page.locator(".plates").textContent()).toUpperCase();
  expect((await words(lin)).replace(/\s*\(YOU\)/, "")).toBe((await words(ada)).replace(/\s*\(YOU\)/, ""));

  await link(lin, "Parlor").click();
  await expect(lin.locator(".in-lights")).toHaveText("Lin");
  await expect(lin.locator(".online-list h2")).toHaveText("2 ONLINE");
  await ada.close();
  await expect(lin.locator(".online-list")).toHaveText(
    /^1 ONLINEYOUFIND SOMEONE TO CHALLENGEYOU CAME BY A CODE/,
  );
});

/** Safari's rule: sound starts only during a press. Counts the notes that could be heard. */
function soundAsInSafari() {
  window.notes = 0;
  const pressing = () => ["click", "keydown"].includes(window.event?.type);
  window.AudioContext = class extends AudioContext {
    #allowed = false;
    get state() {
      return this.#allowed ? "running" : "suspended";
    }
    resume() {
      this.#allowed ||= pressing();
      return this.#allowed ? Promise.resolve() : new Promise(() => {});
    }
    createOscillator() {
      window.notes += Number(this.#allowed);
      return super.createOscillator();
    }
  };
}

test("the turn sound plays where only a press may start sound", async ({ visit, browse }) => {
  const ada = await visit("Ada", { prepare: (page) => page.addInitScript(soundAsInSafari) });
  const lin = await browse(await invite(ada, "Dice"), "Lin");
  await expect.poll(() => ada.evaluate(() => window.notes)).toBe(2);
  await rollRounds(ada, lin, 1);
  await expect.poll(() => ada.evaluate(() => window.notes)).toBe(4);
});

test("in forced colours, cards keep their edges and the open leaderboard is marked", async ({ visit }) => {
  const page = await visit(undefined, { forcedColors: "active" });
  await expect(region(page, "Dice")).toHaveCSS("border-top-style", "solid");
  await link(page, "Leaderboard").click();
  await expect(link(page, "Dice")).toHaveCSS("text-decoration-line", "underline");
  await expect(link(page, "Blackjack")).toHaveCSS("text-decoration-line", "none");
});
