import { expect, test } from "./fixtures.js";
import { binaryOf } from "./programs.js";
import { button, expectAccessible, link, phone, plate, resign } from "./scenes.js";

async function logIn(page, name) {
  await page.getByLabel("Name").fill(name);
  await page.getByLabel("Password").fill("a password");
  await page.getByLabel("Password").press("Enter");
}

test("the example site logs people in, arranges a match and records its result", async ({ run, browse }) => {
  const binary = binaryOf("site");
  const [url] = await run(binary, ["-addr", "127.0.0.1:0"]).prints(/http:\/\/127\.0\.0\.1:\d+\//);
  const lin = await browse(url);
  await logIn(lin, "Lin");
  await expect(button(lin, "Log out Lin")).toBeVisible();

  const ada = await browse(`${url}play/`, undefined, phone);
  await logIn(ada, "Ada");
  await expect(ada).toHaveURL(`${url}play/`);
  await ada.goto(url);
  await button(ada, "Challenge Lin").click();
  await expect(ada.locator(".stage-note")).toHaveText(/^Waiting for Lin\. You can close the page/);
  await expect(ada.locator(".stage > .now").getByRole("button")).toHaveCount(0);
  await expectAccessible(ada);

  await lin.reload();
  await link(lin, "go to the board").click();
  await expect(plate(lin, 1)).toContainText("White (you)");
  await resign(lin);
  await expect(ada.getByText("You won")).toBeVisible();
  await expect(link(ada, "Replay")).toBeVisible();
  await expect(ada.locator(".stage")).not.toContainText(/tournament|rematch|leave/i);

  await expect(async () => {
    await ada.goto(url);
    await expect(link(ada, "0–1")).toBeVisible({ timeout: 500 });
  }).toPass();
  await button(ada, "Log out Ada").click();
  await link(ada, "Log in").click();
  await expect(ada.getByLabel("Password")).toBeVisible();
});
