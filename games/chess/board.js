import { Grid } from "./grid.js";
import { written } from "./letters.js";
import { MoveForm } from "./move-form.js";
import { readMove } from "./notation.js";
import { partsOf, pieceOf, play, seatOf, squares, standsOf } from "./position.js";
import { momentOf, PremoveNote, premovesFrom, usePremove } from "./premove.js";
import { Promotion } from "./promotion.js";
import { Scoresheet, Steps } from "./scoresheet.js";
import { Side } from "./side.js";
import { conclusion, sideNames } from "./words.js";

export { howToPlay } from "./how-to-play.js";
export { describe, sayReason } from "./words.js";

/**
 * @typedef {{fen: string, san: string[], moves: string[]}} View
 * @typedef {import("../../static/board.js").BoardProps<View, string>} Props
 * @typedef {Pick<Props, "html" | "hooks">} Kit
 */

export const seatLabel = (/** @type {number} */ seat) => sideNames[seat];

/** @param {View} view @param {number} count */
export const lastMoves = ({ san }, count) => san.slice(-count).map(written);

/** @param {Props} props */
export default function Board({ html, hooks, state, move }) {
  const { view, seat, sending, you } = state;
  const kit = { html, hooks };
  const played = view.moves.length;
  const playing = state.phase === "playing" && seat !== undefined;
  const legal = (playing && you?.moves) || [];
  const stands = hooks.useMemo(() => standsOf(view.moves), [view.moves.join()]);
  const present = stands[played];
  const { ply, seek } = useLookBack(hooks, played);
  const behind = ply < played;
  const [flipped, setFlipped] = hooks.useState(false);
  const bottom = (seat ?? 0) ^ Number(flipped);

  // The player's own move shows before the server has answered, and is gone again if that is a refusal.
  // A takeback may overtake it, and leave no piece to move.
  const ownTurn = played % 2 === seat;
  const sent = sending && ownTurn && partsOf(sending).from in present.position ? sending : "";
  const latest = sent ? play(present, sent) : present;

  const premoving = playing && (!ownTurn || sent !== "");
  const premove = usePremove(hooks, state, move);
  /** What the player may choose for the piece on a square. @param {string} from */
  const movesFrom = (from) => {
    if (!premoving) return legal.filter((choice) => choice.startsWith(from));
    const piece = latest.position[from];
    return piece && seatOf(piece) === seat ? premovesFrom(latest.position, from) : [];
  };

  // A pawn's move that waits for its piece. A takeback or the end of the match calls it off.
  const [asked, setPromoting] = hooks.useState("");
  const promotes = (/** @type {string} */ choice) => movesFrom(partsOf(choice).from).includes(`${choice}q`);
  const promoting = promotes(asked) ? asked : "";
  hooks.useLayoutEffect(() => setPromoting(""), [momentOf(state).n]);

  const touch = () => {
    seek(played);
    setPromoting("");
    premove.cancel();
  };
  const attempt = (/** @type {string} */ choice) => {
    touch();
    if (promotes(choice)) setPromoting(choice);
    else if (premoving) premove.set(latest.position, choice);
    else move(choice);
  };
  const promote = (/** @type {string} */ kind) => (kind ? attempt(promoting + kind) : setPromoting(""));
  const submit = (/** @type {string} */ text) => {
    const { move: choice, problem } = readMove(text, latest.position, seat ?? 0, squares.flatMap(movesFrom));
    if (choice) attempt(choice);
    return problem;
  };
  /** @param {KeyboardEvent} event */
  const cancelByKey = (event) => {
    if (event.key === "Escape") premove.cancel();
  };
  /** @param {MouseEvent} event */
  const cancelByRightClick = (event) => {
    if (premove.waiting) event.preventDefault();
    premove.cancel();
  };

  const pending = behind ? "" : premoving ? sent : promoting;
  const stand = pending ? play(present, pending) : stands[ply];
  const checked = !pending && /[+#]$/.test(view.san[ply - 1] ?? "") ? pieceOf("k", ply % 2) : undefined;
  const side = (/** @type {number} */ of, /** @type {string} */ edge) =>
    html`<${Side} ...${kit} stand=${stand} seat=${of} edge=${edge} />`;
  // A replay has controls of its own.
  const sheet = { ...kit, san: view.san, ply, seek: state.room ? seek : undefined };
  return html`
    <div class="chess">
      <div class="table" onKeyDown=${cancelByKey}>
        <div class="cloth ${behind ? "behind" : ""}" onContextMenu=${cancelByRightClick}>
          <${Grid} ...${kit} position=${stand.position} bottom=${bottom} last=${pending || view.moves[ply - 1]}
            checked=${checked} seat=${playing && !behind && !promoting ? seat : undefined} movesFrom=${movesFrom}
            premoving=${premoving} premove=${behind ? undefined : premove.waiting?.move}
            attempt=${attempt} touch=${touch} />
          ${promoting && html`<${Promotion} ...${kit} seat=${seat} choose=${promote} />`}
        </div>
        <p class="ending" aria-live="polite">${state.phase === "finished" && !state.untouched && conclusion(state)}</p>
        ${playing && html`<${PremoveNote} ...${kit} premove=${premove} />`}
        ${side(1 - bottom, "far")}
        ${side(bottom, "near")}
        <${Scoresheet} ...${sheet} />
        <${Steps} ...${sheet} flip=${() => setFlipped(!flipped)} />
        ${playing && html`<${MoveForm} ...${kit} submit=${submit} ply=${played} />`}
      </div>
    </div>`;
}

/**
 * How many moves into the match the board is. It keeps up with the match unless someone has stepped back.
 *
 * @param {Kit["hooks"]} hooks
 * @param {number} played
 */
function useLookBack({ useState, useLayoutEffect }, played) {
  const [stop, setStop] = useState(Infinity);
  const seek = (/** @type {number} */ ply) => setStop(ply < played ? Math.max(0, ply) : Infinity);
  useLayoutEffect(() => seek(stop), [played]);
  return { ply: Math.min(stop, played), seek };
}
