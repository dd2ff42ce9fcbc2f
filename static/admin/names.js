// The names of players who are known by an id, as in a ban.
import { call } from "./api.js";

/** @import {Person} from "./types.js" */

/** The server keeps no name for a guest who has never had a seat, so the page remembers those that it has shown. @type {Map<string, string>} */
const seen = new Map();

export const noteName = (/** @type {Person} */ { id, name }) => name && seen.set(id, name);

/** The name is empty if nobody knows it. @param {string} id @returns {Promise<Person>} */
export async function loadPerson(id) {
  const { name, erased } = await call("GET", `players/${encodeURIComponent(id)}`);
  return { id, name: name || (erased ? "Deleted player" : (seen.get(id) ?? "")) };
}
