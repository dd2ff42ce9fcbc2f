// Chess as the game that has banks, offers and a rematch with the seats changed.
import { expect } from "@playwright/test";

export const listedMoves = (page) => page.getByRole("list", { name: "Moves" }).getByRole("button");

export const square = (page, name) => page.locator(`[data-square=${name}]`);
export const field = (page) => page.getByLabel("Type a move");
export const expectOn = (page, words) => expect(square(page, words.slice(0, 2))).toHaveAccessibleName(words);

export async function type(page, text) {
  await field(page).fill(text);
  await field(page).press("Enter");
}

export async function centre(page, name) {
  const { x, y, width, height } = await square(page, name).boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

export async function drag(page, from, to) {
  await square(page, from).hover();
  await page.mouse.down();
  const { x, y } = to ? await centre(page, to) : { x: 2, y: 2 };
  await page.mouse.move(x, y, { steps: 3 });
  await page.mouse.up();
}

/** Types a move, and waits until the server has taken it. */
export async function playMove(page, text) {
  const before = await listedMoves(page).count();
  await type(page, text);
  await expect.poll(() => listedMoves(page).count()).toBeGreaterThan(before);
}

/** Plays moves for each page in turn, from the first. */
export async function playMoves(pages, moves) {
  const before = await listedMoves(pages[0]).count();
  for (const [index, text] of moves.split(" ").entries()) {
    await playMove(pages[index % 2], text);
    for (const page of pages) await expect(listedMoves(page)).toHaveCount(before + index + 1);
  }
}

export const bank = (page, name) => page.getByRole("timer", { name: `Time left for ${name}` });

/** What a bank shows, in seconds. */
export async function secondsIn(page, name) {
  const [minutes, seconds] = (await bank(page, name).textContent()).split(":").map(Number);
  return minutes * 60 + seconds;
}
