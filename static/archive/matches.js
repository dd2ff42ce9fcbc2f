// The list of a player's past matches.

import { getJSON } from "../app/api.js";
import { useBookmarked } from "../app/bookmark.js";
import { fullTitle } from "../app/games.js";
import { html } from "../app/html.js";
import { useLoaded } from "../app/load.js";
import { inPath } from "../app/route.js";
import { fetchOwn } from "../app/session.js";
import { useState } from "../lib/hooks.js";
import { Loading } from "../parts/dead-end.js";
import { isRunnerUp, pointWords, rankWords } from "../parts/scores.js";
import { endingWords, isVoid, nameList, ownReason, seatNames, whoForfeited } from "../parts/words.js";
import { locale, t } from "../texts.js";

/** @import {Game, Summary} from "../api-types.js" */

const resultWords = { won: t("Won"), lost: t("Lost"), draw: t("[result] Draw") };
/** @param {number} ms */
const when = (ms) => new Date(ms).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" });
/** @param {unknown} words */
const toLobby = (words) => html`<a href="./">${words}</a>`;

/**
 * Fetches one page after another, as far as the visitor has asked on this visit or the last.
 *
 * @param {string} player
 * @param {boolean} own The player's own list has the private matches too.
 * @param {string} [sitting] Asks for the matches of one run at a continuous table. Otherwise such a run is one entry.
 */
export function useMatches(player, own, sitting = "") {
  const [wanted, setWanted] = useBookmarked(`pages${sitting}`, 1);
  const [pages, setPages] = useState(/** @type {{matches: Summary[], next?: string}[]} */ ([]));
  const next = pages.at(-1)?.next;
  const due = pages.length === 0 || (pages.length < wanted && Boolean(next));
  const { error, retry } = useLoaded(due && pages.length, async () => {
    if (!due) return;
    const query = `?${new URLSearchParams({ ...(sitting ? { sitting } : { sittings: "1" }), ...(next && { cursor: next }) })}`;
    const page = await (own
      ? fetchOwn(`api/me/matches${query}`)
      : getJSON(`api/players/${inPath(player)}/matches${query}`));
    setPages([...pages, page]);
  });
  const more = error ? retry : () => setWanted(Math.max(wanted, pages.length + 1));
  const matches = pages
    .flatMap((page) => page.matches)
    .filter(({ untouched, count = 1 }) => !untouched || count > 1);
  return { matches, loaded: pages.length > 0, loading: due && !error, more: next && more, error, retry };
}

/** @param {ReturnType<typeof useMatches> & {id: string, games: Game[], own: boolean}} props */
export function Matches({ matches, loading, more, error, id, games, own }) {
  const lines = matches.map(
    (summary) =>
      html`<${(summary.count ?? 1) > 1 ? Sitting : PastMatch} key=${summary.match} summary=${summary} id=${id} games=${games} own=${own} />`,
  );
  return html`
    <div class="panel">
      <h2>${t("Past matches")}</h2>
      ${lines.length > 0 && html`<ul class="listings">${lines}</ul>`}
      ${lines.length === 0 && !more && html`<p>${t("No finished matches yet. <link>Find a game</link>.", { link: toLobby })}</p>`}
      ${error && html`<p class="fault" role="alert">${t("The older matches could not be fetched. Please try again.")}</p>`}
      ${more && html`<button onClick=${more}>${t("Older matches")}</button>`}
      ${loading && html`<${Loading} />`}
      ${own && matches.some((match) => match.private) && html`<p class="aside">${t("Others do not see your private matches here.")}</p>`}
    </div>`;
}

/** @typedef {{summary: Summary, id: string, games: Game[], own: boolean}} Entry */

/** A run of matches at a continuous table, as one line that opens to them. @param {Entry} props */
function Sitting(props) {
  const { summary, games } = props;
  const [open, setOpen] = useBookmarked(`open/${summary.sitting}`, false);
  const toggled = (/** @type {{currentTarget: HTMLDetailsElement}} */ event) =>
    setOpen(event.currentTarget.open);
  const count = t("{n, plural, one {# match} other {# matches}}", { n: summary.count });
  const facts = [when(summary.ended), summary.private && t("private")].filter(Boolean);
  return html`
    <li>
      <details class="sitting" open=${open} onToggle=${toggled}>
        <summary><b>${fullTitle(games, summary)} · ${count}</b><span class="aside">${facts.join(" · ")}</span></summary>
        ${open && html`<${SittingMatches} ...${props} />`}
      </details>
    </li>`;
}

/** @param {Entry} props */
function SittingMatches({ summary: { sitting }, id, games, own }) {
  const { matches, loading, more, error, retry } = useMatches(id, own, sitting);
  return html`
    <ul class="listings">
      ${matches.map((summary) => html`<${PastMatch} key=${summary.match} summary=${summary} id=${id} games=${games} />`)}
    </ul>
    ${error && html`<p class="fault" role="alert">${t("The older matches could not be fetched. Please try again.")}</p>`}
    ${error ? html`<button onClick=${retry}>${t("Try again")}</button>` : more && html`<button onClick=${more}>${t("Older matches")}</button>`}
    ${loading && html`<${Loading} />`}`;
}

/** @param {Omit<Entry, "own">} props */
function PastMatch({ summary, id, games }) {
  const { seats, results } = summary;
  const seat = seats.findIndex((seat) => seat.id === id && !seat.bot);
  const result = results[seat];
  const rank = result === "lost" && rankWords(summary, seat);
  const resultTag = result === "draw" && isVoid(summary) ? t("No result") : resultWords[result];
  const game = games.find((game) => game.id === summary.game);
  const own = ownReason(summary, seat);
  const untold = summary.out.map((how, index) => (own && index === seat ? null : how));
  const facts = [
    own,
    endingWords(summary, game),
    pointWords(summary, seat),
    ...whoForfeited(seatNames(seats), { ...summary, out: untold }),
    when(summary.ended),
    summary.rated && t("rated"),
    summary.private && t("private"),
  ].filter(Boolean);
  return html`
    <li>
      <b class="result-tag ${isRunnerUp(summary, seat) ? "" : result}">${rank ? t("{rank} of {count, number}", { rank, count: results.filter(Boolean).length }) : resultTag}</b>
      <p>
        <a href="m/${summary.match}">${matchTitle(fullTitle(games, summary), summary, seat)}</a>
        <span class="aside">${facts.map((fact, index) => [index > 0 && " · ", fact])}</span>
      </p>
    </li>`;
}

/** Without teams, everyone else counts as a partner. @param {string} title @param {Summary} summary @param {number} seat */
function matchTitle(title, { seats, teams }, seat) {
  const partners = seats.filter(
    ({ empty }, other) => !empty && other !== seat && teams?.[other] === teams?.[seat],
  );
  const opponents = seats.filter((_, other) => teams?.[other] !== teams?.[seat]);
  const values = { title, partners: nameList(partners), opponents: nameList(opponents) };
  if (opponents.length === 0) return partners.length > 0 ? t("{title} with {partners}", values) : title;
  if (partners.length === 0) return t("{title} against {opponents}", values);
  return t("{title} with {partners} against {opponents}", values);
}
