// What this browser knows to have finished.
import { browserShelf } from "./storage.js";

/** @import {State, Summary} from "../protocol.js" */

const kept = 500;

/** Those that the first release's page kept, newest first. @param {string} player @returns {Summary[]} */
export const pastMatches = (player) => browserShelf.get(`matches/${player}`) ?? [];

/** @param {string} player */
export const forgetMatches = (player) => browserShelf.set(`matches/${player}`, undefined);

/** The rooms whose match was over when last seen. @returns {string[]} */
export const finishedRooms = () => browserShelf.get("finished") ?? [];

/** @param {string} player @param {State} state */
export function remember(player, state) {
  const finished = state.phase === "finished" && state.played.some(({ id }) => id === player);
  const others = finishedRooms().filter((code) => code !== state.room);
  browserShelf.set("finished", finished ? [state.room, ...others].slice(0, kept) : others);
}
