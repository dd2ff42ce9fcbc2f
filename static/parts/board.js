import { html } from "../app/html.js";
import { useCountdown } from "../app/time.js";
import * as hooks from "../lib/hooks.js";
import { t } from "../texts.js";
import { sentence } from "./words.js";

/** @import {BoardModule, BoardProps} from "../board.js" */
/** @typedef {Omit<BoardProps<any, any>, "html" | "hooks" | "useCountdown">} Props */

/**
 * Draws a game's board. Without one, the game is played from its view and its moves. So it is if the board
 * does not load or throws, and then the error is shown.
 *
 * @param {Props & {board: Partial<BoardModule<any, any>> & {fault?: Error}}} props
 */
export function Board({ board, ...props }) {
  const [thrown] = hooks.useErrorBoundary((error) => reportError(error));
  const fault = thrown ?? board.fault;
  if (!fault && !board.default) return html`<${PlainBoard} ...${props} />`;
  // The server confines the game's styles to what is in this element, and keeps the page's out of it.
  if (!fault)
    return html`<div data-board=${props.state.game}><${board.default} html=${html} hooks=${hooks} useCountdown=${useCountdown} ...${props} /></div>`;
  // A browser may remember a failed import for as long as the page lasts.
  return html`
    <div class="panel">
      <p class="fault" role="alert">${t("This game's board cannot be shown.")} ${sentence(fault.message ?? String(fault))}</p>
      <button onClick=${() => location.reload()}>${t("Try again")}</button>
      <${PlainBoard} ...${props} />
    </div>`;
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
