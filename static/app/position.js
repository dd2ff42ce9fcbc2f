// Where the connection should be, and how it gets there.
import { tournamentOf } from "./route.js";

/** @import {Connection} from "../connection.js" */
/** @import {Message, Request} from "../protocol.js" */
/** @import {Route} from "./route.js" */
/** @typedef {{code: string, message: string, text?: string}} Failure */

/**
 * The requests that put a connection where a page needs it.
 *
 * @typedef {object} Destination
 * @property {string} entry The history entry. Each visit to a page asks afresh.
 * @property {Request} lobby
 * @property {Request} [follow]
 * @property {Request} [attach] To a room or the queue.
 */

const askAgainMs = 3000;

/**
 * @param {Route} route
 * @param {object} player
 * @param {boolean} player.maySit The player has a name, or the site will give one.
 * @param {boolean} [player.isOut] The server has refused or ended the player's stay on this page.
 * @param {string} [player.tournament] The code of a tournament that may yet call the player to a match.
 * @param {boolean} [player.isResting] The player must not be paired just now.
 * @returns {Destination}
 */
export function destinationOf(route, player) {
  const tournament = tournamentOf(route) || player.tournament;
  return {
    entry: route.entry,
    // Every page follows the player's own rooms. Only two need the rest of the lobby.
    lobby: { type: "lobby", on: ["lobby", "queue"].includes(route.page), places: true, changes: true },
    follow: tournament ? { type: "follow", tournament, ...(player.isResting && { on: false }) } : undefined,
    attach: player.isOut ? undefined : attachRequest(route, player.maySit),
  };
}

/** @param {Route} route @param {boolean} maySit @returns {Request | undefined} */
function attachRequest({ page, id, as, accept = false, queue }, maySit) {
  if (page === "room") {
    const room = { room: id, past: true };
    return maySit && !as ? { type: "join", ...room, accept } : { type: "watch", ...room };
  }
  if (page !== "queue" || !queue) return undefined;
  return { type: "queue", game: queue.game, options: queue.options, ...queue.clock, replace: true };
}

/** @typedef {"lobby" | "follow" | "attach"} Part */

/** @param {Destination} destination @param {Part} part */
const keyOf = (destination, part) => JSON.stringify([destination.entry, destination[part]]);

/** What one connection has been asked for. */
export class Position {
  /** The connection is in a room or the queue, or on its way there. */
  attached = false;

  #connection;
  #onRefusal;
  /** @type {Partial<Record<Part, string>>} */ #asked = {};
  #detachesUnderWay = 0;

  /**
   * @param {Connection} connection
   * @param {(failure: Failure, request: Request) => void} onRefusal Hears only of the latest destination.
   */
  constructor(connection, onRefusal) {
    this.#connection = connection;
    this.#onRefusal = onRefusal;
  }

  /** Sends the requests that differ from the last destination's. @param {Destination} destination */
  moveTo(destination) {
    // Each request waits for the last one's reply, so the room, which fills the screen, goes before the lobby.
    const parts = /** @type {Part[]} */ (["follow", "attach", "lobby"]);
    const changed = parts.filter((part) => keyOf(destination, part) !== this.#asked[part]);
    if (changed.includes("attach")) {
      if (this.attached) this.#detach();
      this.attached = destination.attach !== undefined;
    }
    for (const part of changed) {
      this.#asked[part] = keyOf(destination, part);
      this.#ask(destination, part);
    }
  }

  /** Like `moveTo`, when the server itself has put the connection in the room or the queue. @param {Destination} destination */
  wasMovedTo(destination) {
    this.#asked.attach = keyOf(destination, "attach");
    this.attached = true;
    this.moveTo(destination);
  }

  /** Whether a message is about the room or the queue that the connection is leaving. @param {Message} message */
  isStale(message) {
    if (this.#detachesUnderWay === 0) return false;
    if (message.type === "error") return message.code === "already_queued";
    return ["state", "chat", "left"].includes(message.type);
  }

  async #detach() {
    this.#detachesUnderWay++;
    await this.#connection.send({ type: "detach" }).catch(() => {}); // the connection was closed, which does as well
    this.#detachesUnderWay--;
  }

  /** @param {Destination} destination @param {Part} part */
  #ask(destination, part) {
    const request = destination[part];
    const isWanted = () => this.#asked[part] === keyOf(destination, part);
    if (!request || !isWanted()) return;
    this.#connection.send(request).catch((/** @type {Failure} */ failure) => {
      if (failure.code === "closed" || !isWanted()) return;
      if (part !== "lobby") this.#onRefusal(failure, request);
      else if (failure.code === "rate_limited") setTimeout(() => this.#ask(destination, part), askAgainMs);
    });
  }
}
