// Who is online, and what they are playing.

import { Unlisted } from "../account/unlisted.js";
import { usualClock } from "../app/clocks.js";
import { fullTitle, queueTitle, quickSeats } from "../app/games.js";
import { html } from "../app/html.js";
import { guestName } from "../app/identity.js";
import { go } from "../app/session.js";
import { store } from "../app/store.js";
import { useId } from "../lib/hooks.js";
import { ChallengePart } from "../parts/challenge-part.js";
import { PlayerLink } from "../parts/player-link.js";
import { nameList } from "../parts/words.js";
import { t } from "../texts.js";
import { joinQueue } from "./queue.js";

/** @import {Game} from "../api-types.js" */
/** @import {Lobby} from "../protocol.js" */

/**
 * A line in a list of things to join.
 *
 * @param {{title: unknown, children: unknown, urgent?: boolean, wayOut?: unknown, actions: Record<string, false | (() => void)>}} props
 */
export function Listing({ title, children, urgent, wayOut, actions }) {
  const id = useId();
  const buttons = Object.entries(actions).map(
    ([words, act]) =>
      act && html`<button key=${words} aria-describedby=${id} onClick=${act}>${words}</button>`,
  );
  return html`
    <li class=${urgent ? "urgent" : ""}>
      <p id=${id}><strong>${title}</strong> <span class="aside">${children}</span></p>
      ${buttons}${wayOut}
    </li>`;
}

/** The queue and the public rooms. @param {{games: Game[]}} props */
export function PublicRooms({ games }) {
  const waiting = (store.lobby?.waiting ?? []).map((entry) => {
    const title = queueTitle(games, entry);
    const actions = { [t("Join")]: () => joinQueue(entry.game, entry.options, entry.clock ?? usualClock) };
    const seats = quickSeats(
      games.find(({ id }) => id === entry.game),
      entry.options,
    );
    const { count } = entry;
    const words =
      seats > 2
        ? t("{count, number} waiting for {missing, number} more", {
            count,
            missing: Math.max(1, seats - count),
          })
        : t("{count, number} waiting for an opponent", { count });
    return html`<${Listing} key=${title} title=${title} actions=${actions}>${words}<//>`;
  });
  const rooms = (store.lobby?.rooms ?? [])
    .filter(isShowing)
    .map((room) => html`<${PublicRoom} key=${room.room} games=${games} room=${room} />`);
  const listings = [...waiting, ...rooms];
  if (listings.length === 0)
    return html`<h2>${t("Public rooms")}</h2><p class="aside">${t("No public rooms just now.")}</p>`;
  return html`<h2>${t("Public rooms")}</h2><ul class="listings">${listings}</ul>`;
}

/** There is something to watch or a seat to take, in a room that is not the player's own. @param {Lobby["rooms"][number]} listing */
const isShowing = ({ room, phase, seats }) =>
  (phase !== "finished" || seats.includes(null)) && !store.places?.some((place) => place.room === room);

/** @param {{games: Game[], room: Lobby["rooms"][number]}} props */
function PublicRoom({ games, room }) {
  const seated = room.seats.filter((seat) => seat !== null);
  const free = room.phase === "playing" && !room.open ? 0 : room.seats.length - seated.length;
  const path = `r/${room.room}`;
  const actions = {
    [t("Join")]: free > 0 && (() => go(path)),
    [t("Watch")]: () => go(path, { as: "spectator" }),
  };
  const named = seated.filter((seat) => seat.name); // a site may hide who is online
  const facts = [
    room.phase === "playing" && t("in play"),
    free > 0 && t("{count, plural, one {# seat free} other {# seats free}}", { count: free }),
    room.spectators && t("{count, number} watching", { count: room.spectators }),
  ];
  return html`
    <${Listing} title=${fullTitle(games, room)} actions=${actions}>
      ${nameList(named)}${[named.length > 0 && " ", ...facts].filter(Boolean).join(" · ")}
    <//>`;
}

export function Online() {
  const { lobby, welcome } = store;
  if (!lobby) return null;
  const others = (lobby.players ?? [])
    .filter(({ id }) => id !== welcome?.player.id)
    .sort((a, b) => Number(a.name === guestName) - Number(b.name === guestName));
  const online = Math.max(lobby.online, others.length + 1);
  const unlisted = online - others.length - 1;
  return html`
    <div class="panel online-list">
      <h2>${t("{count, number} online", { count: online })}</h2>
      <ul>
        <li>${t("You")}</li>
        ${others.map((player) => html`<li key=${player.id}><${PlayerLink} player=${player} />${store.name && html`<${ChallengePart} part="ChallengeButton" id=${player.id} inList />`}</li>`)}
        ${unlisted > 0 && html`<li>${t("and {count, number} more", { count: unlisted })}</li>`}
      </ul>
      ${store.name && html`<${ChallengePart} part="FindLink" />`}
      <${Unlisted} />
    </div>`;
}
