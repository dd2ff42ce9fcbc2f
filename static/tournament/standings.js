import { html, shownName } from "../main.js";

/** @import {Standing} from "../protocol.js" */

const ordinals = new Intl.PluralRules("en", { type: "ordinal" });

/** @type {Record<string, string>} */
const suffixes = { one: "st", two: "nd", few: "rd", other: "th" };

/** @param {number} rank */
export const ordinal = (rank) => `${rank}${suffixes[ordinals.select(rank)]}`;

/** Such as "2½". @param {number} points */
const fraction = (points) =>
  points % 1 ? `${Math.floor(points) || ""}${"¼½¾"[(points % 1) * 4 - 1]}` : String(points);

/** An entrant whom the host has removed comes with no name. @param {{name: string}} player */
export const entrantName = (player) => (player.name ? shownName(player) : "Removed player");

/** @param {number} points */
export const pointWords = (points) => `${fraction(points)} ${points > 0 && points <= 1 ? "point" : "points"}`;

/** @param {{caption: string, players: Standing[], marked?: string}} props */
export function Standings({ caption, players, marked }) {
  const rows = players.map(
    (player) => html`
      <tr key=${player.id} class=${player.id === marked ? "marked" : ""}>
        <td>${player.rank}</td>
        <th scope="row">
          <bdi class="seat-name" translate=${false}>${entrantName(player)}${player.withdrawn && !player.removed && " (withdrawn)"}</bdi>
        </th>
        <td><b>${fraction(player.points)}</b></td>
        <td>${fraction(player.tiebreak)}</td>
        <td>${player.won}–${player.draw}–${player.lost}</td>
      </tr>`,
  );
  return html`
    <table class="standings">
      <caption class="sr-only">${caption}</caption>
      <thead>
        <tr>
          <th><abbr title="Rank">#</abbr></th>
          <th>Player</th>
          <th><abbr title="Points">Pts</abbr></th>
          <th><abbr title="Tie-break">TB</abbr></th>
          <th><abbr title="Won, drawn and lost">W–D–L</abbr></th>
        </tr>
      </thead>
      <tbody>${rows}</tbody>
    </table>`;
}

const tiebreaks = {
  swiss:
    "The tie-break (TB) adds up your opponents’ points. A bye, or a win with no match, counts as your own points.",
  round_robin:
    "The tie-break (TB) adds up the points of those you beat, and half the points of those you drew with.",
};

const leavers =
  " Whoever leaves before playing half their matches has their results struck out. After that, those they have not met get a win.";

/** Says what the table's numbers mean. @param {{format: string, players: Standing[]}} props */
export function StandingsKey({ format, players }) {
  if (format !== "swiss" && format !== "round_robin") return null;
  const hasLeavers = format === "round_robin" && players.some((player) => player.withdrawn);
  return html`<p class="aside standings-key">${tiebreaks[format]}${hasLeavers && leavers}</p>`;
}
