import { html, shownName } from "../main.js";

/** @import {Standing} from "../protocol.js" */

const ordinals = new Intl.PluralRules("en", { type: "ordinal" });

/** @type {Record<string, string>} */
const suffixes = { one: "st", two: "nd", few: "rd", other: "th" };

/** @param {number} rank */
export const ordinal = (rank) => `${rank}${suffixes[ordinals.select(rank)]}`;

/** Such as "2½". @param {number} points */
const halves = (points) => (points % 1 ? `${Math.floor(points) || ""}½` : String(points));

/** @param {number} points */
export const pointWords = (points) => `${halves(points)} ${points > 0 && points <= 1 ? "point" : "points"}`;

/** @param {{caption: string, players: Standing[], marked?: string}} props */
export function Standings({ caption, players, marked }) {
  const rows = players.map(
    (player) => html`
      <tr key=${player.id} class=${player.id === marked ? "marked" : ""}>
        <td>${player.rank}</td>
        <th scope="row">
          <bdi class="seat-name" translate=${false}>${shownName(player)}${player.withdrawn && " (withdrawn)"}</bdi>
        </th>
        <td><b>${halves(player.points)}</b></td>
        <td>${player.won}–${player.draw}–${player.lost}</td>
      </tr>`,
  );
  return html`
    <table class="standings">
      <caption class="sr-only">${caption}</caption>
      <thead>
        <tr><th>Rank</th><th>Player</th><th>Points</th><th><abbr title="Won, drawn and lost">W–D–L</abbr></th></tr>
      </thead>
      <tbody>${rows}</tbody>
    </table>`;
}
