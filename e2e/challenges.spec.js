// Challenges, from the button to the match.
import { expect, test } from "./fixtures.js";
import { banner, button, expectAccessible, link, region, winQuickMatch } from "./scenes.js";

const smallPhone = { viewport: { width: 360, height: 640 } };
const token = "the-token-of-the-teacher";

test.use({ serverEnv: { PARLOR_ADMIN_TOKEN: token } });

/** Fills in the form that is on show, and returns the room's address. */
async function challenge(page, game, clock, { rated } = {}) {
  await page.getByLabel("Game", { exact: true }).selectOption(game);
  await page.getByLabel("Clock", { exact: true }).selectOption(clock);
  if (rated) await page.getByLabel("Rated").check();
  await button(page, "Send the challenge").click();
  await expect(page).toHaveURL(/\/r\/\w{6}$/);
  return page.url();
}

test("an earlier opponent is challenged, looks at the terms, and accepts; a stranger cannot be", async ({
  visit,
}) => {
  const [ada, lin] = [await visit("Ada"), await visit("Lin", smallPhone)];
  await visit("Sam");
  await winQuickMatch(ada, lin);
  await link(lin, "History").click();
  await expect(lin.getByText("Rock Paper Scissors").first()).toBeVisible();
  await link(ada, "Parlor").click();
  await expect(link(ada, "Sam")).toBeVisible();
  await expect(button(ada, "Challenge Lin")).toBeVisible();
  await expect(button(ada, "Challenge Sam")).toBeHidden();

  await button(ada, "Challenge Lin").click();
  await expectAccessible(ada);
  await challenge(ada, "dice", "None");
  const call = lin.getByRole("complementary", { name: "Challenges" });
  await expect(call).toContainText("Ada challenges you Dice · No clock · Not rated");
  await expectAccessible(lin);
  await button(ada, "Take it back").click();
  await expect(call).toBeHidden();

  await link(ada, "Lin").click();
  await expect(ada).toHaveURL(/\/p\//);
  await button(ada, "Challenge Lin").click();
  const room = await challenge(ada, "chess", "5 min + 3 s", { rated: true });
  await lin.goto(room);
  await expect(banner(lin)).toHaveText("Ada challenges you");
  await expect(lin.getByText("Chess · 5 min + 3 s · Rated")).toBeVisible();
  await expectAccessible(lin);
  await expect(banner(ada)).toHaveText("Waiting for Lin");

  await link(ada, "Back to the lobby").click();
  await expect(ada.getByRole("listitem").filter({ hasText: "Waiting for Lin" })).toBeVisible();
  await button(lin, "Accept").click();
  await link(ada, "Lin is waiting to play Chess with you").click();
  for (const page of [ada, lin]) await expect(button(page, "Resign")).toBeVisible();
});

test("a member who is away finds the challenge in the lobby, and one refusal holds", async ({
  server,
  browse,
  request,
}) => {
  const added = await request.post(`${server.url}admin/members`, {
    headers: { Authorization: `Bearer ${token}` },
    data: { names: ["Ada", "Lin", "Sam"] },
  });
  const { members } = await added.json();
  const enter = (index) => browse(`${server.url}#auth=${members[index].key}`, undefined, smallPhone);
  const ada = await enter(0);
  await link(ada, "Find someone to challenge").click();
  await expect(ada.getByRole("button", { name: /^Challenge / })).toHaveCount(2);
  await expectAccessible(ada);
  await ada.getByLabel("Name").fill("li");
  await expect(button(ada, "Challenge Sam")).toBeHidden();
  await button(ada, "Challenge Lin").click();
  await expect(ada.getByText("Lin is away.")).toBeVisible();
  const form = ada.url();
  await challenge(ada, "hearts", "3 days");

  const lin = await enter(1);
  const waiting = region(lin, "Challenges");
  await expect(waiting).toContainText("Ada challenges you Hearts · 3 days a move · Not rated");
  await button(waiting, "Decline").click();
  await expect(waiting).toBeHidden();
  await expect(banner(ada)).toHaveText("Lin declined");
  await ada.goto(form);
  await button(ada, "Send the challenge").click();
  await expect(ada.getByText("This player has declined a challenge of yours")).toBeVisible();

  await link(lin, "Find someone to challenge").click();
  await button(lin, "Challenge Ada").click();
  await challenge(lin, "hearts", "3 days");
  await button(ada, "Accept").click();
  for (const page of [ada, lin]) await expect(page.locator(".hand")).toBeVisible();
});
