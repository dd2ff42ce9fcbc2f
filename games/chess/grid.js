// The 64 squares, and moving a piece on them by drag, tap or keyboard.

import { useDrag } from "./drag.js";
import { drawPiece } from "./pieces.js";
import { kindOf, offset, partsOf, reaches, seatOf, shifted, squares } from "./position.js";
import { useSlide } from "./slide.js";
import { t } from "./texts.js";
import { pieceName } from "./words.js";

/** @import {Kit} from "./board.js" */
/** @import {Position} from "./position.js" */

/** @type {Record<string, [right: number, up: number]>} */
const arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/**
 * @param {Kit & {
 *   position: Position,
 *   bottom: number,
 *   last?: string,
 *   checked?: string,
 *   seat?: number,
 *   movesFrom: (square: string) => string[],
 *   premoving: boolean,
 *   premove?: string,
 *   attempt: (move: string) => void,
 *   touch: () => void,
 * }} props `seat` is the side whose pieces may be picked up, and `checked` the king that is in check.
 *   While `premoving`, `movesFrom` gives premoves.
 */
export function Grid({ html, hooks, position, bottom, last = "", checked, seat, ...moving }) {
  const { movesFrom, premoving, premove = "", attempt, touch } = moving;
  const grid = hooks.useRef(/** @type {HTMLElement | null} */ (null));
  const buttonAt = (/** @type {string} */ square) =>
    /** @type {HTMLElement} */ (grid.current?.querySelector(`[data-square="${square}"]`));
  const [cursor, setCursor] = hooks.useState(bottom === 0 ? "e2" : "e7");
  const [picked, pick] = hooks.useState("");
  const movable = (/** @type {string} */ square) => square in position && seatOf(position[square]) === seat;
  const held = movable(picked) ? picked : "";
  hooks.useLayoutEffect(() => pick(held), [held]);

  const targetsOf = (/** @type {string} */ square) => movesFrom(square).map((move) => partsOf(move).to);

  /** Says whether that made a move. @param {string} from @param {string} square */
  const put = (from, square) => {
    if (!movable(from)) return false;
    const targets = targetsOf(from);
    const castle = castlingByRook(position, from, square);
    const to = targets.includes(castle) ? castle : square;
    if (!targets.includes(to) && (premoving || !reaches(position, from, to))) return false;
    attempt(from + to);
    return true;
  };
  const tap = (/** @type {string} */ square) => {
    touch();
    pick(put(held, square) || square === held || !movable(square) ? "" : square);
  };
  const noteDrop = useSlide(hooks, position, buttonAt);
  const drag = useDrag(hooks, {
    lift: pick,
    drop(from, to) {
      if (to === from) return;
      if (to && put(from, to) && !premoving) noteDrop(to);
      pick("");
    },
  });

  /** @param {KeyboardEvent} event */
  const steer = (event) => {
    if (event.key === "Escape") pick("");
    if (!(event.key in arrows) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    const [right, up] = arrows[event.key].map((step) => (bottom === 0 ? step : -step));
    const next = shifted(cursor, right, up);
    if (squares.includes(next)) buttonAt(next).focus();
  };

  const order = bottom === 0 ? squares : [...squares].reverse();
  const { from, to } = partsOf(last);
  const planned = partsOf(premove);
  const heldTargets = held ? targetsOf(held) : [];

  /** @param {string} square @param {number} row @param {number} column */
  const cell = (square, row, column) => {
    const piece = position[square];
    const target = heldTargets.includes(square);
    const check = piece && piece === checked;
    const moved = square === from || square === to;
    const premoved = square === planned.from || square === planned.to;
    const marks = { dark: (row + column) % 2, movable: movable(square), target, check, moved, premoved };
    const classes = Object.entries(marks).flatMap(([mark, on]) => (on ? mark : []));
    const words = [
      square,
      piece && pieceName(piece),
      check && t("in check"),
      target && (premoving ? t("possible premove") : t("legal move")),
      premoved && (square === planned.from ? t("premove from here") : t("premove to here")),
    ];
    return html`
      <div role="gridcell" key=${square}>
        <button type="button" class=${classes.join(" ")} data-square=${square} data-meaning=${square}
          data-rank=${column === 0 ? square[1] : undefined} data-file=${row === 7 ? square[0] : undefined}
          aria-label=${words.filter(Boolean).join(", ")} aria-description=${square === to ? t("moved last") : undefined}
          aria-pressed=${movable(square) ? String(square === held) : undefined}
          tabindex=${square === cursor ? 0 : -1} onFocus=${() => setCursor(square)} onClick=${() => tap(square)}>
          <i />${piece && drawPiece(html, piece)}
        </button>
      </div>`;
  };
  const rows = Array.from({ length: 8 }, (_, row) => order.slice(row * 8, row * 8 + 8));
  // The mouse leaves the focus where it is, so that the arrow keys go on stepping through the moves.
  const keepFocus = (/** @type {MouseEvent} */ event) => event.preventDefault();
  return html`
    <div class="squares ${premoving ? "premoving" : ""}" role="grid" dir="ltr" aria-label=${t("Chess board")} ref=${grid} onKeyDown=${steer} onMouseDown=${keepFocus} ...${drag}>
      ${rows.map(
        (rank, row) =>
          html`<div role="row" key=${rank[0][1]}>${rank.map((square, column) => cell(square, row, column))}</div>`,
      )}
    </div>`;
}

/**
 * Many castle by putting the king on its rook. Gives the square that the king would then go to, or "".
 *
 * @param {Position} position
 * @param {string} from
 * @param {string} to
 */
function castlingByRook(position, from, to) {
  const castles = kindOf(position[from]) === "k" && /^e([18])[ah]\1$/.test(from + to);
  return castles ? shifted(from, 2 * Math.sign(offset(from, to)[0]), 0) : "";
}
