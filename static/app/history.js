// What this browser has seen finish. The server lists only a player's public matches.
import { browserShelf } from "./storage.js";

/** @import {State, Summary} from "../protocol.js" */

const kept = 500;

/** Newest first. @param {string} player @returns {Summary[]} */
export const pastMatches = (player) => browserShelf.get(`matches/${player}`) ?? [];

/** The rooms whose match was over when last seen. @returns {string[]} */
export const finishedRooms = () => browserShelf.get("finished") ?? [];

/** @param {string} player @param {State} state */
export function remember(player, { phase, room, match, game, options, played, results, reason }) {
  const finished = phase === "finished" && played.some(({ id }) => id === player);
  const others = finishedRooms().filter((code) => code !== room);
  browserShelf.set("finished", finished ? [room, ...others].slice(0, kept) : others);

  const past = pastMatches(player);
  if (!finished || past.some((known) => known.match === match)) return;
  const summary = { match, game, options, ended: Date.now(), seats: played, results, reason };
  browserShelf.set(`matches/${player}`, [summary, ...past].slice(0, kept));
}
