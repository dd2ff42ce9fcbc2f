// Draws and takebacks: asking for one, and answering.
import { html } from "../app/html.js";
import { ask } from "../app/session.js";
import { listOf, seatNames } from "../parts/words.js";
import { t } from "../texts.js";
import { isDealtIn } from "./powers.js";
import { Prompt } from "./prompt.js";

/** @import {BoardModule} from "../board.js" */
/** @import {Game} from "../api-types.js" */
/** @import {Offer, State} from "../protocol.js" */

const buttonWords = {
  draw: { open: t("Offer a draw"), withdraw: t("Withdraw the draw offer") },
  undo: { open: t("Take back"), withdraw: t("Withdraw the takeback") },
};
/** @type {Record<Offer, Record<"yours" | "theirs", Record<string, string>>>} */
const endingWords = {
  draw: {
    yours: {
      declined: t("Your draw offer was declined."),
      withdrawn: t("Your draw offer was withdrawn."),
      lapsed: t("Your draw offer has lapsed, because play went on."),
    },
    theirs: {
      declined: t("The draw offer was declined."),
      withdrawn: t("The draw offer was withdrawn."),
      lapsed: t("The draw offer has lapsed, because play went on."),
    },
  },
  undo: {
    yours: {
      declined: t("Your takeback was declined."),
      withdrawn: t("Your takeback was withdrawn."),
      lapsed: t("Your takeback has lapsed, because play went on."),
    },
    theirs: {
      declined: t("The takeback was declined."),
      withdrawn: t("The takeback was withdrawn."),
      lapsed: t("The takeback has lapsed, because play went on."),
    },
  },
};
const kinds = /** @type {Offer[]} */ (Object.keys(buttonWords));

/** The viewer's seat, while they are still in a running match. @param {State} state */
export const seatInPlay = (state) =>
  state.phase === "playing" && state.you && !state.you.lost && isDealtIn(state, state.you.seat)
    ? state.you.seat
    : undefined;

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
          ${buttonWords[kind][yours ? "withdraw" : "open"]}
        </button>`;
    });
}

/** More names than this would not fit the sign. */
const movesNamed = 3;

/**
 * The moves that an open takeback would undo, such as "e5 and Nf3", if the board names them and they fit.
 *
 * @param {State} state
 * @param {Partial<BoardModule<any, any>>} [board]
 */
const undoneMoves = ({ view, undo_moves = 1 }, board) =>
  board?.lastMoves && undo_moves <= movesNamed && listOf(board.lastMoves(view, undo_moves));

/** What others ask for. @param {Offer} kind @param {State} state @param {Partial<BoardModule<any, any>>} [board] */
function proposal(kind, state, board) {
  const askers = (state.offers[kind] ?? []).map((seat) => seatNames(state.seats)[seat]);
  const who = { names: listOf(askers), n: askers.length };
  if (kind === "draw") return t("{names} {n, plural, one {offers} other {offer}} a draw.", who);
  const moves = undoneMoves(state, board);
  if (moves) return t("{names} {n, plural, one {asks} other {ask}} to take back {moves}.", { ...who, moves });
  return t(
    "{names} {n, plural, one {asks} other {ask}} to take back {count, plural, one {the last move} other {the last # moves}}.",
    { ...who, count: state.undo_moves ?? 1 },
  );
}

/** What the viewer has asked for. @param {Offer} kind @param {State} state @param {Partial<BoardModule<any, any>>} [board] */
function ownProposal(kind, state, board) {
  if (kind === "draw") return t("Your draw offer awaits an answer.");
  const moves = undoneMoves(state, board);
  if (moves) return t("Your takeback of {moves} awaits an answer.", { moves });
  return t(
    "Your takeback of {count, plural, one {the last move} other {the last # moves}} awaits an answer.",
    { count: state.undo_moves ?? 1 },
  );
}

/**
 * The offer that the viewer must answer, or else where the offers stand.
 *
 * @param {{state: State, board?: Partial<BoardModule<any, any>>}} props
 */
export function OfferNews({ state, board }) {
  const { offers, last_offer: last } = state;
  const seat = seatInPlay(state);
  const includesYou = (/** @type {number[] | undefined} */ list) =>
    seat !== undefined && list?.includes(seat);

  const asked = seat !== undefined && kinds.find((kind) => offers[kind] && !includesYou(offers[kind]));
  if (asked) {
    const answers = {
      [t("Accept")]: () => send(state, asked, true),
      [t("Decline")]: () => send(state, asked, false),
    };
    return html`<${Prompt} key=${asked} answers=${answers}>${proposal(asked, state, board)}<//>`;
  }

  /** @param {Offer} kind */
  const standing = (kind) => {
    if (includesYou(offers[kind])) return ownProposal(kind, state, board);
    if (offers[kind]) return proposal(kind, state, board);
    return last?.kind === kind && endingWords[kind][last.seat === seat ? "yours" : "theirs"][last.how];
  };
  return kinds.map(standing).map((words) => words && html`<p class="offer-news">${words}</p>`);
}
