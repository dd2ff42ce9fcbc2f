// A premove is chosen in the opponent's turn, and sent as soon as the player's own turn comes.

import { kindOf, partsOf, play, reaches, seatOf, squares } from "./position.js";
import { t } from "./texts.js";
import { intention } from "./words.js";

/** @import {Kit, Props} from "./board.js" */
/** @import {Position} from "./position.js" */

/**
 * Where the match will stand while the opponent thinks: the player's `n`, the number of moves made, and the last of them.
 *
 * @typedef {{n: number, played: number, last?: string}} Moment
 * @typedef {Moment & {move: string, words: string}} Premove
 */

/** @param {Position} position @param {string} from */
const reachable = (position, from) => squares.filter((to) => reaches(position, from, to));

/**
 * The moves of one piece that some reply of the opponent's would allow, as far as `reaches` can tell.
 * Of a pawn's promotions, it lists the queen's.
 *
 * @param {Position} position
 * @param {string} from
 */
export function premovesFrom(position, from) {
  const piece = position[from];
  const replies = Object.keys(position)
    .filter((square) => seatOf(position[square]) !== seatOf(piece))
    .flatMap((square) => reachable(position, square).map((to) => square + to));
  const targets = replies
    .map((reply) => play({ position, taken: [] }, reply).position)
    .filter((next) => next[from] === piece)
    .flatMap((next) => reachable(next, from));
  const promotes = (/** @type {string} */ to) => kindOf(piece) === "p" && /[18]/.test(to);
  return [...new Set(targets)].map((to) => from + to + (promotes(to) ? "q" : ""));
}

/** The moment of a premove that is chosen now. A move that is on its way counts as made. @param {Props["state"]} state @returns {Moment} */
export function momentOf({ view: { moves }, you, sending }) {
  const ahead = sending ? 1 : 0;
  return { n: (you?.n ?? 0) + ahead, played: moves.length + ahead, last: sending ?? moves.at(-1) };
}

/**
 * What has become of a premove. A takeback changes `n`, and so does a move from another device.
 * "unsure" means that the player's move before the premove has been answered and is in no state yet:
 * the move was refused, or its `ok` came first.
 *
 * @param {Moment} premove
 * @param {Props["state"]} state
 * @returns {"waiting" | "unsure" | "due" | "void"}
 */
export function fateOf({ n, played, last }, { phase, view: { moves }, you, sending }) {
  if (phase !== "playing" || !you) return "void";
  if (you.n === n - 1) return sending ? "waiting" : "unsure";
  if (you.n !== n || moves.length < played || moves[played - 1] !== last) return "void";
  return moves.length === played ? "waiting" : "due";
}

/**
 * Keeps the player's premove, and sends it or drops it.
 *
 * @param {Kit["hooks"]} hooks
 * @param {Props["state"]} state
 * @param {(move: string) => void} send
 */
export function usePremove({ useState, useLayoutEffect }, state, send) {
  const [premove, setPremove] = useState(/** @type {Premove | undefined} */ (undefined));
  const [loss, setLoss] = useState(/** @type {{n: number, illegal: boolean} | undefined} */ (undefined));
  const { n } = momentOf(state);
  const fate = premove && fateOf(premove, state);
  const waiting = fate === "waiting" ? premove : undefined;

  const drop = (illegal = false) => {
    setPremove(undefined);
    setLoss({ n, illegal });
  };
  useLayoutEffect(() => {
    if (fate === "void") drop();
    if (fate !== "due" || !premove) return;
    if (!state.you?.moves.includes(premove.move)) return drop(true);
    setPremove(undefined);
    send(premove.move);
  }, [fate]);

  return {
    waiting,
    /** How the last premove was lost, until the player moves. */
    loss: loss?.n === n && state.phase === "playing" ? loss : undefined,
    /** @param {Position} position @param {string} move */
    set(position, move) {
      setPremove({ ...momentOf(state), move, words: intention(position[partsOf(move).from], move) });
      setLoss(undefined);
    },
    cancel() {
      if (waiting) drop();
      else setPremove(undefined);
    },
  };
}

/**
 * Says what the premove is, or what became of it.
 *
 * @param {Kit & {premove: ReturnType<typeof usePremove>}} props
 */
export function PremoveNote({ html, premove: { waiting, loss, cancel } }) {
  return html`
    <div class="premove-note">
      <p aria-live="polite">
        ${waiting && t("Premove: {move}", { move: waiting.words })}
        ${loss?.illegal && t("Your premove was not legal, and was dropped.")}
        ${loss?.illegal === false && html`<span class="sr-only">${t("Premove cancelled.")}</span>`}
      </p>
      ${waiting && html`<button type="button" aria-label=${t("Cancel the premove")} onClick=${cancel}>${t("Cancel")}</button>`}
    </div>`;
}
