import { Hand } from "./hand.js";
import { Table } from "./table.js";
import { shooter } from "./words.js";

/**
 * @typedef {{seat: number, card: string}} Play
 * @typedef {{
 *   hand: string[], passed: string[], received: string[], pass: string | null, has_passed: boolean[],
 *   trick: Play[], last: Play[], gone: string[], taken: number[],
 *   sheet: number[][], points: number[], to: number,
 * }} View
 * @typedef {import("../../static/board.js").BoardProps<View, string[]>} Props
 */

export { describe } from "./words.js";

/** @param {Props} props */
export default function Board(props) {
  const { html, state } = props;
  const holdsCards = state.phase === "playing" && state.seat !== undefined;
  return html`
    <section class="hearts" aria-label="Hearts">
      <div class="layout">
        <${Table} ...${props} />
        ${holdsCards && html`<${Hand} key=${state.view.sheet.length} ...${props} />`}
        ${scoreSheet(props)}
      </div>
    </section>`;
}

/** @param {Props} props */
function scoreSheet({ html, state: { view, names } }) {
  const moon = html`<span role="img" aria-label="Shot the moon">☾</span>`;
  const rows = view.sheet.map(
    (row, hand) => html`
      <tr>
        <th scope="row">${hand + 1}</th>
        ${row.map((points, seat) => html`<td>${points} ${seat === shooter(row) && moon}</td>`)}
      </tr>`,
  );
  return html`
    <table class="sheet">
      <caption class="sr-only">Score sheet</caption>
      <thead>
        <tr>
          <th scope="col">Hand</th>
          ${names.map((name) => html`<th scope="col"><bdi class="seat-name">${name}</bdi></th>`)}
        </tr>
      </thead>
      <tbody>${rows}</tbody>
      <tfoot>
        <tr><th scope="row">Total</th>${view.points.map((points) => html`<td>${points}</td>`)}</tr>
      </tfoot>
    </table>`;
}
