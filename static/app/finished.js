// What this browser knows to have finished.
import { browserStorage } from "./storage.js";

/** @import {State} from "../protocol.js" */

const kept = 500;

/** The rooms whose match was over when last seen. @returns {string[]} */
export const finishedRooms = () => browserStorage.get("finished") ?? [];

/** @param {string} player @param {State} state */
export function noteFinished(player, state) {
  const finished = state.phase === "finished" && state.played.some(({ id }) => id === player);
  const others = finishedRooms().filter((code) => code !== state.room);
  browserStorage.set("finished", finished ? [state.room, ...others].slice(0, kept) : others);
}
