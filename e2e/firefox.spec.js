import puppeteer from "puppeteer-core";
import { expect, test } from "./fixtures.js";
import { findProgram } from "./programs.js";
import { banner, invite, roll } from "./scenes.js";

// Playwright drives only its own build of Firefox.
test("Chromium plays Firefox", async ({ visit }) => {
  const executablePath = findProgram("firefox-esr", "firefox");
  const firefox = await puppeteer.launch({ browser: "firefox", executablePath, timeout: 90_000 });
  try {
    const ada = await visit("Ada");
    const lin = await firefox.newPage();
    const errors = [];
    lin.on("pageerror", (error) => errors.push(error));
    await lin.goto(await invite(ada, "Dice"));
    await (await lin.waitForSelector("#name")).type("Lin\n");
    for (let round = 0; round < 5; round++) {
      await roll(ada, 1).click();
      await lin.waitForSelector(".press-shield", { hidden: true });
      await lin.locator(".board-frame button:enabled").click();
    }
    await expect(banner(ada)).toHaveText("Game Over!!");
    await expect
      .poll(() => lin.$eval("main", (main) => main.textContent))
      .toMatch(/Game Over!!.*You (won|lost|draw).*Fairness checked.*the salt that this browser sent/s);
    expect(errors).toEqual([]);
  } finally {
    await firefox.close();
  }
});
