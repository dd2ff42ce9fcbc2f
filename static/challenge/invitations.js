// The challenges that wait for this player.
import { chime } from "../app/attention.js";
import { fullTitle } from "../app/games.js";
import { html } from "../app/html.js";
import { invitations } from "../app/places.js";
import { ask, go } from "../app/session.js";
import { useLayoutEffect } from "../lib/hooks.js";
import { Listing } from "../lobby/listings.js";
import { inSentence, shownName } from "../parts/words.js";
import { t } from "../texts.js";
import { challengeWords, termsWords } from "./words.js";

/** @import {Game} from "../api-types.js" */
/** @import {Place, Player} from "../protocol.js" */

/** For the lobby. @param {{games: Game[]}} props */
export const Invitations = ({ games }) => html`
  <section class="panel" aria-labelledby="challenges">
    <h2 id="challenges">${t("Challenges")}</h2>
    <ul class="listings">
      ${invitations().map((place) => html`<${Invitation} key=${place.room} place=${place} games=${games} />`)}
    </ul>
  </section>`;

/** For any other page. It has one at a time, so that the page stays in sight. @param {{games: Game[]}} props */
export function Reminder({ games }) {
  const [place] = invitations();
  if (!place) return null;
  return html`
    <aside class="challenge-call" aria-label=${t("Challenges")}>
      <ul class="listings"><${Invitation} key=${place.room} place=${place} games=${games} /></ul>
    </aside>`;
}

/** The challenges that have made their sound. @type {Set<string>} */
const announced = new Set();

/** @param {{place: Place, games: Game[]}} props */
function Invitation({ place, games }) {
  const { room, clock } = place;
  useLayoutEffect(() => {
    if (!announced.has(room)) chime("turn");
    announced.add(room);
  }, []);
  const actions = {
    [t("Accept")]: () => go(`r/${room}`, { accept: true }),
    [t("Decline")]: () => ask({ type: "quit", room }),
  };
  return html`
    <${Listing} title=${challengeWords(/** @type {Player} */ (place.from))} actions=${actions}>
      ${termsWords(games, place, clock)}
    <//>`;
}

/** Calls the player to a match that both have agreed to. @param {{place: Place, games: Game[]}} props */
export function Accepted({ place, games }) {
  useLayoutEffect(() => chime("turn"), []);
  const other = /** @type {Player} */ (place.with.find(({ bot }) => !bot));
  const words = t("{name} is waiting to play {title} with you", {
    name: inSentence(shownName(other)),
    title: fullTitle(games, { game: place.game }),
  });
  return html`<aside aria-label=${t("Your challenge")}><a href="r/${place.room}"><span>${words}</span></a></aside>`;
}
