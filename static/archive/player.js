import { useTitle } from "../app/attention.js";
import { useBookmarked } from "../app/bookmark.js";
import { fullTitle } from "../app/games.js";
import { pastMatches } from "../app/history.js";
import { html } from "../app/html.js";
import { getJSON, useLoaded } from "../app/load.js";
import { store } from "../app/store.js";
import { useState } from "../lib/hooks.js";
import { Loading, Unreachable } from "../parts/dead-end.js";
import { Marquee, NameInLights } from "../parts/marquee.js";
import { isRunnerUp, pointWords, rankWords } from "../parts/scores.js";
import {
  endingWords,
  forfeits,
  nameList,
  ownReason,
  seatNames,
  shownName,
  whoForfeited,
} from "../parts/words.js";

/** @import {Game, Summary} from "../protocol.js" */

const resultWords = { won: "Won", lost: "Lost", draw: "Draw" };
const when = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/**
 * A player's past matches. Your own page adds the private ones.
 *
 * @param {{id: string, games: Game[]}} props
 */
export function PlayerPage({ id, games }) {
  const { listed, loaded, loading, more, error, retry } = usePublicMatches(id);
  const own = id === store.welcome?.player.id;
  // A remembered match that is older than the pages so far may yet turn out to be public.
  const horizon = more ? (listed.at(-1)?.ended ?? 0) : 0;
  const remembered = own && loaded ? pastMatches(id) : [];
  const unlisted = remembered.filter(
    ({ match, ended }) => ended > horizon && !listed.some((other) => other.match === match),
  );
  const matches = [...listed, ...unlisted].sort((a, b) => b.ended - a.ended);

  const known = [...matches.flatMap(({ seats }) => seats), ...(store.lobby?.players ?? [])];
  const player = own && store.name ? { id, name: store.name } : known.find((player) => player.id === id);
  const name = player ? shownName(player) : "A newcomer";
  useTitle(loaded ? name : "");
  if (!loaded) return error ? html`<${Unreachable} retry=${retry} />` : html`<${Loading} />`;

  const lines = matches.map(
    (summary) =>
      html`<${PastMatch} key=${summary.match} summary=${summary} id=${id} games=${games} unlisted=${unlisted.includes(summary)} />`,
  );
  return html`
    <div class="archive">
      <${Marquee}><h1><span class="marquee-caption">Past matches of </span><${NameInLights} name=${name} /></h1><//>
      <div class="panel">
        ${lines.length > 0 && html`<ul class="listings">${lines}</ul>`}
        ${lines.length === 0 && html`<p>No finished matches yet. <a href="./">Find a game</a>.</p>`}
        ${error && html`<p class="fault" role="alert">The older matches could not be fetched. Please try again.</p>`}
        ${more && html`<button onClick=${more}>Older matches</button>`}
        ${loading && html`<${Loading} />`}
        ${own && html`<p class="aside">Only this browser lists the matches that were not public.</p>`}
      </div>
    </div>`;
}

/** @param {{summary: Summary, id: string, games: Game[], unlisted: boolean}} props */
function PastMatch({ summary, id, games, unlisted }) {
  const { seats, results, teams } = summary;
  const seat = seats.findIndex((seat) => seat.id === id);
  const result = results[seat];
  const rank = result === "lost" && rankWords(summary, seat);
  const own = ownReason(summary, seat);
  const untold = forfeits(summary).map((how, index) => (own && index === seat ? null : how));
  const facts = [
    own,
    endingWords(summary),
    pointWords(summary, seat),
    ...whoForfeited(seatNames(seats), { ...summary, out: untold }),
    when.format(summary.ended),
    unlisted && "private",
  ].filter(Boolean);
  const company = ["with", "against"].map((word) => {
    const named = seats.filter(
      (_, other) => other !== seat && (teams?.[other] === teams?.[seat]) === (word === "with"),
    );
    return named.length > 0 && html` ${word} ${nameList(named)}`;
  });
  return html`
    <li>
      <b class="result-tag ${isRunnerUp(summary, seat) ? "" : result}">${rank ? `${rank} of\u00a0${seats.length}` : resultWords[result]}</b>
      <p>
        <a href="m/${summary.match}">${fullTitle(games, summary)}${company}</a>
        <span class="aside">${facts.map((fact, index) => [index > 0 && " · ", fact])}</span>
      </p>
    </li>`;
}

/** Fetches one page after another, as far as the visitor has asked on this visit or the last. @param {string} player */
function usePublicMatches(player) {
  const [wanted, setWanted] = useBookmarked("pages", 1);
  const [pages, setPages] = useState(/** @type {{matches?: Summary[], next?: string}[]} */ ([]));
  const next = pages.at(-1)?.next;
  const due = pages.length === 0 || (pages.length < wanted && Boolean(next));
  const { error, retry } = useLoaded(due && pages.length, async () => {
    const query = next ? `?cursor=${encodeURIComponent(next)}` : "";
    if (due) setPages([...pages, await getJSON(`api/players/${player}/matches${query}`)]);
  });
  const more = error ? retry : () => setWanted(Math.max(wanted, pages.length + 1));
  const listed = pages.flatMap(({ matches }) => matches ?? []);
  return { listed, loaded: pages.length > 0, loading: due && !error, more: next && more, error, retry };
}
