import { useTitle } from "../app/attention.js";
import { html } from "../app/html.js";
import { getJSON, useLoaded } from "../app/load.js";
import { store } from "../app/store.js";
import { DeadEnd, Unreachable } from "../parts/dead-end.js";
import { Marquee, NameInLights } from "../parts/marquee.js";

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
  const { value, error, retry } = useLoaded(game, () => getJSON(`api/leaderboard?game=${game.id}`));
  if (error) return html`<${Unreachable} retry=${retry} />`;
  /** @type {Standing[]} */
  const players = value?.players ?? [];
  const leader = players[0]?.won ? players[0].name : "Could be you";
  const tabs = games.map(
    ({ id, title }) =>
      html`<a class="button" href="l/${id}" aria-current=${id === game.id ? "page" : undefined}>${title}</a>`,
  );
  return html`
    <div class="archive">
      <${Marquee}>
        <h1 class="marquee-caption">${game.title} leaderboard</h1>
        <p><${NameInLights} name=${value ? leader : "…"} /></p>
      <//>
      <nav class="chips" aria-label="Games">${tabs}</nav>
      <div class="panel">
        ${players.length > 0 && table(players)}
        ${value && players.length === 0 && html`<p>No one is on the bill yet.</p>`}
        <p class="aside">Quick matches and their rematches count.</p>
      </div>
    </div>`;
}

/** @param {Standing[]} players */
function table(players) {
  const rows = players.map(
    ({ id, name, won = 0, lost = 0, draw = 0 }, index) => html`
      <tr>
        <td>${index + 1}</td>
        <th scope="row"><a href="p/${id}"><bdi>${name}</bdi></a>${id === store.welcome?.player.id && " (you)"}</th>
        <td>${won}</td><td>${lost}</td><td>${draw}</td>
      </tr>`,
  );
  return html`
    <table class="standings">
      <thead><tr>${["#", "Player", "Won", "Lost", "Drawn"].map((words) => html`<th scope="col">${words}</th>`)}</tr></thead>
      <tbody>${rows}</tbody>
    </table>`;
}
