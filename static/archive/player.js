import { useTitle } from "../app/attention.js";
import { fullTitle } from "../app/games.js";
import { pastMatches } from "../app/history.js";
import { html } from "../app/html.js";
import { getJSON, useLoaded } from "../app/load.js";
import { store } from "../app/store.js";
import { useRef, useState } from "../lib/hooks.js";
import { Unreachable } from "../parts/dead-end.js";
import { Marquee, NameInLights } from "../parts/marquee.js";
import { forfeitWords, nameList } from "../parts/words.js";

/** @import {Game, Summary} from "../protocol.js" */

const resultWords = { won: "Won", lost: "Lost", draw: "Draw" };
const when = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/**
 * A player's past matches. Your own page adds the private ones.
 *
 * @param {{id: string, games: Game[]}} props
 */
export function PlayerPage({ id, games }) {
  const { listed, loaded, more, error, retry } = usePublicMatches(id);
  const own = id === store.welcome?.player.id;
  // A remembered match that is older than the pages so far may yet turn out to be public.
  const horizon = more ? (listed.at(-1)?.ended ?? 0) : 0;
  const remembered = own && loaded ? pastMatches(id) : [];
  const unlisted = remembered.filter(
    ({ match, ended }) => ended > horizon && !listed.some((other) => other.match === match),
  );
  const matches = [...listed, ...unlisted].sort((a, b) => b.ended - a.ended);

  const known = [...matches.flatMap(({ seats }) => seats), ...(store.lobby?.players ?? [])];
  const name = (own && store.name) || known.find((player) => player.id === id)?.name || "A newcomer";
  useTitle(loaded ? name : "");
  if (error) return html`<${Unreachable} retry=${retry} />`;
  if (!loaded) return null;

  const lines = matches.map((summary) => {
    const seat = summary.seats.findIndex((seat) => seat.id === id);
    const others = summary.seats.filter((_, index) => index !== seat);
    const result = summary.results[seat];
    const facts = [
      forfeitWords[summary.reason],
      when.format(summary.ended),
      unlisted.includes(summary) && "private",
    ];
    return html`
      <li key=${summary.match}>
        <b class="result-tag ${result}">${resultWords[result]}</b>
        <p>
          <a href="m/${summary.match}">${fullTitle(games, summary)}${others.length > 0 && " with "}${nameList(others)}</a>
          <span class="aside">${facts.filter(Boolean).join(" · ")}</span>
        </p>
      </li>`;
  });
  return html`
    <div class="archive">
      <${Marquee}><h1><span class="marquee-caption">Past matches of </span><${NameInLights} name=${name} /></h1><//>
      <div class="panel">
        ${lines.length > 0 && html`<ul class="listings">${lines}</ul>`}
        ${lines.length === 0 && html`<p>No finished matches yet. <a href="./">Find a game</a>.</p>`}
        ${more && html`<button onClick=${more}>Older matches</button>`}
        ${own && html`<p class="aside">Only this browser lists the matches that were not public.</p>`}
      </div>
    </div>`;
}

/** @param {string} player */
function usePublicMatches(player) {
  const [cursor, setCursor] = useState("");
  const query = cursor && `?cursor=${encodeURIComponent(cursor)}`;
  const { value, error, retry } = useLoaded(cursor, () => getJSON(`api/players/${player}/matches${query}`));
  const pages = useRef(/** @type {Map<string, {matches?: Summary[], next?: string}>} */ (new Map())).current;
  if (value) pages.set(cursor, value);
  const next = [...pages.values()].at(-1)?.next;
  const listed = [...pages.values()].flatMap(({ matches }) => matches ?? []);
  return { listed, loaded: pages.size > 0, more: next ? () => setCursor(next) : undefined, error, retry };
}
