// The line under the board that says what the room is waiting for.

import { html } from "../app/html.js";
import { guestName } from "../app/identity.js";
import { store } from "../app/store.js";
import { count, deadline } from "../app/time.js";
import { nameList } from "../parts/words.js";
import { isHere, seatCounts } from "./arrange.js";
import { otherPeople, secondsLeft } from "./powers.js";

/** @import {Game} from "../api-types.js" */
/** @import {Player, State} from "../protocol.js" */

/** Their names, or their number where those would fill the screen. @param {Player[]} players */
const who = (players) => (players.length > 4 ? `${players.length} players` : nameList(players));

/** @param {boolean} seatFree */
export function spectatorNote(seatFree) {
  const { route, name, turnedAway } = store;
  if (route.as !== "spectator") return null;
  const why = turnedAway && !seatFree && "The room is full. ";
  return html`${why}You are in the audience as <bdi>${name || guestName}</bdi>.`;
}

/** @param {State} state @param {string} player @param {Game | undefined} game @param {boolean} changesSeats */
export function tableNote(state, player, game, changesSeats) {
  const { phase, seats, you, played, days } = state;
  if (phase === "playing") return matchNote(state, player);
  const people = otherPeople(state, player);
  const offline = people.filter(({ online }) => !online);
  const gone = played.filter((one, index) => !seats[index] && !one.bot);
  const eager = people.filter(({ ready }) => ready);
  const slow = people.filter(({ ready }) => !ready);

  if (offline.length > 0 && !days)
    return html`${who(offline)} stepped out. After a minute away, a seat can be freed.`;
  if (gone.length > 0) {
    const removed = gone.some(({ id }) => state.removed.includes(id));
    return html`${who(gone)} ${removed ? "had to leave" : "left"} the room.`;
  }
  if (seats.includes(null)) return freeSeatNote(state, game, changesSeats);
  if ((!you || seats[you.seat]?.ready) && slow.length > 0) {
    return html`Waiting for ${who(slow)} ${phase === "finished" ? "to agree" : "to return to this page"}.`;
  }
  if (phase !== "finished") return null;
  return [
    eager.length > 0 && html`${who(eager)} would like another match. `,
    game?.rotate && "The players change seats for a rematch.",
  ];
}

/** @param {State} state @param {string} player */
function matchNote(state, player) {
  const { clock, bank, days, clock_ms, rated, you, out } = state;
  const people = otherPeople(state, player);
  const away = people.filter(({ away }) => away);
  const offline = people.filter(({ online }) => !online);
  if (state.abandon_ms !== undefined) return null;
  if (rated && you && out[you.seat]) return "You come last, and lose rating when the match ends.";
  if (away.length > 0) return html`The computer is playing for ${who(away)}.`;
  if (days)
    return `This move is due by ${deadline(secondsLeft(clock_ms))}. The match will keep if you close the page.`;
  const next =
    clock || bank ? "The clock keeps running." : "The match will keep for a day after its last move.";
  return offline.length > 0 && html`${who(offline)} stepped out. ${next}`;
}

/** @param {State} state @param {Game | undefined} game @param {boolean} changesSeats */
function freeSeatNote(state, game, changesSeats) {
  const here = state.seats.filter((seat) => isHere(seat, state)).length;
  const missing = game?.people_only ? Math.min(...seatCounts(game, state)) - here : 0;
  if (missing > 0) return `It takes ${count(missing, "more player")} to start.`;
  if (state.days)
    return "You need not wait: the match starts when the seats are full. The room will keep for 14 days.";
  return state.host && !changesSeats && "The match starts when the seats are full, or when the host says.";
}
