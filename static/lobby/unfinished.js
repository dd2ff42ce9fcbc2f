// The rooms where this player has a seat, or is the host.
import { fullTitle } from "../app/games.js";
import { finishedRooms } from "../app/history.js";
import { html } from "../app/html.js";
import { awaitsYou, isSpent, isTimed, placesByUrgency, secondsLeft } from "../app/places.js";
import { ask, go } from "../app/session.js";
import { store } from "../app/store.js";
import { clockFace, useSeconds } from "../app/time.js";
import { forfeitWords, nameList } from "../parts/words.js";
import { Listing } from "./listings.js";

/** @import {Game, Place} from "../protocol.js" */

const resultWords = { won: "You won", lost: "You lost", draw: "A draw" };

/** @param {{games: Game[]}} props */
export function Unfinished({ games }) {
  const listings = store.welcome?.features?.includes("hosts")
    ? placesByUrgency()
        .filter((place) => !isSpent(place))
        .map((place) => html`<${YourPlace} key=${place.room} place=${place} games=${games} />`)
    : byCodeAlone();
  if (listings.length === 0) return null;
  return html`<div class="panel"><h2>Your unfinished matches</h2><ul class="listings">${listings}</ul></div>`;
}

/** A node of the first release tells nothing of a player's rooms but their codes. */
const byCodeAlone = () =>
  (store.welcome?.rooms ?? [])
    .filter((room) => !finishedRooms().includes(room))
    .map(
      (room) =>
        html`<${Listing} key=${room} title="Room ${room}" actions=${{ Resume: () => go(`r/${room}`) }} />`,
    );

/** @param {{place: Place, games: Game[]}} props */
function YourPlace({ place, games }) {
  const { room, seated, phase } = place;
  const title = fullTitle(games, place);
  const resigns = seated && phase === "playing" && !place.out;
  const quit = () => ask({ type: "quit", room });
  const actions = {
    Resume: () => go(`r/${room}`, { as: seated ? undefined : "host" }),
    [resigns ? "Give up" : "Leave"]: quit,
  };
  return html`
    <${Listing} title=${title} actions=${actions} urgent=${awaitsYou(place)}>
      ${standing(place)}${place.with.length > 0 && " with "}${nameList(place.with)}
      ${awaitsYou(place) && isTimed(place) && html`<${TimeLeft} place=${place} />`}
    <//>`;
}

/** @param {Place} place */
function standing(place) {
  const { seated, room, phase, result, out } = place;
  if (!seated) return `You are hosting ${room}`;
  if (result) return [resultWords[result], forfeitWords[out ?? ""]].filter(Boolean).join(" ");
  if (out) return `You are out ${forfeitWords[out] ?? ""}`;
  if (phase !== "playing") return "Not started";
  return awaitsYou(place) ? "Your move" : "In play";
}

/** @param {{place: Place}} props */
function TimeLeft({ place }) {
  const left = useSeconds(() => secondsLeft(place));
  return html`<span> · ${clockFace(left)} left</span>`;
}
