/** @import {Lobby, LobbyChanges} from "../protocol.js" */

/**
 * Gives the lobby after some changes. A number in one of their lists is a position in the old list.
 *
 * @param {Lobby | undefined} lobby @param {LobbyChanges["changes"]} changes @returns {Lobby}
 */
export function withChanges(lobby, changes) {
  /** @type {any} */
  const next = { ...lobby };
  for (const [name, value] of Object.entries(changes)) {
    const old = next[name];
    next[name] = Array.isArray(value)
      ? value.map((entry) => (typeof entry === "number" ? old[entry] : entry))
      : value;
  }
  return next;
}
