import { Devices, WaysOut } from "../account/account.js";
import { getJSON, unlessMissing } from "../app/api.js";
import { useTitle } from "../app/attention.js";
import { html } from "../app/html.js";
import { identity } from "../app/identity.js";
import { useLoaded } from "../app/load.js";
import { inPath } from "../app/route.js";
import { store, update } from "../app/store.js";
import { ChallengePart } from "../parts/challenge-part.js";
import { DeadEnd, Loading, Unreachable } from "../parts/dead-end.js";
import { Marquee, NameInLights } from "../parts/marquee.js";
import { NameForm } from "../parts/name-form.js";
import { provisionalNote } from "../parts/rating.js";
import { shownName } from "../parts/words.js";
import { t } from "../texts.js";
import { RatingHistory } from "./chart.js";
import { Matches, useMatches } from "./matches.js";

/** @import {Game, Rating} from "../api-types.js" */
/** @import {Player} from "../protocol.js" */
/** @typedef {{id: string, games: Game[]}} Props */

/** @param {string} name */
const pastMatchesOf = (name) =>
  t("<caption>Past matches of </caption>{name}", {
    caption: (/** @type {unknown} */ words) => html`<span class="marquee-caption">${words}</span>`,
    name: html`<${NameInLights} name=${name} />`,
  });

/** @param {Props} props */
export function PlayerPage({ id, games }) {
  const own = id === store.welcome?.player.id;
  return own ? html`<${OwnPage} games=${games} />` : html`<${OthersPage} id=${id} games=${games} />`;
}

/** @param {Props} props */
function OthersPage({ id, games }) {
  const list = useMatches(id, false);
  const profile = useProfile(id);
  // There is no profile before a player's first match.
  const seen = [...list.matches.flatMap(({ seats }) => seats), ...(store.lobby?.players ?? [])];
  const player = profile.value?.player ?? seen.find((player) => player.id === id);
  useTitle(player ? shownName(player) : "");

  const failed = [profile, list].find(({ error }) => error && error.status !== 404);
  if (failed && !(list.loaded && profile.value)) return html`<${Unreachable} retry=${failed.retry} />`;
  if (!profile.value || !(list.loaded || list.error)) return html`<${Loading} />`;
  if (!player) {
    return html`
      <${DeadEnd} title=${t("No such player")}>${t("Check the link. A player has a page once they have finished a match.")}<//>`;
  }
  return html`
    <div class="archive">
      <${Marquee}>
        <h1>${pastMatchesOf(shownName(player))}</h1>
        <${ChallengePart} part="ChallengeButton" id=${id} />
      <//>
      <${Ratings} id=${id} games=${games} ratings=${profile.value.player?.ratings} />
      <${Matches} ...${list} id=${id} games=${games} own=${false} />
    </div>`;
}

/** For someone with no name, it is only the way back to their player. @param {{games: Game[]}} props */
export function OwnPage({ games }) {
  const { name, welcome } = store;
  useTitle(name || t("Your page"));
  return html`
    <div class="archive">
      <${Marquee}><${OwnName} /><//>
      ${welcome && html`<${Devices} welcome=${welcome} />`}
      ${!welcome && html`<${Loading} />`}
      ${name && welcome && html`<${OwnPast} key=${welcome.player.id} id=${welcome.player.id} games=${games} />`}
      ${name && welcome && html`<${WaysOut} welcome=${welcome} />`}
    </div>`;
}

function OwnName() {
  const { name, naming, welcome } = store;
  if (naming)
    return html`<h1 class="marquee-caption">${t("Your page")}</h1><${NameForm} action=${t("Let's play")} />`;
  const change = () => update({ naming: { typed: name, hint: "" } });
  return html`
    <h1>${name ? pastMatchesOf(name) : html`<${NameInLights} name=${t("Welcome back")} />`}</h1>
    ${name && welcome && identity.mayRename && html`<button class="quiet" onClick=${change}>${t("Change name")}</button>`}`;
}

/** @param {Props} props */
function OwnPast({ id, games }) {
  const list = useMatches(id, true);
  const profile = useProfile(id);
  const failed = profile.error ? profile : !list.loaded && list.error && list;
  if (failed) {
    return html`
      <div class="panel">
        <p class="fault" role="alert">${t("Your matches and ratings could not be fetched.")}</p>
        <button onClick=${failed.retry}>${t("Try again")}</button>
      </div>`;
  }
  if (!list.loaded || !profile.value) return html`<${Loading} />`;
  return html`
    <${Ratings} id=${id} games=${games} ratings=${profile.value.player?.ratings} />
    <${Matches} ...${list} id=${id} games=${games} own />`;
}

/** @param {string} id @returns {ReturnType<typeof useLoaded<{player?: Player & {ratings: Record<string, Rating>}}>>} */
const useProfile = (id) =>
  useLoaded(id, async () => ({ player: await getJSON(`api/players/${inPath(id)}`).catch(unlessMissing) }));

/** @param {Props & {ratings?: Record<string, Rating>}} props */
function Ratings({ id, games, ratings = {} }) {
  const rated = games.filter((game) => game.id in ratings);
  if (rated.length === 0) return null;
  return html`
    <section class="panel" aria-labelledby="ratings">
      <h2 id="ratings">${t("Ratings")}</h2>
      ${rated.map((game) => html`<${RatingHistory} key=${game.id} id=${id} game=${game} rating=${ratings[game.id]} />`)}
      <p class="aside">${provisionalNote}</p>
    </section>`;
}
