// The line under the board that says what the room is waiting for.

import { html } from "../app/html.js";
import { guestName } from "../app/identity.js";
import { store } from "../app/store.js";
import { count, deadline } from "../app/time.js";
import { listOf, seatLabel } from "../parts/words.js";
import { isHere, seatCounts } from "./arrange.js";
import { namesIn } from "./names.js";
import { otherPeople, secondsLeft } from "./powers.js";

/** @import {BoardModule} from "../board.js" */
/** @import {Game} from "../api-types.js" */
/** @import {Player, State} from "../protocol.js" */

/** Their names, or their number where those would fill the screen. @param {Player[]} players @param {State} state */
const who = (players, state) =>
  players.length > 4 ? `${players.length} players` : listOf(players.map(namesIn(state, store.chat)));

/** @param {State} state @param {string} player @param {boolean} seatFree */
export function spectatorNote(state, player, seatFree) {
  const { route, name, turnedAway } = store;
  if (route.as !== "spectator") return null;
  const why = turnedAway && !seatFree && "The room is full. ";
  const self = { id: player, name: name || guestName };
  return html`${why}You are in the audience as <bdi>${namesIn(state, store.chat)(self)}</bdi>.`;
}

/** For the last to come to a game with teams. @param {State} state @param {number} seat @param {Partial<BoardModule<any, any>>} [board] */
export function choiceNote(state, seat, board) {
  const part = seatLabel(seat, state, board);
  return state.seats.includes(null)
    ? `Your seat is ${part}. Keep it, or choose a free one.`
    : `Your seat is ${part}. Keep it, or ask the others for a change.`;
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
  const choosing = people.filter((seat) => seat.choosing);

  if (offline.length > 0 && !days)
    return html`${who(offline, state)} stepped out. After a minute away, a seat can be freed.`;
  if (gone.length > 0) {
    const removed = gone.some(({ id }) => state.removed.includes(id));
    return html`${who(gone, state)} ${removed ? "had to leave" : "left"} the room.`;
  }
  if (seats.includes(null)) return freeSeatNote(state, game, changesSeats);
  if (state.held)
    return changesSeats ? "The match waits until you start it." : "The seats are being changed.";
  if (choosing.length > 0) return html`Waiting for ${who(choosing, state)} to choose a seat.`;
  if ((!you || seats[you.seat]?.ready) && slow.length > 0) {
    return html`Waiting for ${who(slow, state)} ${phase === "finished" ? "to agree" : "to return to this page"}.`;
  }
  if (phase !== "finished") return null;
  return [
    eager.length > 0 && html`${who(eager, state)} would like another match. `,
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
  if (away.length > 0) return html`The computer is playing for ${who(away, state)}.`;
  if (days)
    return `This move is due by ${deadline(secondsLeft(clock_ms))}. The match will keep if you close the page.`;
  const next =
    clock || bank ? "The clock keeps running." : "The match will keep for a day after its last move.";
  return offline.length > 0 && html`${who(offline, state)} stepped out. ${next}`;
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
