// The tournament's form, and the season that "Next week's" makes.
import { readFile } from "node:fs/promises";
import { test } from "./entrants.js";
import { expect } from "./fixtures.js";
import { button, expectAccessible, link } from "./scenes.js";

const field = (page, label) => page.getByLabel(label, { exact: true });
const format = (page, name) => page.getByRole("radio", { name: new RegExp(`^${name}`) });

/** Sends the form, and returns the tournament's code. */
async function send(page, words = "Open the tournament") {
  await button(page, words).click();
  await expect(page).toHaveURL(/\/t\/\w{6}$/);
  return page.url().slice(-6);
}

/** So many days from now, at 19:00. */
const evening = (days) => `${new Date(Date.now() + days * 86_400_000).toISOString().slice(0, 10)}T19:00`;

test("a tournament with a start is in the lobby, at each visitor's time, and can be corrected", async ({
  visit,
  enter,
  server,
  request,
}) => {
  const host = await visit("Host", { timezoneId: "Asia/Tokyo" });
  await link(host, "Tournament").click();
  await expect(host.getByRole("radio").first()).toBeChecked();
  await field(host, "Game").selectOption("hearts");
  await expect(host.getByRole("radio")).toHaveAccessibleName(/^Arena/);

  await field(host, "Name").fill("Club night");
  await field(host, "Game").selectOption("chess");
  await field(host, "Clock").selectOption("10 min + 0 s");
  await field(host, "Minutes").fill("90");
  await expect(host.getByText("It takes 1 h 30 min, and up to 20 minutes more")).toBeVisible();
  await format(host, "Swiss").check();
  await field(host, "Rounds").selectOption("5");
  await expect(host.getByText("5 rounds may take up to 1 h 45 min.")).toBeVisible();
  await field(host, "Expected players").fill("6");
  await expect(host.getByText("3 rounds may take up to 1 h 3 min.")).toBeVisible();
  await field(host, "Listed in the lobby").check();
  await field(host, "Rated").check();
  await field(host, "Start").selectOption("At a set time");
  await field(host, "Day and time").fill(evening(16));
  await button(host, "Open the tournament").click();
  await expect(host.locator("input:invalid")).toHaveAccessibleName("Day and time");
  await field(host, "Day and time").fill(evening(2));
  await expectAccessible(host);
  const code = await send(host);

  const visitor = await visit(undefined, { timezoneId: "UTC" });
  const listed = visitor.getByRole("list", { name: "Public tournaments" });
  await expect(listed).toContainText(/Club night Chess · Rated · starts .*10:00\sAM/);

  await enter(code, "Ada");
  const stored = async () => (await request.get(`${server.url}api/tournaments/${code}`)).json();
  const { seq, ...before } = await stored();
  await host.locator("a[href$='/edit']").click();
  await expect(field(host, "Rounds")).toHaveValue("5");
  await field(host, "Name").fill("Chess night");
  await send(host, "Save");
  await expect(listed).toContainText("Chess night");
  expect(await stored()).toMatchObject({ ...before, name: "Chess night" });

  await button(listed, "Open").click();
  await expect(visitor.getByRole("heading", { name: "Chess night" })).toBeVisible();
  await visitor.goto(`${visitor.url()}/edit`);
  await expect(visitor.getByText("This page is for the tournament’s host.")).toBeVisible();
});

test("next week's is like the last, and the season says who played what", async ({
  visit,
  browse,
  enter,
}) => {
  const host = await visit("Host", { viewport: { width: 1920, height: 1080 }, timezoneId: "UTC" });
  await link(host, "Tournament").click();
  await field(host, "Name").fill("Club night");
  await field(host, "Game").selectOption("rps");
  await format(host, "Knockout").check();
  await field(host, "Start").selectOption("At a set time");
  await field(host, "Day and time").fill(evening(1));
  const [ada, bo] = await enter(await send(host), "Ada", "Bo");
  const playOut = async (winner, loser) => {
    winner.play("paper");
    loser.play("rock");
    await host.getByRole("button", { name: /^Start/ }).click();
    await expect(host.locator(".podium")).toBeVisible();
  };
  const first = host.url();
  await host.goto(`${first}/next`);
  await expect(field(host, "Day and time")).toHaveValue(evening(8));
  await host.goto(first);
  await playOut(ada, bo);

  await host.locator("a[href$='/next']").click();
  await expect(field(host, "Name")).toHaveValue("Club night");
  await expect(field(host, "Game")).toHaveValue("rps");
  await expect(format(host, "Knockout")).toBeChecked();
  const second = await send(host);
  await ada.send({ type: "enter", tournament: second });
  await playOut(ada, ...(await enter(second, "Cy")));

  await host.locator("a[href$='/season']").click();
  const phone = await browse(host.url(), undefined, { viewport: { width: 360, height: 640 } });
  for (const page of [host, phone]) {
    await expect(page.getByText("The season after 2 tournaments")).toBeVisible();
    const cells = (name) => page.getByRole("row", { name }).getByRole("cell");
    await expect(cells("Ada")).toHaveText(["1", "2", "2", "1", "1"]);
    await expect(cells("Bo")).toHaveText(["2", "0", "1", "0", /did not play/]);
    await expect(cells("Cy")).toHaveText(["2", "0", "1", /did not play/, "0"]);
    await expectAccessible(page);
  }
  const saved = host.waitForEvent("download");
  await link(host, "Download the season (CSV)").click();
  expect(await readFile(await (await saved).path(), "utf8")).toContain("Ada");
});
