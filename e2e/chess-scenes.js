// Chess as the game that has banks, offers and a rematch with the seats changed.
import { expect } from "@playwright/test";

export const listedMoves = (page) => page.getByRole("list", { name: "Moves" }).getByRole("button");

/** Types a move, and waits until the server has taken it. */
export async function playMove(page, text) {
  const before = await listedMoves(page).count();
  await page.getByLabel("Type a move").fill(text);
  await page.getByLabel("Type a move").press("Enter");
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
