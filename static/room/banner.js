import { html } from "../app/html.js";

/** @import {BoardModule, BoardState} from "../board.js" */

const seatInWords = /\bPlayer (\d+)\b/;

/**
 * The words in lights. The protocol calls a seat "Player 1", and the page puts the name there unless the board says not to.
 *
 * @param {{words: string, state: BoardState<any, any>, board?: Partial<BoardModule<any, any>>}} props
 */
export function Banner({ words, state, board }) {
  const keepsWords = board?.numbersPlayers || !seatInWords.test(words);
  return html`<p class="turn-banner" role="status">${keepsWords ? words : board && withNames(words, state)}</p>`;
}

/** @param {string} words @param {BoardState<any, any>} state */
function withNames(words, { turn: [mover], names, seat }) {
  if (words === `Player ${mover + 1}, It is your turn!!`) {
    const name = html`<bdi>${names[mover]}</bdi>`;
    return mover === seat ? html`${name}, it is your turn!` : html`It is ${name}’s turn`;
  }
  // Every second part is a seat's number.
  return words.split(seatInWords).map((part, index) => {
    if (index % 2 === 0) return part;
    return html`<bdi>${names[Number(part) - 1] ?? `Player ${part}`}</bdi>`;
  });
}
