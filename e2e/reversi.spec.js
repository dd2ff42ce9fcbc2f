import { expect, test } from "./fixtures.js";
import { banner, button, expectAccessible, openRoom, startMatch } from "./scenes.js";

const small = { width: 360, height: 640 };
const square = (page, name) => page.locator(`.reversi [data-meaning=${name}]`);
const legal = (page) => page.getByRole("button", { name: /legal move/ });

async function play(page, name) {
  await expect(square(page, name)).toHaveAccessibleName(`${name}, legal move`);
  await square(page, name).click();
}

test("two people play Reversi by keyboard and by touch, and a pass is said plainly", async ({
  server,
  browse,
}) => {
  const { ada, lin } = await startMatch(browse, server.url, "Reversi");
  await ada.setViewportSize(small);
  await expect(legal(ada)).toHaveCount(4);
  await expect(legal(lin)).toHaveCount(0);

  await square(ada, "c2").focus();
  for (const key of ["Enter", "ArrowRight", "ArrowDown", "Enter"]) await ada.keyboard.press(key);
  await expect(square(lin, "d3")).toHaveAccessibleName("d3, Black, last move");
  await expect(square(lin, "d4")).toHaveAccessibleName("d4, Black");
  await expect(lin.getByText("Ada plays d3 and turns over d4. Black has 4, White has 1.")).toBeAttached();
  await expect(square(ada, "d3")).toBeFocused();

  for (const [i, name] of "c3 b3 b2 f5 a3 a1 c1".split(" ").entries()) await play(i % 2 ? ada : lin, name);
  await expect(banner(ada)).toHaveText("Black must pass. White moves again");
  await expect(ada.getByText("Ada has no move and must pass.")).toBeAttached();
  await expect(ada.getByRole("grid")).toBeInViewport({ ratio: 0.99 });
  await expectAccessible(ada);
  await play(lin, "e3");
  await expect(banner(ada)).toHaveText("Black to move");

  await ada.setViewportSize({ width: 740, height: 360 });
  await expect(ada.locator(".reversi")).toBeInViewport({ ratio: 0.99 });
  await button(ada, "How to play").click();
  await expect(ada.getByRole("dialog")).toContainText("You cannot choose to pass.");
});

test("the computer answers in Reversi at the level that was chosen", async ({ visit }) => {
  const ada = await visit("Ada", { viewport: small });
  await openRoom(ada, "Reversi", "Play the computer", { Computer: "Level 2" });
  await expect(ada.getByText("level 2")).toBeAttached();
  await play(ada, "d3");
  await expect(ada.getByRole("button", { name: /^(c3|e3|c5), White, last move$/ })).toBeVisible();
  await expect(legal(ada).first()).toBeVisible();
});
