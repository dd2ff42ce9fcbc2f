import { podium, standings } from "./standings.js";
import { t } from "./texts.js";

/** @typedef {import("./board.js").Props} Props */

/** How many names fit in one list. Nobody is shown to the room as last. */
const namesShown = 5;

/** @param {number} n */
const pointsInWords = (n) => t("{n, plural, one {# point} other {# points}}", { n });

/** @param {Props & {seat: number}} props */
const Name = ({ html, state, seat }) =>
  html`<bdi class="seat-name" translate=${false}>${state.names[seat]}</bdi>`;

/** @param {Props & {n: number}} props */
const More = ({ html, n }) => n > 0 && html`<p class="more">${t("and {n} more", { n })}</p>`;

/** The best so far, between two questions. @param {Props} props */
export function Leaders(props) {
  const { html, state } = props;
  const scored = standings(state).filter(({ points }) => points > 0);
  const shown = scored.slice(0, namesShown);
  const level = scored.slice(namesShown).filter(({ place }) => place === shown.at(-1)?.place);
  const rows = shown.map(
    ({ seat, place, points }) => html`
      <li>
        <span class="place">${place}.</span> <${Name} ...${props} seat=${seat} />${" "}
        <b aria-hidden="true">${points}</b><span class="sr-only">${pointsInWords(points)}</span>
      </li>`,
  );
  return html`
    <div class="leaders">
      <h2>${t("Leaders")}</h2>
      ${rows.length > 0 ? html`<ol aria-label=${t("Leaders")}>${rows}</ol>` : html`<p>${t("Nobody has a point.")}</p>`}
      <${More} ...${props} n=${level.length} />
    </div>`;
}

/** @param {Props} props */
export function Podium(props) {
  const { html, state } = props;
  const places = podium(standings(state));
  const room = Math.floor((3 * namesShown) / places.length);
  const steps = places.map(
    (sharing) => html`
      <li data-rank=${sharing[0].place} style=${{ "--names": Math.min(sharing.length, room) / (4 - places.length) }}>
        <p class="step"><b>${sharing[0].place}.</b> ${pointsInWords(sharing[0].points)}</p>${" "}
        <div class="names">
          ${sharing.slice(0, room).map(({ seat }) => html`<${Name} ...${props} seat=${seat} />${" "}`)}
          <${More} ...${props} n=${sharing.length - room} />
        </div>
      </li>`,
  );
  return steps.length > 0
    ? html`<ol class="podium" aria-label=${t("Podium")}>${steps}</ol>`
    : html`<p class="question">${t("Nobody has a point.")}</p>`;
}

/** The viewer's own points and place. @param {Props} props */
export function OwnPlace({ html, state }) {
  const all = standings(state);
  const own = all.find(({ seat }) => seat === state.seat);
  return (
    own &&
    html`<span class="own">${pointsInWords(own.points)} · ${t("Place {place} of {n}", { place: own.place, n: all.length })}</span>`
  );
}
