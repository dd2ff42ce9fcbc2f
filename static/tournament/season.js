// The sum of a tournament and all those before it, and who played in which.
import { useState } from "../lib/hooks.js";
import { Choice, DeadEnd, getJSON, html, Loading, store, Unreachable, useLoaded, useTitle } from "../main.js";
import { locale, t } from "../texts.js";
import { entrantName, fraction } from "./standings.js";

/** @typedef {{tournament: string, name: string, at: number}} Event */
/** @typedef {{id: string, name: string, points: number, played: number, rank: number, results: (number | null)[]}} Row */
/** @typedef {{tournaments: Event[], players: Row[]}} Sums */

/** As many as a projector shows at once, in two columns. */
const partSize = 32;
/** With more tournaments than this, two columns do not fit side by side. */
const mostSideBySide = 12;

const day = new Intl.DateTimeFormat(locale, { day: "numeric", month: "short" });

/**
 * Loads the season that ends with a tournament.
 *
 * @param {string} code
 * @param {string} [version] It loads again when this changes.
 * @returns {ReturnType<typeof useLoaded<Sums>>}
 */
export const useSeason = (code, version) =>
  useLoaded(`${code} ${version}`, () => getJSON(`api/tournaments/${code}/season`));

/** @param {{id: string}} props */
export function Season({ id }) {
  const { tournament } = store;
  const isOver = tournament?.tournament === id && tournament.phase === "finished";
  const { value, error, retry } = useSeason(id, String(isOver));
  if (error?.status === 404)
    return html`<${DeadEnd} title=${t("No such tournament")}>${t("Check the code, or ask for a new link.")}<//>`;
  if (error) return html`<${Unreachable} retry=${retry} />`;
  return value ? html`<${Sheet} code=${id} ...${value} />` : html`<${Loading} />`;
}

/** @param {Sums & {code: string}} props */
function Sheet({ code, tournaments, players }) {
  useTitle(t("Season"));
  const [part, setPart] = useState(0);
  const parts = Array.from({ length: Math.ceil(players.length / partSize) }, (_, value) => ({
    value,
    label: t("Places {first, number} to {last, number}", {
      first: value * partSize + 1,
      last: Math.min(players.length, (value + 1) * partSize),
    }),
  }));
  const shown = players.slice(part * partSize, (part + 1) * partSize);
  const half = Math.ceil(shown.length / 2);
  const splits = shown.length > partSize / 2 && tournaments.length <= mostSideBySide;
  const columns = (splits ? [shown.slice(0, half), shown.slice(half)] : [shown]).map(
    (rows, column) =>
      html`<${Table} caption=${column ? t("Standings, continued") : t("Standings")} rows=${rows} tournaments=${tournaments} />`,
  );
  return html`
    <div class="tournament big">
      <div class="tournament-heading">
        <h1><bdi>${tournaments.at(-1)?.name}</bdi></h1>
        <p class="tournament-progress">
          ${t("The season after {n, plural, one {# tournament} other {# tournaments}}", { n: tournaments.length })}
        </p>
      </div>
      ${shown.length > 0 ? html`<div class="season" role="group" aria-label=${t("Season")} tabindex="0">${columns}</div>` : html`<p>${t("Nobody has played yet.")}</p>`}
      ${parts.length > 1 && html`<div class="ticket-choices"><${Choice} label=${t("Show")} choices=${parts} value=${part} pick=${setPart} /></div>`}
      <div class="button-row">
        <a class="button" href="t/${code}">${t("Back to the tournament")}</a>
        <a class="button" href="api/tournaments/${code}/season.csv" download>${t("Download the season (CSV)")}</a>
      </div>
    </div>`;
}

/** @param {{caption: string, rows: Row[], tournaments: Event[]}} props */
function Table({ caption, rows, tournaments }) {
  const absent = html`<span aria-hidden="true">–</span><span class="sr-only">${t("did not play")}</span>`;
  const lines = rows.map(
    (row) => html`
      <tr key=${row.id} class=${row.id === store.welcome?.player.id ? "marked" : ""}>
        <td>${row.rank.toLocaleString(locale)}</td>
        <th scope="row"><bdi class="seat-name" translate=${false}>${entrantName(row)}</bdi></th>
        <td><b>${fraction(row.points)}</b></td>
        <td>${row.played.toLocaleString(locale)}</td>
        ${row.results.map((points) => html`<td class="season-result">${points === null ? absent : fraction(points)}</td>`)}
      </tr>`,
  );
  const events = tournaments.map(
    ({ tournament, name, at }) =>
      html`<th class="season-result"><a href="t/${tournament}" title=${name}>${day.format(at)}</a></th>`,
  );
  return html`
    <table class="standings">
      <caption class="sr-only">${caption}</caption>
      <thead>
        <tr>
          <th><abbr title=${t("[standings] Rank")}>#</abbr></th>
          <th>${t("Player")}</th>
          <th><abbr title=${t("Points")}>${t("Pts")}</abbr></th>
          <th>${t("[tournaments] Played")}</th>
          ${events}
        </tr>
      </thead>
      <tbody>${lines}</tbody>
    </table>`;
}
