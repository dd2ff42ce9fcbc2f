// Who plays in this tab: the browser's player, unless the tab has taken one of its own.
import { dropCookie, readUnknownCookie, writeCookie } from "./cookie.js";
import { getJSON } from "./load.js";
import { browserShelf, tabShelf } from "./storage.js";

/**
 * @typedef {object} Identity
 * @property {string} [name]
 * @property {string} [token] Empty once the player has been forgotten, so that other tabs let go of them too.
 * @property {string} [shared] The player's id, if another device may have them too.
 */

export const tabHasOwnPlayer = () => tabShelf.get("player") !== undefined;

const shelf = () => (tabHasOwnPlayer() ? tabShelf : browserShelf);

/** @returns {Identity} */
export const identity = () => shelf().get("player") ?? {};

/** @param {Identity} changes */
export const saveIdentity = (changes) => shelf().set("player", { ...identity(), ...changes });

/** @param {boolean} own @param {Identity} who */
export const setTabHasOwnPlayer = (own, who = {}) => tabShelf.set("player", own ? who : undefined);

/** Takes back a player whom only the cookie still has, and otherwise keeps the cookie up to date. */
export async function matchCookie() {
  if (tabHasOwnPlayer()) return;
  const kept = await readUnknownCookie();
  const { token, shared } = identity();
  if (kept?.token && kept.token !== token && !shared) saveIdentity(kept);
  if (identity().name) await writeCookie(identity());
}

/** The last hello names a player, so a device with an old name would undo a change that was made on another. */
export async function takeLatestName() {
  const { shared, name } = identity();
  if (!shared) return;
  const latest = await getJSON(`api/players/${shared}`, { signal: AbortSignal.timeout(2000) });
  if (identity().shared === shared && identity().name === name) saveIdentity({ name: latest.name });
}

/** Leaves nothing with which to act as this tab's player. */
export async function dropIdentity() {
  if (tabHasOwnPlayer()) return setTabHasOwnPlayer(false);
  await dropCookie();
  browserShelf.set("player", { token: "" });
}
