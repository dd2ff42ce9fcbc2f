// Draws and takebacks: asking for one, and answering.
import { html } from "../app/html.js";
import { ask } from "../app/session.js";
import { listOf, seatNames } from "../parts/words.js";
import { Prompt } from "./prompt.js";

/** @import {BoardModule} from "../board.js" */
/** @import {Game} from "../api-types.js" */
/** @import {Offer, State} from "../protocol.js" */

const wordsFor = {
  draw: {
    open: "Offer a draw",
    withdraw: "Withdraw the draw offer",
    one: "offers a draw",
    several: "offer a draw",
    yours: "Your draw offer",
  },
  undo: {
    open: "Take back",
    withdraw: "Withdraw the takeback",
    one: "asks to take back",
    several: "ask to take back",
    yours: "Your takeback",
  },
};
/** @type {Record<Offer, Record<"yours" | "theirs", Record<string, string>>>} */
const endingWords = {
  draw: {
    yours: {
      declined: "Your draw offer was declined.",
      withdrawn: "Your draw offer was withdrawn.",
      lapsed: "Your draw offer has lapsed, because play went on.",
    },
    theirs: {
      declined: "The draw offer was declined.",
      withdrawn: "The draw offer was withdrawn.",
      lapsed: "The draw offer has lapsed, because play went on.",
    },
  },
  undo: {
    yours: {
      declined: "Your takeback was declined.",
      withdrawn: "Your takeback was withdrawn.",
      lapsed: "Your takeback has lapsed, because play went on.",
    },
    theirs: {
      declined: "The takeback was declined.",
      withdrawn: "The takeback was withdrawn.",
      lapsed: "The takeback has lapsed, because play went on.",
    },
  },
};
const kinds = /** @type {Offer[]} */ (Object.keys(wordsFor));

/** The viewer's seat, while they are still in a running match. @param {State} state */
export const seatInPlay = ({ phase, you }) =>
  phase === "playing" && you && !you.lost ? you.seat : undefined;

/** @param {State} state @param {Offer} kind @param {boolean} on */
const send = ({ you }, kind, on) => you && ask({ type: "offer", kind, n: you.n, on }, "wrong_phase");

/** @param {{state: State, game: Game}} props */
export function OfferButtons({ state, game }) {
  const seat = seatInPlay(state);
  if (seat === undefined) return null;
  // The computer declines every draw, and a match that counts has no takebacks.
  const hopeless = { draw: state.seats.some((one) => one?.bot), undo: state.rated || state.arranged };

  return kinds
    .filter((kind) => game.offers?.includes(kind) && !hopeless[kind])
    .map((kind) => {
      const agreed = state.offers[kind] ?? [];
      const yours = agreed.includes(seat);
      const barred = state.declined[kind]?.includes(seat) || (kind === "undo" && !state.you?.can_undo);
      const press = () => send(state, kind, !yours);
      return html`
        <button key=${kind} disabled=${!yours && (barred || agreed.length > 0)} onClick=${press}>
          ${wordsFor[kind][yours ? "withdraw" : "open"]}
        </button>`;
    });
}

/** More names than this would not fit the sign. */
const movesNamed = 3;

/**
 * The moves that an open takeback would undo, such as "e5 and Nf3" or "the last 2 moves".
 *
 * @param {State} state
 * @param {Partial<BoardModule<any, any>>} [board]
 */
function undoneMoves({ view, undo_moves = 1 }, board) {
  if (board?.lastMoves && undo_moves <= movesNamed) return listOf(board.lastMoves(view, undo_moves));
  return undo_moves === 1 ? "the last move" : `the last ${undo_moves} moves`;
}

/**
 * The offer that the viewer must answer, or else where the offers stand.
 *
 * @param {{state: State, board?: Partial<BoardModule<any, any>>}} props
 */
export function OfferNews({ state, board }) {
  const { offers, last_offer: last, seats } = state;
  const seat = seatInPlay(state);
  const includesYou = (/** @type {number[] | undefined} */ list) =>
    seat !== undefined && list?.includes(seat);

  /** @param {Offer} kind */
  const proposal = (kind) => {
    const names = (offers[kind] ?? []).map((seat) => seatNames(seats)[seat]);
    const moves = kind === "undo" && html` ${undoneMoves(state, board)}`;
    return html`${listOf(names)} ${wordsFor[kind][names.length > 1 ? "several" : "one"]}${moves}.`;
  };
  const asked = seat !== undefined && kinds.find((kind) => offers[kind] && !includesYou(offers[kind]));
  if (asked) {
    const answers = { Accept: () => send(state, asked, true), Decline: () => send(state, asked, false) };
    return html`<${Prompt} key=${asked} answers=${answers}>${proposal(asked)}<//>`;
  }

  /** @param {Offer} kind */
  const standing = (kind) => {
    const { yours } = wordsFor[kind];
    if (includesYou(offers[kind]))
      return html`${yours}${kind === "undo" && html` of ${undoneMoves(state, board)}`} awaits an answer.`;
    if (offers[kind]) return proposal(kind);
    return last?.kind === kind && endingWords[kind][last.seat === seat ? "yours" : "theirs"][last.how];
  };
  return kinds.map(standing).map((words) => words && html`<p class="offer-news">${words}</p>`);
}
