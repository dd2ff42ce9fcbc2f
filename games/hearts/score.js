// The score sheet. It lies over the felt between hands, and whenever it is asked for.
import { t } from "./texts.js";
import { shooter } from "./words.js";

/** @import {Props} from "./board.js" */

const handSize = 13;

/** @param {Props & {unread: boolean}} props The last trick is `unread` while it must stay in sight. */
export function Score(props) {
  const { html, hooks, state, unread } = props;
  const due = !unread && betweenHands(state);
  const [chosen, choose] = hooks.useState(/** @type {boolean | undefined} */ (undefined));
  hooks.useLayoutEffect(() => choose(undefined), [due]);
  const open = chosen ?? due;
  const toggle = (/** @type {Event} */ event) => {
    event.preventDefault();
    choose(!open);
  };
  const content = html`
    <div class="score" role="group" aria-label=${t("Scores")} tabindex="0">
      <div>
        <p>${due && html`<b>${t("Hand {n} is over.", { n: state.view.sheet.length })} </b>`}${t("The fewest points win.")}</p>
        ${sheet(props)}
      </div>
    </div>`;
  return html`
    <details open=${open}>
      <summary onClick=${toggle}>${open ? t("Hide scores") : t("Scores")}</summary>
      ${open && content}
    </details>`;
}

/** Whether a hand has ended, and the viewer has yet to do anything in the next. @param {Props["state"]} state */
export function betweenHands({ view, seat }) {
  if (view.sheet.length === 0) return false;
  if (view.gone.length > 0) return view.gone.length === 4 * handSize;
  if (seat === undefined) return view.trick.length === 0;
  return !view.has_passed[seat] && view.hand.length === handSize;
}

/** @param {Props} props */
function sheet({ html, state: { view, names } }) {
  const moon = html`<span role="img" aria-label=${t("Shot the moon")}>☾</span>`;
  const fewest = Math.min(...view.points);
  const rows = view.sheet.map(
    (row, hand) => html`
      <tr>
        <th scope="row">${hand + 1}</th>
        ${row.map((points, seat) => html`<td>${points} ${seat === shooter(row) && moon}</td>`)}
      </tr>`,
  );
  const totals = view.points.map(
    (points) => html`<td data-best=${rows.length > 0 && points === fewest}>${points}</td>`,
  );
  return html`
    <table class="sheet">
      <caption class="sr-only">${t("Score sheet")}</caption>
      <thead>
        <tr>
          <th scope="col">${t("Hand")}</th>
          ${names.map((name) => html`<th scope="col"><bdi class="seat-name">${name}</bdi></th>`)}
        </tr>
      </thead>
      <tbody>${rows}</tbody>
      <tfoot><tr><th scope="row">${t("Total")}</th>${totals}</tr></tfoot>
    </table>`;
}
