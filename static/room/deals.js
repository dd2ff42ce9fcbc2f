// What this browser agreed to with each `ready`: the commitment on show, and its own salt. Each has a key of its
// own, because two tabs of one player may both say `ready`. So may two devices, and only the first counts.
import { browserStorage } from "../app/storage.js";

/** @import {MatchRecord} from "../api-types.js" */
/** @import {Reply, State, Welcome} from "../protocol.js" */

/**
 * @typedef {object} Deal
 * @property {string} player
 * @property {string} room
 * @property {string} commit
 * @property {string} salt
 * @property {number} at
 * @property {boolean} [counts] The server took this salt, and the seat has been ready since.
 * @property {string} [started] The match that this browser saw start under that commitment.
 */

const kept = 100;

/** The last state, and the welcome of the socket that brought it. @type {{state: State, welcome: Welcome} | undefined} */
let last;

/** @returns {Deal[]} */
const allDeals = () => browserStorage.keys("deal/").flatMap((key) => browserStorage.get(key) ?? []);

/** @param {string | undefined} player */
const dealsOf = (player) => allDeals().filter((deal) => deal.player === player);

/** @param {Deal} deal */
const save = (deal) => browserStorage.set(`deal/${deal.salt}`, deal);

/**
 * Says `ready` with a new salt, and remembers that with the commitment.
 *
 * @param {State} state
 * @param {string} player
 * @param {(request: {type: "ready", commit: string, salt: string}) => Promise<Reply<"ready">>} send
 */
export async function sayReady({ room, commit }, player, send) {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  const salt = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  const newestFirst = allDeals().sort((a, b) => b.at - a.at);
  for (const old of newestFirst.slice(kept)) browserStorage.set(`deal/${old.salt}`, undefined);
  save({ player, room, commit, salt, at: Date.now() });

  const reply = await send({ type: "ready", commit, salt });
  const deal = browserStorage.get(`deal/${salt}`);
  // A reply with no id is the connection's own, for a request whose answer was lost.
  if (deal && reply.id && !reply.salt_unused) save({ ...deal, counts: true });
}

/** @param {State} state */
const isReady = ({ you, seats }) => Boolean(you && seats[you.seat]?.ready);

/**
 * Ties the deals made in a room to the match that follows. It goes by the order of the states, or a server could
 * escape the check by swapping the commitment. Between two sockets, any number of matches may have gone by.
 *
 * @param {State} state
 * @param {Welcome} welcome
 */
export function followDeals(state, welcome) {
  const before = last?.welcome === welcome && last.state.room === state.room ? last.state : undefined;
  last = { state, welcome };
  /** @param {string} commit @param {Partial<Deal>} changes */
  const change = (commit, changes) => {
    for (const deal of dealsOf(welcome.player.id))
      if (deal.commit === commit && !deal.started) save({ ...deal, ...changes });
  };
  if (before && before.phase !== "playing" && state.match && state.match !== before.match)
    change(before.commit, { started: state.match });
  else if (state.phase !== "playing" && !isReady(state) && (!before || isReady(before)))
    change(state.commit, { counts: false });
}

/** For when the connection leaves a room, whose next states it will miss. */
export function stopFollowingDeals() {
  last = undefined;
}

/** @param {string} player */
export function forgetDeals(player) {
  for (const deal of dealsOf(player)) browserStorage.set(`deal/${deal.salt}`, undefined);
}

/**
 * What a match's record must have, by this browser's memory. There is no salt if the one that counted may have come
 * from another device.
 *
 * @param {Pick<MatchRecord, "match" | "commit" | "seats" | "salts">} record
 * @param {string | undefined} player
 * @returns {{commit?: string, salt?: string}}
 */
export function expectedOf({ match, commit, seats, salts }, player) {
  const seat = seats.findIndex(({ id, bot }) => id === player && !bot);
  const deals = seat < 0 ? [] : dealsOf(player);
  const own =
    deals.find(({ salt }) => salt === salts?.[seat]) ??
    deals.find((deal) => deal.started === match && deal.counts);
  if (own) return { commit: own.commit, salt: own.salt };
  const seen = deals.find(({ started }) => started === match) ?? deals.find((deal) => deal.commit === commit);
  return { commit: seen?.commit };
}
