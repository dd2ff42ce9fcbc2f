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

  for (const page of [ada, lin]) await expect(link(page, name)).toBeVisible(); // the new build has reloaded them
  await expect(ada).toHaveTitle(`Your turn! · Dice · ${name}`);
  await roll(ada, 1).click();
  await expect(roll(lin, 2)).toBeEnabled();

  const sam = await browse(before.url, "Sam", phone);
  await expect(sam.locator(".ticket h2")).toHaveText([/Chess/, /Rock/]);
  await expect(panel(sam, "3 online").getByRole("listitem")).toHaveText(["You", "and 2 more"]);
  await expectAccessible(sam);
});
