// What this browser agreed to with each `ready`: the commitment on show, and its own salt. Each has
// a key of its own, because two tabs of one player may both say `ready`, and either may count.
import { browserStorage } from "../app/storage.js";

/** @import {State} from "../protocol.js" */

/**
 * @typedef {object} Deal
 * @property {string} player
 * @property {string} room
 * @property {string} commit
 * @property {string} salt
 * @property {number} at
 * @property {string} after The room's match before this one, if it had any.
 * @property {string} [match] Known once the match has started.
 */

const kept = 100;

/** @returns {Deal[]} */
const allDeals = () => browserStorage.keys("deal/").flatMap((key) => browserStorage.get(key) ?? []);

/** @param {Deal} deal */
const save = (deal) => browserStorage.set(`deal/${deal.salt}`, deal);

/** Draws a salt, and remembers it with the commitment. @param {State} state @param {string} player */
export function newSalt({ room, commit, match }, player) {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  const salt = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  const newestFirst = allDeals().sort((a, b) => b.at - a.at);
  for (const old of newestFirst.slice(kept)) browserStorage.set(`deal/${old.salt}`, undefined);
  save({ player, room, commit, salt, at: Date.now(), after: match });
  return salt;
}

/**
 * Ties the deals made in a room to the match that followed. It goes by order, never by the
 * commitment, or a server could escape the check by swapping that.
 *
 * @param {State} state
 * @param {string} player
 */
export function bindDeals({ room, match, you }, player) {
  if (!match || !you) return;
  for (const deal of allDeals()) {
    if (deal.player !== player || deal.room !== room || deal.match || deal.after === match) continue;
    save({ ...deal, match });
  }
}

/** @param {string} player */
export function forgetDeals(player) {
  for (const deal of allDeals())
    if (deal.player === player) browserStorage.set(`deal/${deal.salt}`, undefined);
}

/** @param {string} match @param {string | undefined} player */
export const dealsFor = (match, player) =>
  allDeals().filter((deal) => deal.match === match && deal.player === player);
