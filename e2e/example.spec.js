import { join } from "node:path";
import { expect, test } from "./fixtures.js";
import { binaryOf } from "./programs.js";
import { banner, button, expectAccessible, phone, region, startMatch } from "./scenes.js";

const column = (page, n) => page.getByRole("button", { name: `Column ${n}:` });

test("the example serves Connect Four beside the built-in games", async ({ run, browse }) => {
  const binary = binaryOf("connect-four");
  const [url] = await run(binary, ["-addr", "127.0.0.1:0"]).prints(/http:\/\/127\.0\.0\.1:\d+(?=")/);

  const sam = await browse(url, "Sam", phone);
  for (const title of ["Connect Four", "Dice", "Blackjack"]) await expect(region(sam, title)).toBeVisible();
  const { ada, lin, room } = await startMatch(browse, url, "Connect Four");
  await sam.goto(room);
  await expect(column(lin, 1)).toBeDisabled();
  await expect(banner(ada)).toHaveText("Ada, it is your turn!");
  await expect(banner(lin)).toHaveText("It is Ada’s turn");

  for (const [i, n] of [1, 1, 2, 2, 3, 3, 4].entries()) await column(i % 2 ? lin : ada, n).click();
  await expect(ada.getByText("You won")).toBeVisible();
  await expect(lin.getByText("You lost")).toBeVisible();
  await expect(banner(sam)).toHaveText("Game Over!!");
  await expect(column(sam, 3)).toHaveAccessibleName("Column 3: red, yellow");
  await expect(sam.locator('.disc[data-line="true"]')).toHaveCount(4);
  await expectAccessible(sam);
  await sam.setViewportSize({ width: 740, height: 360 });
  await expect(sam.locator(".connect-four")).toBeInViewport({ ratio: 0.99 });
  await button(sam, "How to play").click();
  await expect(sam.getByRole("dialog")).toContainText("four discs in a line");
});

test("the board that parlor new writes can be played", async ({ run, scratch, browse }) => {
  const binary = binaryOf("starter");
  const flags = ["--addr", "127.0.0.1:0", "--data", join(scratch, "starter-data")];
  const [url] = await run(binary, flags).prints(/http:\/\/127\.0\.0\.1:\d+(?=")/);
  const { ada, lin, room } = await startMatch(browse, url, "My Game");
  const sam = await browse(room, "Sam", phone);

  await expect(button(lin, "Roll")).toBeDisabled();
  await expect(button(ada, "Hold")).toBeDisabled();
  await button(ada, "Roll").click();
  await expect(sam.getByRole("img", { name: /^Rolled [1-6]$/ })).toBeVisible();
  await expectAccessible(ada);
  await ada.setViewportSize({ width: 740, height: 360 });
  await expect(button(ada, "Hold")).toBeInViewport({ ratio: 0.99 });
  await button(ada, "How to play").click();
  await expect(ada.getByRole("dialog")).toContainText("Roll a 1, and you lose the pot.");
});
