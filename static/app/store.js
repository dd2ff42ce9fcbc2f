// All that the page knows. The page is drawn again from it after every update.

/** @import {Status} from "../connection.js" */
/** @import {Chat, Lobby, Place, State, Tournament, Welcome} from "../protocol.js" */
/** @import {Route} from "./route.js" */

/** @typedef {{code: string, message: string, text?: string, ofKey?: boolean}} Barring `ofKey` is set if a member's key was refused. */

/**
 * @typedef {object} Store
 * @property {Route} route
 * @property {Status} status
 * @property {Welcome} [welcome] With `name`, a copy of what `identity` has, which only player.js writes.
 * @property {Barring} [barred] Why the server has not let the visitor in.
 * @property {boolean} [keyWanted] The visitor has asked to type a member's key.
 * @property {string} [siteVersion] Set once the owner's settings have changed since the page was loaded.
 * @property {string} name Empty for a guest.
 * @property {string} [usedLink] The last of the player's link codes that another device has used.
 * @property {{typed: string, hint: string}} [naming] Set while the name form has been called for.
 * @property {Lobby} [lobby]
 * @property {Place[]} [places]
 * @property {number} placesAt When they came, by `performance.now()`.
 * @property {State} [state]
 * @property {number} stateAt When the state came, by `performance.now()`.
 * @property {Tournament} [tournament] The one that is followed.
 * @property {number} tournamentAt When its message came, by `performance.now()`.
 * @property {Chat[]} chat
 * @property {string} [created] The last room that this page made.
 * @property {boolean} [turnedAway] The room had no seat for this visitor.
 * @property {{code: string, message?: string, lastSeen?: State}} [ending] Why the page is out of its room or the queue.
 * @property {string} [notice] Why the last request failed.
 */

/** @type {Store} */
export const store = {
  route: { page: "lobby", id: "", entry: "" },
  status: "open",
  name: "",
  placesAt: 0,
  stateAt: 0,
  tournamentAt: 0,
  chat: [],
};

let redraw = () => {};

/** @param {() => void} listener */
export function onUpdate(listener) {
  redraw = listener;
}

/** @param {Partial<Store>} changes */
export function update(changes) {
  Object.assign(store, changes);
  redraw();
}
