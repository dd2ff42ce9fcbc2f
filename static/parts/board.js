import { html } from "../app/html.js";
import * as hooks from "../lib/hooks.js";

/** @import {BoardModule, BoardProps} from "../board.js" */
/** @typedef {Omit<BoardProps<any, any>, "html" | "hooks">} Props */

/**
 * Draws a game's board. Without one, or if it throws, the game is played from its view and its moves.
 *
 * @param {Props & {board: Partial<BoardModule<any, any>>}} props
 */
export function Board({ board, ...props }) {
  const [broken] = hooks.useErrorBoundary((error) => reportError(error));
  return html`<${(!broken && board.default) || PlainBoard} html=${html} hooks=${hooks} ...${props} />`;
}

/** @param {Props} props */
function PlainBoard({ state, move }) {
  const waits = state.sending !== undefined;
  const { moves = [], asides = [] } = state.you ?? {};
  const buttons = (waits ? [state.sending] : [...moves, ...asides]).map((choice) => {
    const words = typeof choice === "string" ? choice : JSON.stringify(choice);
    return html`<button key=${words} disabled=${waits} onClick=${() => move(choice)}>${words}</button>`;
  });
  return html`<div class="panel plain-board">${outline(state.view)}<div class="button-row">${buttons}</div></div>`;
}

/** Any JSON, laid out for reading. @param {unknown} value @returns {unknown} */
function outline(value) {
  if (value === null) return "–";
  if (typeof value !== "object") return String(value);
  if (Array.isArray(value)) return html`<ol>${value.map((item) => html`<li>${outline(item)}</li>`)}</ol>`;
  return html`<dl>${Object.entries(value).map(([key, item]) => html`<dt>${key}</dt><dd>${outline(item)}</dd>`)}</dl>`;
}
