// What the viewer may do to the room just now, so that the page offers nothing that would be refused.
import { store } from "../app/store.js";
import { useSeconds } from "../app/time.js";

/** @import {Seat, State} from "../protocol.js" */

/** How long someone must have been gone before the others may act without them. */
const absentMs = 60_000;

/** The seconds that are left of a wait that the latest state gave. @param {number} ms */
export const secondsLeft = (ms) => Math.max(0, Math.ceil((ms - (performance.now() - store.stateAt)) / 1000));

/** Until the seat of someone offline can be freed. @param {Seat} seat */
export const secondsToFree = ({ offline_ms = 0 }) => secondsLeft(absentMs - offline_ms);

/**
 * Whether the viewer is the host, and whether they may change the seats. While the host is away,
 * `wait` has the seconds until a seated player may.
 *
 * @param {State} state
 * @param {string} player
 */
export function usePowers({ host, host_offline_ms: gone, you, phase, arranged }, player) {
  const isHost = host === player;
  const between = phase !== "playing" && !arranged;
  const standsBy = between && !isHost && you !== undefined && gone !== undefined;
  const wait = useSeconds(() => (standsBy ? secondsLeft(absentMs - gone) : 0));
  const inCharge = isHost || (standsBy && wait === 0);
  return { isHost, inCharge, wait, changesSeats: between && (host ? inCharge : you !== undefined) };
}

/** A locked room gives no seat to its spectators. @param {State} state @param {string} player */
export const mayJoin = ({ locked, host, seats }, player) =>
  !locked || host === player || seats.some((seat) => seat?.id === player);

/** The people in the seats, but for one. @param {State} state @param {string} player */
export const otherPeople = ({ seats }, player) =>
  /** @type {Seat[]} */ (seats.filter((seat) => seat && !seat.bot && seat.id !== player));

/** A host who holds no seat is running the room, and is no part of its audience. @param {State} state */
export function audienceSize({ spectators, host, host_offline_ms, seats }) {
  const hostWatches = host && host_offline_ms === undefined && !seats.some((seat) => seat?.id === host);
  return Math.max(0, spectators - (hostWatches || store.route.as === "host" ? 1 : 0));
}

/** Whether the match on show is that of whoever has a seat now. A latecomer's is the next. @param {State} state @param {number} seat */
export const isDealtIn = ({ played, seats }, seat) => !played[seat] || played[seat].id === seats[seat]?.id;
