import { getJSON } from "../app/api.js";
import { useTitle } from "../app/attention.js";
import { useBookmarked } from "../app/bookmark.js";
import { noteGame, onOffer } from "../app/games.js";
import { html } from "../app/html.js";
import { useLoaded } from "../app/load.js";
import { store } from "../app/store.js";
import { useLayoutEffect } from "../lib/hooks.js";
import { DeadEnd, Loading, Unreachable } from "../parts/dead-end.js";
import { Marquee, NameInLights } from "../parts/marquee.js";
import { PlayerLink } from "../parts/player-link.js";
import { provisionalNote, shownRating } from "../parts/rating.js";
import { shownName } from "../parts/words.js";
import { locale, t } from "../texts.js";

/** @import {Game, Rating} from "../api-types.js" */
/** @import {Player} from "../protocol.js" */
/** @typedef {Player & Rating & {won?: number, lost?: number, draw?: number}} Standing It has the fields of its order. */

/**
 * @typedef {object} Order
 * @property {string} id As it is bookmarked.
 * @property {string} name
 * @property {string} route
 * @property {string[]} columns
 * @property {(player: Standing) => unknown[]} cells
 * @property {(player: Standing) => string} key Lines with the same share a rank.
 * @property {string} note
 */

/** @type {Order} */
const byWins = {
  id: "By wins",
  name: t("By wins"),
  route: "leaderboard",
  columns: [t("[column] Won"), t("[column] Lost"), t("[column] Drawn")],
  cells: ({ won = 0, lost = 0, draw = 0 }) => [won, lost, draw].map((count) => count.toLocaleString(locale)),
  key: ({ won, lost }) => `${won} ${lost}`,
  note: t("Quick matches and their rematches count."),
};

/** @type {Order} */
const byRating = {
  id: "By rating",
  name: t("By rating"),
  route: "ratings",
  columns: [t("Rating"), t("[column] Played")],
  cells: (player) => [shownRating(player), player.played.toLocaleString(locale)],
  key: ({ rating, rd }) => `${rating} ${rd}`,
  note: [
    t("Quick matches count, but not their rematches."),
    provisionalNote,
    t("The less sure a rating, the lower it ranks."),
  ].join(" "),
};

/** @param {{id: string, games: Game[]}} props */
export function Leaderboard({ id, games }) {
  const game = games.find((game) => game.id === id);
  if (!game)
    return html`<${DeadEnd} title=${t("No such game")}>${t("This server has no leaderboard by that name.")}<//>`;
  return html`<${Standings} game=${game} games=${games} />`;
}

/** @param {{game: Game, games: Game[]}} props */
function Standings({ game, games }) {
  const heading = t("{title} leaderboard", { title: game.title });
  useTitle(heading);
  useLayoutEffect(() => noteGame(game.id), [game]);
  const [chosen, choose] = useBookmarked("order", byRating.id);
  const order = game.rated && chosen === byRating.id ? byRating : byWins;
  const { value, error, retry } = useLoaded(order, () => getJSON(`api/${order.route}?game=${game.id}`));
  if (error) return html`<${Unreachable} retry=${retry} />`;
  /** @type {Standing[]} */
  const players = value?.players ?? [];
  const tabs = [...new Set([...onOffer(games), game])].map(
    ({ id, title }) =>
      html`<a class="button" href="l/${id}" aria-current=${id === game.id ? "page" : undefined}>${title}</a>`,
  );
  const orders = [byRating, byWins].map(
    ({ id, name }) =>
      html`<button aria-current=${id === order.id || undefined} onClick=${() => choose(id)}>${name}</button>`,
  );
  const download = html`<a href="api/${order.route}.csv?game=${game.id}" download="">${t("Download as CSV")}</a>`;
  return html`
    <div class="archive">
      <${Marquee}>
        <h1 class="marquee-caption">${heading}</h1>
        <p><${NameInLights} name=${value ? headline(players, order) : "…"} /></p>
      <//>
      <nav class="chips" aria-label=${t("Games")}>${tabs}</nav>
      <div class="panel">
        ${game.rated && html`<div class="chips">${orders}</div>`}
        ${!value && html`<${Loading} />`}
        ${players.length > 0 && table(players, order)}
        ${value && players.length === 0 && html`<p>${t("No one is on the leaderboard yet.")}</p>`}
        <p class="aside">${order.note}</p>
        ${players.length > 0 && html`<p>${download}</p>`}
      </div>
    </div>`;
}

/** @param {Standing[]} players @param {Order} order */
const ranks = (players, { key }) =>
  players.map((player) => 1 + players.findIndex((other) => key(other) === key(player)));

/** @param {Standing[]} players @param {Order} order */
function headline(players, order) {
  if (!players[0]?.won && !players[0]?.rating) return t("Could be you");
  const leaders = ranks(players, order).lastIndexOf(1) + 1;
  return leaders > 1 ? t("{count, number} share the lead", { count: leaders }) : shownName(players[0]);
}

/** @param {Standing[]} players @param {Order} order */
function table(players, order) {
  const rank = ranks(players, order);
  const rows = players.map(
    (player, index) => html`
      <tr>
        <td>${rank[index].toLocaleString(locale)}</td>
        <th scope="row"><${PlayerLink} player=${player} />${player.id === store.welcome?.player.id && ` ${t("(you)")}`}</th>
        ${order.cells(player).map((cell) => html`<td>${cell}</td>`)}
      </tr>`,
  );
  return html`
    <table class="standings">
      <thead><tr>${["#", t("Player"), ...order.columns].map((words) => html`<th scope="col">${words}</th>`)}</tr></thead>
      <tbody>${rows}</tbody>
    </table>`;
}
