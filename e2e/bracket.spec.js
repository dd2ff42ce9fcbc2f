import { test } from "./entrants.js";
import { expect } from "./fixtures.js";
import { button, expectAccessible, link, region } from "./scenes.js";

for (const entered of [8, 32]) {
  test(`a bracket of ${entered} fits the screen with its draws`, async ({ visit, enter }) => {
    const host = await visit(undefined, { viewport: { width: 1280, height: 720 } });
    await link(host, "Tournament").click();
    await host.getByLabel("Name").fill("Class 7b");
    await host.getByLabel("Game").selectOption({ label: "Rock Paper Scissors" });
    await host.getByRole("radio", { name: /^Knockout/ }).check();
    await button(host, "Open the tournament").click();
    await expect(host).toHaveURL(/\/t\/\w{6}$/);
    const names = Array.from({ length: entered }, (_, index) => `Wilhelmina ${index + 1}`);
    const players = await enter(host.url().slice(-6), ...names);
    await expect(host.getByText(`${entered} players so far`)).toBeVisible();
    await button(host, "Start").click();

    // Every pairing but one is drawn until the higher seed goes on.
    for (const player of players.slice(1)) player.play("rock");
    const bracket = region(host, "Bracket");
    await expect(bracket.getByText("Higher seed goes on")).toHaveCount(entered / 2 - 1);
    for (const viewport of [
      { width: 1366, height: 768 },
      { width: 1280, height: 720 },
    ]) {
      await host.setViewportSize(viewport);
      expect(await host.locator("html").evaluate((html) => html.scrollHeight - html.clientHeight)).toBe(0);
      expect(await bracket.evaluate((chart) => chart.scrollWidth - chart.clientWidth)).toBe(0);
    }
    if (entered === 32) await bracket.getByLabel("Draws").last().click();
    await expect(link(bracket, "Replay of draw 4").last()).toBeInViewport({ ratio: 0.99 });
    if (entered === 32) await expectAccessible(host);
  });
}
