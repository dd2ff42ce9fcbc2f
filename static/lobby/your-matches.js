// The rooms where this player has a seat, or is the host.
import { fullTitle, variantOf } from "../app/games.js";
import { html } from "../app/html.js";
import {
  awaitsYou,
  hasCompany,
  isDueSoon,
  isSpent,
  isTimed,
  knowsResult,
  placesByUrgency,
  secondsLeft,
} from "../app/places.js";
import { ask, go } from "../app/session.js";
import { clockFace, deadline, useSeconds } from "../app/time.js";
import { forfeitWords, isVoid, nameList } from "../parts/words.js";
import { AskFirst } from "../room/question.js";
import { Listing } from "./listings.js";

/** @import {Game} from "../api-types.js" */
/** @import {Place} from "../protocol.js" */

const resultWords = { won: "You won", lost: "You lost", draw: "A draw" };

/** @param {{games: Game[]}} props */
export function Unfinished({ games }) {
  const places = placesByUrgency().filter(({ phase }) => phase !== "finished");
  if (places.length === 0) return null;
  return html`
    <div class="panel lobby-unfinished">
      <h2>Your unfinished matches</h2>
      <${Places} places=${places} games=${games} />
    </div>`;
}

/** The seats that are kept for a rematch, folded away but for a result that the player has not seen. @param {{games: Game[]}} props */
export function Finished({ games }) {
  const places = placesByUrgency().filter((place) => place.phase === "finished" && !isSpent(place));
  if (places.length === 0) return null;
  const news = places.find((place) => place.result && !knowsResult(place));
  return html`
    <details class="panel lobby-finished">
      <summary>
        Finished matches (${places.length})
        ${news && html`<span class="aside">${fullTitle(games, news)} · ${standing(news)}</span>`}
      </summary>
      <${Places} places=${places} games=${games} />
    </details>`;
}

/** @param {{places: Place[], games: Game[]}} props */
function Places({ places, games }) {
  const listings = places.map(
    (place) => html`<${YourPlace} key=${place.room} place=${place} games=${games} />`,
  );
  return html`<ul class="listings">${listings}</ul>`;
}

/** @param {{place: Place, games: Game[]}} props */
function YourPlace({ place, games }) {
  const resume = () => go(`r/${place.room}`, { as: place.seated ? undefined : "host" });
  return html`
    <${Listing} title=${fullTitle(games, place)} urgent=${awaitsYou(place)} actions=${{ Resume: resume }}
      wayOut=${html`<${WayOut} place=${place} game=${games.find(({ id }) => id === place.game)} />`}>
      ${standing(place)}${place.with.length > 0 && " with "}${nameList(place.with)}
      ${isTimed(place) && (awaitsYou(place) || !isDueSoon(place)) && html`<${TimeLeft} place=${place} />`}
    <//>`;
}

/** Gives up the place, with a question first if that loses a match or others are there. @param {{place: Place, game?: Game}} props */
function WayOut({ place, game }) {
  const { room, seated, phase, out, rated, abortable } = place;
  const quit = () => ask({ type: "quit", room });
  if (seated && phase === "playing" && !out) {
    const loss = rated ? "It counts as a loss, and costs you rating." : "It counts as a loss.";
    const team = game && variantOf(game, place.options).teams ? " Your team may lose with you." : "";
    const cost = abortable ? "It counts for no one." : loss + team;
    const words = hasCompany(place) ? `Give up this match? ${cost}` : "Give up this match?";
    return html`<${AskFirst} words=${words} answers=${{ "Yes, give up": quit }}>Give up<//>`;
  }
  if (!hasCompany(place)) return html`<button class="quiet" onClick=${quit}>Leave</button>`;
  const words = seated
    ? "Leave this room? You lose your seat and its score."
    : "Leave this room? A player becomes its host.";
  return html`<${AskFirst} words=${words} answers=${{ "Yes, leave": quit }}>Leave<//>`;
}

/** @param {Place} place */
function standing(place) {
  const { seated, room, phase, result, reason, out } = place;
  if (!seated) return `You are hosting ${room}`;
  if (result === "draw" && isVoid(place)) return `The match was ${reason}`;
  if (result) return [resultWords[result], forfeitWords[out ?? ""]].filter(Boolean).join(" ");
  if (out) return `You are out ${forfeitWords[out] ?? ""}`;
  if (phase !== "playing") return "Not started";
  return awaitsYou(place) ? "Your move" : "In play";
}

/** @param {{place: Place}} props */
function TimeLeft({ place }) {
  const left = useSeconds(() => secondsLeft(place));
  const whose = awaitsYou(place) ? `${clockFace(left)} left` : `they have ${clockFace(left)}`;
  return html`<span> · ${whose}${!isDueSoon(place) && `, until ${deadline(left)}`}</span>`;
}
