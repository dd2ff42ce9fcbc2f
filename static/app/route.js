// What an address means.
import { roomCode } from "./code.js";

/** @import {Clock, Options} from "../protocol.js" */

/**
 * What a history entry holds beside its URL, so that a reload keeps it and a shared link doesn't.
 *
 * @typedef {object} Intent
 * @property {"spectator" | "host"} [as] How a room is entered, if not for a seat.
 * @property {boolean} [accept] The player has accepted the room's challenge.
 * @property {string} [tournament] The code of the tournament that a room or a replay belongs to.
 * @property {{game: string, options: Options, clock?: Clock, since: number, noShow?: boolean}} [queue]
 */

/** @typedef {"lobby" | "queue" | "room" | "replay" | "player" | "me" | "leaderboard" | "tournament" | "challenge" | "missing"} Page */
/** @typedef {"edit" | "next" | "season"} View A tournament's other screens. */
/** @typedef {Intent & {page: Page, id: string, view?: View, entry: string}} Route `entry` names the history entry. */

/** @type {Record<string, Page>} */
const pages = { r: "room", m: "replay", p: "player", l: "leaderboard", t: "tournament", c: "challenge" };

/** A link in a sentence often takes a bracket or a full stop with it. A site's own id may have any. @param {string} text */
const playerID = (text) => text.match(/^u:\S+|[\w.:@|+-]*[\w@|+-]/)?.[0] ?? "-";

/** A player's id as one segment of a path. @param {string} id */
export const inPath = (id) => encodeURIComponent(id).replaceAll("%3A", ":");

/** @type {Partial<Record<Page, (text: string) => string>>} */
const idReaders = { room: roomCode, tournament: roomCode, player: playerID, challenge: playerID };

/** @param {string} segment */
function decode(segment) {
  try {
    return decodeURIComponent(segment);
  } catch {
    return segment;
  }
}

/**
 * @param {string} path What follows the address of the lobby.
 * @param {Intent & {entry: string}} intent
 * @returns {Route}
 */
export function routeOf(path, intent) {
  const [, letter = "", id = "", view] =
    path.match(/^(\w)\/([^/]+)\/?$/) ??
    path.match(/^(t)\/([^/]+)\/(edit|next|season)\/?$/) ??
    path.match(/^([tc])\/?$/) ??
    [];
  const front = intent.queue ? "queue" : "lobby";
  const page = /^me\/?$/.test(path) ? "me" : path ? (pages[letter] ?? "missing") : front;
  const named = (id && idReaders[page]?.(decode(id))) ?? id;
  return { ...intent, page, id: named, ...(view && { view: /** @type {View} */ (view) }) };
}

/** The code of the tournament whose page or room is on show. @param {Route} route */
export const tournamentOf = (route) => (route.page === "tournament" ? route.id : route.tournament);

/** Whether the address holds a room's or a tournament's code. @param {Route} route */
export const hasCode = ({ page, id }) => Boolean(id) && (page === "room" || page === "tournament");
