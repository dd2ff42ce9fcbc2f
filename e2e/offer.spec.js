import { expect, test } from "./fixtures.js";
import { expectAccessible, link, panel, phone, roll, startMatch } from "./scenes.js";

test("a club's site has its own name and games, and still opens the rooms of others", async ({
  serve,
  browse,
  scratch,
}) => {
  const name = "The <b>Tuesday</b> & Thursday Games Club";
  const data = ["--data", scratch];
  const before = await serve(...data);
  const { ada, lin } = await startMatch(browse, before.url, "Dice");
  await before.kill("SIGTERM");
  await serve(
    ...data,
    "--addr",
    before.address,
    "--site-name",
    name,
    "--games",
    "chess,rps",
    "--hide-online",
  );

  for (const page of [ada, lin]) await expect(link(page, name)).toBeVisible(); // as their new welcome has told them
  await expect(ada).toHaveTitle(`Your turn! · Dice · ${name}`);
  await roll(ada, 1).click();
  await expect(roll(lin, 2)).toBeEnabled();

  const sam = await browse(before.url, "Sam", phone);
  await expect(sam.locator(".ticket h2")).toHaveText([/Chess/, /Rock/]);
  await expect(panel(sam, "3 online").getByRole("listitem")).toHaveText(["You", "and 2 more"]);
  await expectAccessible(sam);
});

test("open pages follow the owner's settings without a reload", async ({ serve, browse }) => {
  const token = "the-token-of-the-admin";
  const { url } = await serve("--admin-token", token);
  const set = async (change) => {
    const how = {
      method: "PATCH",
      headers: { Authorization: `Bearer ${token}` },
      body: JSON.stringify(change),
    };
    expect((await fetch(`${url}/admin/settings`, how)).status).toBe(200);
  };
  const { ada, lin } = await startMatch(browse, url, "Dice");
  const sam = await browse(url, "Sam", phone);
  await expect(sam.locator(".ticket h2").first()).toBeVisible();
  const board = await ada.locator("[data-board] > *").first().elementHandle();

  await set({ name: "Class <4b>", games: ["chess", "rps"] });
  await expect(sam.locator(".ticket h2")).toHaveText([/Chess/, /Rock/]);
  for (const page of [ada, lin, sam]) await expect(link(page, "Class <4b>")).toBeVisible();
  await expect(ada).toHaveTitle("Your turn! · Dice · Class <4b>");
  expect(await board.evaluate((element) => element.isConnected)).toBe(true);
  await roll(ada, 1).click();
  await expect(roll(lin, 2)).toBeEnabled();

  await set({ members_only: true });
  for (const page of [ada, sam]) await expect(page.getByRole("textbox", { name: /key/i })).toBeVisible();
});
