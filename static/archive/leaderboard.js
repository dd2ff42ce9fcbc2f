import { useTitle } from "../app/attention.js";
import { noteGame } from "../app/games.js";
import { html } from "../app/html.js";
import { getJSON, useLoaded } from "../app/load.js";
import { store } from "../app/store.js";
import { useLayoutEffect } from "../lib/hooks.js";
import { DeadEnd, Loading, Unreachable } from "../parts/dead-end.js";
import { Marquee, NameInLights } from "../parts/marquee.js";
import { PlayerLink } from "../parts/player-link.js";
import { shownName } from "../parts/words.js";

/** @import {Game, Player} from "../protocol.js" */
/** @typedef {Player & {won?: number, lost?: number, draw?: number}} Standing */

/** @param {{id: string, games: Game[]}} props */
export function Leaderboard({ id, games }) {
  const game = games.find((game) => game.id === id);
  if (!game) return html`<${DeadEnd} title="No such game">This server has no leaderboard by that name.<//>`;
  return html`<${Standings} game=${game} games=${games} />`;
}

/** @param {{game: Game, games: Game[]}} props */
function Standings({ game, games }) {
  useTitle(`${game.title} leaderboard`);
  useLayoutEffect(() => noteGame(game.id), [game]);
  const { value, error, retry } = useLoaded(game, () => getJSON(`api/leaderboard?game=${game.id}`));
  if (error) return html`<${Unreachable} retry=${retry} />`;
  /** @type {Standing[]} */
  const players = value?.players ?? [];
  const tabs = games.map(
    ({ id, title }) =>
      html`<a class="button" href="l/${id}" aria-current=${id === game.id ? "page" : undefined}>${title}</a>`,
  );
  return html`
    <div class="archive">
      <${Marquee}>
        <h1 class="marquee-caption">${game.title} leaderboard</h1>
        <p><${NameInLights} name=${value ? headline(players) : "…"} /></p>
      <//>
      <nav class="chips" aria-label="Games">${tabs}</nav>
      <div class="panel">
        ${!value && html`<${Loading} />`}
        ${players.length > 0 && table(players)}
        ${value && players.length === 0 && html`<p>No one is on the bill yet.</p>`}
        <p class="aside">Quick matches and their rematches count.</p>
      </div>
    </div>`;
}

/** The list is in order of wins and then losses, so lines with the same of both share a rank. @param {Standing[]} players */
const ranks = (players) =>
  players.map(({ won, lost }) => 1 + players.findIndex((other) => other.won === won && other.lost === lost));

/** @param {Standing[]} players */
function headline(players) {
  if (!players[0]?.won) return "Could be you";
  const leaders = ranks(players).lastIndexOf(1) + 1;
  return leaders > 1 ? `${leaders} share the lead` : shownName(players[0]);
}

/** @param {Standing[]} players */
function table(players) {
  const rank = ranks(players);
  const rows = players.map(
    ({ id, name, won = 0, lost = 0, draw = 0 }, index) => html`
      <tr>
        <td>${rank[index]}</td>
        <th scope="row"><${PlayerLink} player=${{ id, name }} />${id === store.welcome?.player.id && " (you)"}</th>
        <td>${won}</td><td>${lost}</td><td>${draw}</td>
      </tr>`,
  );
  return html`
    <table class="standings">
      <thead><tr>${["#", "Player", "Won", "Lost", "Drawn"].map((words) => html`<th scope="col">${words}</th>`)}</tr></thead>
      <tbody>${rows}</tbody>
    </table>`;
}
