import { t } from "./texts.js";
import { countOf, nameOf, seatLabel } from "./words.js";

/**
 * @typedef {{board: (number | null)[], last: number, passed: boolean}} View
 * @typedef {import("../../static/board.js").BoardProps<View, number>} Props
 */

export { describe, howToPlay, seatLabel } from "./words.js";

const eight = [0, 1, 2, 3, 4, 5, 6, 7];

/** @type {Record<string, [right: number, down: number]>} */
const keys = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  Home: [-7, 0],
  End: [7, 0],
};

/** @param {number} line */
const onBoard = (line) => Math.min(Math.max(line, 0), 7);

/** @param {Props} props */
export default function Board(props) {
  const { html } = props;
  return html`
    <div class="reversi">
      <div class="table">${tally(props, 0)}<${Grid} ...${props} />${tally(props, 1)}</div>
    </div>`;
}

/** @param {Props} props @param {number} seat */
function tally({ html, state }, seat) {
  const note = state.view.passed && state.turn.includes(1 - seat) ? t("must pass") : "";
  const side = seat === state.seat ? t("{side} (you)", { side: seatLabel(seat) }) : seatLabel(seat);
  return html`
    <p class="tally" data-seat=${seat} data-turn=${state.turn.includes(seat)}>
      <b class="disc" data-seat=${seat}>${countOf(state.view, seat)}</b>
      <span>${side} <strong>${note}</strong></span>
    </p>`;
}

/** The grid is one stop for the Tab key, and every square takes the focus, so that a screen reader can read the position. @param {Props} props */
function Grid({ html, hooks, state, move }) {
  const { board, last } = state.view;
  const [cursor, setCursor] = hooks.useState(19);

  /** @param {KeyboardEvent & {currentTarget: HTMLElement}} event */
  const steer = (event) => {
    if (!(event.key in keys) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    const [right, down] = keys[event.key];
    const next = onBoard(Math.floor(cursor / 8) + down) * 8 + onBoard((cursor % 8) + right);
    event.currentTarget.querySelectorAll("button")[next].focus();
  };

  /** @param {number} square */
  const cell = (square) => {
    const name = nameOf(square);
    const owner = square === state.sending ? state.seat : board[square];
    const taken = typeof owner === "number";
    const legal = !!state.you?.moves.includes(square);
    const words = [
      name,
      taken && seatLabel(owner),
      legal && t("legal move"),
      square === last && t("last move"),
    ];
    return html`
      <div role="gridcell">
        <button type="button" data-meaning=${name} data-legal=${legal} data-last=${square === last}
          data-row=${square % 8 === 0 ? name[1] : undefined} data-column=${square < 8 ? name[0] : undefined}
          aria-label=${words.filter(Boolean).join(", ")} aria-disabled=${!legal} tabindex=${square === cursor ? 0 : -1}
          onFocus=${() => setCursor(square)} onClick=${() => legal && move(square)}>
          ${taken && html`<i class="disc" data-seat=${owner} />`}
        </button>
      </div>`;
  };

  // The mouse leaves the focus where it is, so that the arrow keys go on stepping through a replay.
  const keepFocus = (/** @type {MouseEvent} */ event) => event.preventDefault();
  return html`
    <div class="squares" role="grid" dir="ltr" aria-label=${t("Reversi board")}
      onKeyDown=${steer} onMouseDown=${keepFocus}>
      ${eight.map((row) => html`<div role="row">${eight.map((column) => cell(row * 8 + column))}</div>`)}
    </div>`;
}
