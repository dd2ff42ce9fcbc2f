// A player's rating at one game, and how it came about.

import { getJSON } from "../app/api.js";
import { html } from "../app/html.js";
import { useLoaded } from "../app/load.js";
import { inPath } from "../app/route.js";
import { newcomer, shownChange, shownRating } from "../parts/rating.js";
import { locale, t } from "../texts.js";

/** @import {Game, Rating} from "../api-types.js" */
/** @typedef {Rating & {ended: number, match: string}} Point */

/** @param {number} ms */
const day = (ms) => new Date(ms).toLocaleDateString(locale, { dateStyle: "medium" });

/** @param {number} rating */
const figure = (rating) => rating.toLocaleString(locale, { useGrouping: false });

/** @param {{id: string, game: Game, rating: Rating}} props */
export function RatingHistory({ id, game, rating }) {
  const { value, error, retry } = useLoaded(id, () =>
    getJSON(`api/players/${inPath(id)}/ratings?game=${game.id}`),
  );
  /** @type {Point[]} */
  const points = value?.ratings ?? [];
  return html`
    <div class="rating-history">
      <h3>
        <a href="l/${game.id}">${game.title}</a> <b>${shownRating(rating)}</b>
        ${" "}<span class="aside">${t("{count, plural, one {after # match} other {after # matches}}", { count: rating.played })}</span>
      </h3>
      ${error && html`<p class="fault">${t("The chart could not be fetched.")} <button onClick=${retry}>${t("Try again")}</button></p>`}
      ${points.length > 0 && html`<${Chart} points=${points} /><${Figures} title=${game.title} points=${points} />`}
    </div>`;
}

/** Each match takes one step to the right, since many may fall in one evening. @param {{points: Point[]}} props */
function Chart({ points }) {
  const values = [...(points[0].played === 1 ? [newcomer] : []), ...points].map(({ rating }) =>
    Math.round(rating),
  );
  const [lowest, highest] = [Math.min(...values), Math.max(...values)];
  const [bottom, top] = [Math.floor((lowest - 1) / 50) * 50, Math.ceil((highest + 1) / 50) * 50];
  const line = values.map(
    (value, step) => `${(100 * step) / (values.length - 1 || 1)},${(100 * (top - value)) / (top - bottom)}`,
  );
  const [first, last] = [points[0], points[points.length - 1]].map(({ ended }) => day(ended));
  const words = t("From {start} on {first} to {end} on {last}. Lowest {lowest}, highest {highest}.", {
    start: figure(values[0]),
    first,
    end: figure(values[values.length - 1]),
    last,
    lowest: figure(lowest),
    highest: figure(highest),
  });
  return html`
    <div class="chart" role="img" aria-label=${words}>
      <div class="chart-scale">${[top, (top + bottom) / 2, bottom].map((mark) => html`<span>${figure(mark)}</span>`)}</div>
      <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
        <path class="rules" d="M0 0h100M0 50h100M0 100h100" />
        <path d="M${line[0]}L${line.join(" ")}" />
        <path class="dots" d=${line
          .slice(values.length > 30 ? -1 : 0)
          .map((at) => `M${at}h0`)
          .join("")} />
      </svg>
      <div class="chart-dates"><span>${first}</span><span>${last}</span></div>
    </div>`;
}

/** The chart as a table, newest first. @param {{title: string, points: Point[]}} props */
function Figures({ title, points }) {
  const rows = points.map((point, index) => {
    const before = point.played === 1 ? newcomer : points[index - 1];
    return html`
      <tr>
        <td>${point.played.toLocaleString(locale)}</td>
        <th scope="row"><a href="m/${point.match}">${day(point.ended)}</a></th>
        <td>${shownRating(point)}</td><td>${before && shownChange(before, point)}</td>
      </tr>`;
  });
  return html`
    <details>
      <summary>${t("{title} rating, match by match", { title })}</summary>
      <table class="standings">
        <thead><tr>${["#", t("Match"), t("Rating"), t("[noun] Change")].map((words) => html`<th scope="col">${words}</th>`)}</tr></thead>
        <tbody>${rows.reverse()}</tbody>
      </table>
    </details>`;
}
