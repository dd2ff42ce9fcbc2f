// What the server's answers mean for the page on show. These functions change nothing.
import { clockOf } from "./clocks.js";

/** @import {Request, State} from "../protocol.js" */
/** @import {Intent, Route} from "./route.js" */

/**
 * After `create`, the queue, or a spectator's choice of a seat, the address follows the server.
 *
 * @param {Route} route
 * @param {State} state
 * @returns {(Intent & {replace: boolean}) | undefined} How to go to the room's address, unless the route will do.
 */
export function intentFor(route, { room, you, tournament }) {
  const isNewRoom = route.page !== "room" || route.id !== room;
  const withoutSeat = isNewRoom ? "host" : route.as;
  const as = you ? undefined : withoutSeat;
  if (!isNewRoom && as === route.as && (!tournament || route.tournament)) return undefined;
  return { replace: route.page !== "lobby", as, tournament };
}

/** A host may seat the player whose shared screen this is, and the state then has that seat's secrets. @param {Route} route @param {State} state */
export const seatsScreen = (route, { room, you }) => route.as === "host" && route.id === room && Boolean(you);

/** @param {State} state */
export const playsInPublic = (state) => Boolean(state.you) && (state.public || state.quick);

/**
 * After a quick match that never began, the server has put whoever was ready back in the queue.
 *
 * @param {string} reason Why the player is out of the room.
 * @param {State | undefined} state The room's last.
 * @returns {Intent["queue"]}
 */
export function queueAfter(reason, state) {
  if (reason !== "no_show" || !state?.you || state.tournament || !state.seats[state.you.seat]?.ready)
    return undefined;
  return { game: state.game, options: state.options, clock: clockOf(state), since: Date.now(), noShow: true };
}

/**
 * What follows from a refusal to put the connection somewhere.
 *
 * @param {Route} route
 * @param {string} code
 * @param {Request | undefined} request Undefined for what the connection has asked by itself.
 * @param {{name: string, state?: State}} visitor
 * @returns {"unfollow" | "watch" | "try tournament" | "end" | "tell"}
 */
export function remedyFor({ page, as }, code, request, { name, state }) {
  if (request?.type === "follow" || code === "not_found") return "unfollow";
  // Whoever was watching when the room was locked may go on, though they have asked for a seat since.
  const lockedOut = code === "forbidden" && request?.type === "join" && state?.locked;
  if ((code === "room_full" || lockedOut) && name && !as) return "watch";
  if (code === "room_not_found" && page === "room") return "try tournament";
  return page === "room" || page === "queue" ? "end" : "tell";
}
