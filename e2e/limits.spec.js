// The limits on an address, as people behind one meet them.
import { expect, test } from "./fixtures.js";
import { button, invite } from "./scenes.js";

test("someone who keeps typing wrong codes locks out only themselves", async ({ serve, browse }) => {
  const { url } = await serve("--people-per-address", "10");
  const room = await invite(await browse(url, "Ada"), "Dice");
  const kim = await browse(url, "Kim");
  const refusal = kim.getByText("you have tried too many wrong room codes");
  for (const last of "23456789ACDEFGHJKMNP") {
    await kim.getByLabel("Room code").fill(`K7QW2${last}`);
    await kim.getByLabel("Room code").press("Enter");
    await expect(kim).toHaveURL(`${url}r/K7QW2${last}`);
    await expect(kim.locator(".interlude [role=alert]")).toBeVisible();
    if (await refusal.isVisible()) break;
  }
  await expect(refusal).toBeVisible();
  await expect(button(await browse(room, "Lin"), "Resign")).toBeVisible();
});
