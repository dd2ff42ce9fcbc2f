// The rooms where this player sits or is the host, as the server last told of them.
import { finishedRooms } from "./finished.js";
import { store } from "./store.js";
import { sittingSeconds } from "./time.js";

/** @import {Place} from "../protocol.js" */

/** The server says no more about a room that is open in some tab. @param {Place} place */
export const awaitsYou = (place) => place.your_turn && !place.attended;

/** @param {Place} place */
export const isTimed = (place) => place.clock_ms > 0 && !place.attended;

/** @param {Pick<Place, "clock_ms">} place */
export const secondsLeft = (place) =>
  Math.max(0, Math.ceil((place.clock_ms - (performance.now() - store.placesAt)) / 1000));

/** @param {Place} place */
export const hasCompany = (place) => place.with.some(({ bot }) => !bot);

/** @param {Place} place */
export const knowsResult = (place) => place.out === "resigned" || finishedRooms().includes(place.room);

/** A seat that holds nothing more: no one else is there, and the player knows the result. @param {Place} place */
export const isSpent = (place) =>
  place.phase === "finished" && !place.host && !hasCompany(place) && knowsResult(place);

/** @param {Place} place */
function urgency(place) {
  if (awaitsYou(place)) return isTimed(place) ? 0 : 1;
  if (place.out === "timeout" && place.phase === "finished") return 2;
  return 3 + ["playing", "waiting", "finished"].indexOf(place.phase);
}

const placesElsewhere = () => (store.places ?? []).filter(({ room }) => room !== store.route.id);

/** The challenges that wait for an answer, but for the one on show. */
export const invitations = () => placesElsewhere().filter(({ invited }) => invited);

/** A challenge that was accepted, and whose match cannot start without the player. @param {Place} place */
export const isAccepted = (place) =>
  place.phase === "waiting" && awaitsYou(place) && !place.invited && !place.wait_ms && hasCompany(place);

export const acceptedChallenge = () => placesElsewhere().find(isAccepted);

/** Your turn first, and of those the clock that is nearest its end. */
export const placesByUrgency = () =>
  (store.places ?? [])
    .filter(({ invited }) => !invited)
    .sort((a, b) => urgency(a) - urgency(b) || a.clock_ms - b.clock_ms);

/** @param {Place} place */
export const isDueSoon = (place) => secondsLeft(place) <= sittingSeconds;

/** The rooms, but for the one on show, where a clock is running against the player and has not long to go. */
export const runningClocks = () =>
  placesByUrgency().filter(
    (place) => awaitsYou(place) && isTimed(place) && isDueSoon(place) && place.room !== store.route.id,
  );
