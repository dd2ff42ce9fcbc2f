import { readFile } from "node:fs/promises";
import { scan } from "./camera.js";
import { expect, test } from "./fixtures.js";
import { banner, button, choose, expectAccessible, link, phone, region } from "./scenes.js";

const plateOf = (page, name) => page.locator(".plate", { has: page.getByText(name, { exact: true }) });

async function move(page, text) {
  await expect(page).toHaveTitle(/^Your turn/);
  await page.getByLabel("Type a move").fill(text);
  await page.getByLabel("Type a move").press("Enter");
  await expect(page.getByRole("list", { name: "Moves" })).toContainText(text);
}

/** Pairs two pages at chess, and gives White's and then Black's, which are drawn by lot. */
async function pair(...pages) {
  for (const page of pages) await choose(page, "Chess", "Quick match");
  await expect(button(pages[0], "Abort")).toBeVisible();
  const first = await pages[0].locator(".plate").first().textContent();
  return first.includes("(you)") ? pages : pages.reverse();
}

test("a rated game of chess starts on a laptop and goes on on a phone, and both ratings change", async ({
  visit,
  browse,
}) => {
  const [laptop, black] = await pair(await visit("Ada"), await visit("Lin"));
  const [winner, loser] = await laptop.locator(".plate-name").allTextContents();
  for (const name of [winner, loser]) await expect(plateOf(black, name)).toContainText("1500? (provisional)");
  await move(laptop, "e4");
  await move(black, "f6");
  await expect(button(black, "Offer a draw")).toBeVisible();
  await expect(button(black, "Take back")).toBeHidden();

  await link(laptop, "History").click();
  await button(laptop, "Play on another device").click();
  const mobile = await browse(await scan(laptop), undefined, phone);
  await laptop.close();
  await button(mobile, "Resume").click();
  await move(mobile, "d4");
  await move(black, "g5");
  await move(mobile, "Qh5#");

  await expect(mobile.getByText("Your rating: 1662? (provisional) (+162)")).toBeVisible();
  await expect(black.getByText("Your rating: 1338? (provisional) (−162)")).toBeVisible();
  await expect(plateOf(mobile, loser)).toContainText("1338? (provisional) −162");
  await expectAccessible(mobile);

  await test.step("the rematch is not rated", async () => {
    for (const page of [mobile, black]) await button(page, "Rematch").click();
    await expect(banner(mobile)).not.toHaveText(/Game Over/);
    await expect(mobile.getByText(/rating|provisional/)).toHaveCount(0);
    await expect(button(mobile, "Take back")).toBeVisible();
  });

  await test.step("the player's page has a chart, in words and figures too", async () => {
    await link(mobile, "History").click();
    const ratings = region(mobile, "Ratings");
    await expect(ratings.getByRole("heading", { level: 3 })).toHaveText(
      "Chess 1662? (provisional) after 1 match",
    );
    await expect(ratings.getByRole("img")).toHaveAccessibleName(/^From 1500 on .* to 1662 on /);
    await ratings.getByText("match by match").click();
    await expect(ratings.getByRole("row")).toHaveText([/Change/, /1662.*\+162$/]);
    await expect(mobile.getByRole("listitem")).toHaveText([/^WonChess with .* rated$/]);
    await expectAccessible(mobile);
  });

  await test.step("the leaderboard is by rating or by wins, and downloads as it is shown", async () => {
    const downloaded = async () => {
      const [file] = await Promise.all([
        black.waitForEvent("download"),
        link(black, "Download as CSV").click(),
      ]);
      return readFile(await file.path(), "utf8");
    };
    await link(black, "Leaderboard").click();
    await expect(black.getByRole("row")).toHaveText([/Rating/, /^1.*1662/, /^2.*\(you\)1338/]);
    expect(await downloaded()).toContain(`1,${winner},1662,290,1`);
    await expectAccessible(black);
    await button(black, "By wins").click();
    await expect(black.getByRole("row")).toHaveText([/Won/, `1${winner}100`, `2${loser} (you)010`]);
    expect(await downloaded()).toContain(`1,${winner},1,0,0`);
    await link(black, winner).click();
    await expect(region(black, "Ratings")).toContainText("1662");
    await expect(button(black, "Delete my data")).toBeHidden();
  });
});

test("the wait says whom it is for, and a match in which one side never moved is not rated", async ({
  visit,
}) => {
  const ada = await visit("Ada", phone);
  await choose(ada, "Chess", "Quick match");
  await expect(ada.getByText("Waiting for a player near your rating of 1500")).toBeVisible();
  await expect(ada.locator(".interlude")).toContainText(
    /Within ±200, and widening.\s*0:02|Within ±600, and widening.\s*0:10/,
  );
  await button(ada, "Cancel").click();

  const [white, black] = await pair(ada, await visit("Lin"));
  await move(white, "e4");
  await button(black, "Abort").click();
  await button(black, "Yes, abort").click();
  await expect(white.getByText("The match was aborted")).toBeVisible();
  await expect(white.getByText("provisional")).toHaveCount(0);
});
