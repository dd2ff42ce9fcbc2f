// Playwright drives only its own build of Firefox, so Puppeteer drives this one.
import { readFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import puppeteer from "puppeteer-core";
import { expect } from "./fixtures.js";
import { findProgram } from "./programs.js";
import { everyGame, roomFaults, sizes } from "./room-faults.js";
import { banner, invite, roll } from "./scenes.js";
import { anyDraws, stopDealing } from "./tables.js";

const test = anyDraws.extend({
  /** A page in Firefox. An uncaught error fails the test. */
  firefox: async ({ server: _outlivesThePage }, use) => {
    const executablePath = findProgram("firefox-esr", "firefox");
    const extraPrefsFirefox = { "ui.prefersReducedMotion": 1 };
    const browser = await puppeteer.launch({
      browser: "firefox",
      executablePath,
      extraPrefsFirefox,
      timeout: 90_000,
    });
    const page = await browser.newPage();
    const errors = [];
    page.on("pageerror", (error) => errors.push(error));
    await use(page);
    await browser.close();
    expect(errors).toEqual([]);
  },
});

async function press(page, selector) {
  await page.waitForSelector(selector);
  await page.waitForSelector(".press-shield", { hidden: true });
  await page.locator(selector).click();
}

test("Chromium plays Firefox", async ({ visit, firefox: lin }) => {
  const ada = await visit("Ada");
  await lin.goto(await invite(ada, "Dice"));
  await (await lin.waitForSelector("#name")).type("Lin\n");
  for (let round = 0; round < 5; round++) {
    await roll(ada, 1).click();
    await press(lin, ".board-frame button:enabled:not([aria-disabled=true])");
  }
  await expect(banner(ada)).toHaveText("Game Over!!");
  await expect
    .poll(() => lin.$eval("main", (main) => main.textContent))
    .toMatch(/Game Over!!.*You (won|lost|draw).*Fairness checked.*the salt that this browser sent/s);
});

test("in Firefox, every game has its board and the next step on the first screen", async ({
  server,
  client,
  seat,
  firefox: page,
}) => {
  test.slow();
  const axe = await readFile(fileURLToPath(import.meta.resolve("axe-core/axe.min.js")), "utf8");
  async function expectSound(when) {
    for (const size of sizes) {
      await page.setViewport(size);
      await expect
        .poll(() => page.evaluate(roomFaults), `${when}, at ${size.width}×${size.height}`)
        .toEqual([]);
    }
  }

  await page.goto(server.url);
  await (await page.waitForSelector("#name")).type(`${"W".repeat(24)}\n`);
  await page.waitForSelector("#name", { hidden: true });
  for (const settings of await everyGame(server)) {
    const { game, seats } = settings;
    const maker = client("Maker");
    await maker.send({ type: "create", sit: false, ...settings, clock: 600 });
    await expect.poll(() => maker.state).toBeDefined();
    const { room } = maker.state;
    maker.close();
    await page.goto(`${server.url}r/${room}`);
    await page.waitForSelector(".plate:not(.free)");
    const others = await seat(room, ...["Lin", "Sam", "Kim"].slice(0, seats - 1));
    await page.waitForSelector(`[data-board=${game}] > *`);
    await expectSound(`${game} in play`);
    await page.evaluate(axe);
    const found = async () =>
      (await window.axe.run({ resultTypes: ["violations"] })).violations.map(({ id }) => id);
    expect(await page.evaluate(found), `what axe finds in ${game}`).toEqual([]);

    await stopDealing(others);
    await press(page, "button::-p-text(Resign)");
    await press(page, "button::-p-text(Yes, resign)");
    // Most matches are over before all have resigned.
    await Promise.allSettled(others.map((other) => other.send({ type: "resign" })));
    await page.waitForSelector("a::-p-text(Replay)");
    await expectSound(`${game} when it is over`);
  }
});
