// What an arranged room has in place of the invitation, the seats' controls and the rematch.
import { html } from "../app/html.js";
import { store } from "../app/store.js";
import { clockFace, useSeconds } from "../app/time.js";
import { DeadEnd } from "../parts/dead-end.js";
import { nameList } from "../parts/words.js";
import { secondsLeft } from "./powers.js";

/** @import {Seat, State} from "../protocol.js" */

/** For the times before and after the match. @param {{state: State}} props */
export function ArrangedNote({ state: { phase, seats, days, you, tournament, wait_ms = 0 } }) {
  const left = useSeconds(() => secondsLeft(wait_ms));
  if (phase === "finished") return tournament && "The tournament goes on in a moment.";
  const awaited = /** @type {Seat[]} */ (
    seats.filter((seat) => seat && !(seat.ready && (seat.online || days)))
  );
  return [
    awaited.length > 0 && html`Waiting for ${nameList(awaited)}. `,
    seats.includes(null) && "A seat is kept for a player who has left. ",
    you && days > 0 && "You can close the page: the match starts once everyone has been here.",
    tournament && html`Whoever is not here in <b role="timer" aria-live="off">${clockFace(left)}</b> loses.`,
  ];
}

/** @param {{code: string, kind?: string}} props */
export const TournamentLink = ({ code, kind = "" }) =>
  html`<a class="button ${kind}" href="t/${code}">Back to the tournament</a>`;

/** Why a room closed with no match, from the last that was seen of it. @param {State} state */
export function noShowWords({ you, seats, wait_ms = 0 }) {
  if (secondsLeft(wait_ms) > 1) return "One of its players has withdrawn from the tournament.";
  if (!you) return "Not both of its players came in time.";
  return seats[you.seat]?.ready
    ? "Your opponent did not come in time, so you win."
    : "You were not here in time, so it counts as a loss.";
}

/** @param {{words: string}} props */
export const NotPlayed = ({ words }) => html`
  <${DeadEnd} title="The match was not played" next=${html`<${TournamentLink} code=${store.route.tournament} kind="primary" />`}>
    ${words}
  <//>`;
