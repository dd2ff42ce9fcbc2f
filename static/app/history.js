// What this browser knows to have finished. The server lists only a player's public matches.
import { getJSON } from "./load.js";
import { browserShelf } from "./storage.js";
import { update } from "./store.js";

/** @import {MatchRecord, Place, State, Summary} from "../protocol.js" */

const kept = 500;

/** The matches whose record this page has asked for. */
const asked = new Set();

/** Newest first. @param {string} player @returns {Summary[]} */
export const pastMatches = (player) => browserShelf.get(`matches/${player}`) ?? [];

/** The rooms whose match was over when last seen. @returns {string[]} */
export const finishedRooms = () => browserShelf.get("finished") ?? [];

/** @param {string} player @param {State} state */
export function remember(player, state) {
  const finished = state.phase === "finished" && state.played.some(({ id }) => id === player);
  const others = finishedRooms().filter((code) => code !== state.room);
  browserShelf.set("finished", finished ? [state.room, ...others].slice(0, kept) : others);
  if (finished) file(player, { ...state, ended: Date.now(), seats: state.played });
}

/** Adds the matches that ended while the player was elsewhere. @param {string} player @param {Place[]} places */
export async function rememberMissed(player, places) {
  const known = new Set(pastMatches(player).map(({ match }) => match));
  for (const { match, result, attended } of places) {
    if (!match || !result || attended || known.has(match) || asked.has(match)) continue;
    asked.add(match);
    /** @type {MatchRecord | undefined} */
    const record = await getJSON(`api/matches/${match}`).catch(() => undefined); // the next visit asks again
    const neverBegun = record?.seats.length === 1 && record.moves.every(({ forfeit }) => forfeit);
    if (record?.seats.some(({ id }) => id === player) && !neverBegun) file(player, record);
    update({});
  }
}

/** @param {string} player @param {Summary} finished A state or a record, which has much more than is kept. */
function file(player, finished) {
  const { match, game, options, ended, seats, results, reason, ending, out, teams, points, ranks } = finished;
  const past = pastMatches(player);
  if (past.some((known) => known.match === match)) return;
  const summary = { match, game, options, ended, seats, results, reason, ending, out, teams, points, ranks };
  browserShelf.set(`matches/${player}`, [summary, ...past].slice(0, kept));
}
