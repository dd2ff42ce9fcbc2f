import { html } from "../app/html.js";
import { inSentence } from "../parts/words.js";
import { t, textsOf } from "../texts.js";

/** @import {BoardModule, BoardState} from "../board.js" */
/** @typedef {{state: BoardState<any, any>, board?: Partial<BoardModule<any, any>>}} Props */

const seatInWords = /\bPlayer (\d+)\b/;

/** The server's own banners that name no seat. */
const usualBanners = new Map([
  ["Waiting for players", t("Waiting for players")],
  ["Make your moves", t("Make your moves")],
  ["Game Over!!", t("Game Over!!")],
]);

/** The words in lights. @param {Props} props */
export const Banner = (props) => html`<p class="turn-banner" role="status">${bannerWords(props)}</p>`;

/** The protocol calls a seat "Player 1", and the page puts the name there unless the board says not to. @param {Props} props */
export function bannerWords({ state, board }) {
  const { phase, banner, seats, arranged, held, turn, names, seat } = state;
  if (state.abandon_ms !== undefined) return t("The table is waiting");
  if (state.next_ms !== undefined) return t("Starting in a moment");
  if (phase === "waiting" && !arranged) {
    const unsettled = held || seats.some((seat) => !seat || seat.choosing);
    return unsettled ? t("Waiting for players") : t("Starting in a moment");
  }
  if (!seatInWords.test(banner)) return usualBanners.get(banner) ?? textsOf(state.game)(banner);
  if (!board) return undefined;

  const number = turn[0] + 1;
  if (banner !== `Player ${number}, It is your turn!!`) return gameBanner(state, board);
  if (board.numbersPlayers) return t("Player {number}, It is your turn!!", { number });
  const name = inSentence(names[turn[0]]);
  return turn[0] === seat ? t("{name}, it is your turn!", { name }) : t("It is {name}’s turn", { name });
}

/**
 * A game's own banner that names seats. Its key in the game's texts has "{name}" for the first, then "{name2}" and so on.
 *
 * @param {Props["state"]} state
 * @param {Partial<BoardModule<any, any>>} board
 */
function gameBanner({ game, banner, names }, { numbersPlayers }) {
  // Every second part is a seat's number.
  const parts = banner.split(seatInWords);
  /** @type {Record<string, unknown>} */
  const values = {};
  let key = parts[0];
  const english = /** @type {unknown[]} */ ([parts[0]]);
  for (let index = 1; index < parts.length; index += 2) {
    const number = Number(parts[index]);
    const hole = index === 1 ? "name" : `name${(index + 1) / 2}`;
    values[hole] = inSentence((!numbersPlayers && names[number - 1]) || t("Player {number}", { number }));
    key += `{${hole}}${parts[index + 1]}`;
    english.push(values[hole], parts[index + 1]);
  }
  const own = textsOf(game);
  // A banner is no ICU message, so one that has no translation is not parsed.
  return own(key) === key ? english : own(key, values);
}
