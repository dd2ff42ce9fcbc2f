import { html, shownName } from "../main.js";
import { locale, t } from "../texts.js";

/** @import {Standing} from "../protocol.js" */

/** Such as "2½". @param {number} points */
export function fraction(points) {
  const whole = Math.floor(points).toLocaleString(locale);
  const part = ["", "¼", "½", "¾"][(points % 1) * 4];
  return part && points < 1 ? part : whole + part;
}

/** An entrant whom the host has removed comes with no name. @param {{name: string}} player */
export const entrantName = (player) => (player.name ? shownName(player) : t("Removed player"));

/** @typedef {{players: Standing[], marked?: string, arena?: boolean}} Rows An arena's show no tie-break. */

/** The standings in two halves, if they have more than `most` rows. @param {Rows & {most: number}} props */
export function Columns({ players, most, ...rest }) {
  const half = Math.ceil(players.length / 2);
  return (players.length > most ? [players.slice(0, half), players.slice(half)] : [players]).map(
    (players, column) =>
      html`<${Standings} caption=${column ? t("Standings, continued") : t("Standings")} players=${players} ...${rest} />`,
  );
}

const doings = { playing: t("[standings] playing"), paused: t("[standings] paused") };

/** @param {keyof typeof doings} doing */
const mark = (doing) => html`<i class="doing doing-${doing}" role="img" aria-label=${doings[doing]}></i>`;

/** Says what the marks in an arena's table mean. */
export const MarksKey = () =>
  html`<p class="aside marks-key" aria-hidden="true">${mark("playing")} ${doings.playing} ${mark("paused")} ${doings.paused}</p>`;

/** @param {Rows & {caption: string}} props */
export function Standings({ caption, players, marked, arena }) {
  const rows = players.map(
    (player) => html`
      <tr key=${player.id} class=${player.id === marked ? "marked" : ""}>
        <td>${player.rank.toLocaleString(locale)}</td>
        <th scope="row">
          <bdi class="seat-name" translate=${false}>${entrantName(player)}${player.withdrawn && !player.removed && ` ${t("(withdrawn)")}`}</bdi>
          ${player.playing ? mark("playing") : player.paused && !player.withdrawn && mark("paused")}
        </th>
        <td><b>${fraction(player.points)}</b></td>
        ${!arena && html`<td>${fraction(player.tiebreak)}</td>`}
        <td>${[player.won, player.draw, player.lost].map((count) => count.toLocaleString(locale)).join("–")}</td>
      </tr>`,
  );
  return html`
    <table class="standings">
      <caption class="sr-only">${caption}</caption>
      <thead>
        <tr>
          <th><abbr title=${t("[standings] Rank")}>#</abbr></th>
          <th>${t("Player")}</th>
          <th><abbr title=${t("Points")}>${t("Pts")}</abbr></th>
          ${!arena && html`<th><abbr title=${t("Tie-break")}>${t("TB")}</abbr></th>`}
          <th><abbr title=${t("Won, drawn and lost")}>${t("W–D–L")}</abbr></th>
        </tr>
      </thead>
      <tbody>${rows}</tbody>
    </table>`;
}

const tiebreaks = {
  swiss: t(
    "The tie-break (TB) adds up your opponents’ points. A bye, or a win with no match, counts as your own points.",
  ),
  round_robin: t(
    "The tie-break (TB) adds up the points of those you beat, and half the points of those you drew with.",
  ),
};

const leavers = t(
  "Whoever leaves before playing half their matches has their results struck out. After that, those they have not met get a win.",
);

/** Says what the table's numbers mean. @param {{format: string, players: Standing[]}} props */
export function StandingsKey({ format, players }) {
  if (format !== "swiss" && format !== "round_robin") return null;
  const hasLeavers = format === "round_robin" && players.some((player) => player.withdrawn);
  return html`<p class="aside standings-key">${tiebreaks[format]}${hasLeavers && ` ${leavers}`}</p>`;
}
