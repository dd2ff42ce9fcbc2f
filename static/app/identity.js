// Who plays in this tab: whoever is logged in to the site, or else the browser's player, unless the tab has taken one of its own.
import { dropCookie, readUnknownCookie, writeCookie } from "./cookie.js";
import { getJSON } from "./load.js";
import { isMember } from "./login.js";
import { browserShelf, tabShelf } from "./storage.js";

/**
 * @typedef {object} Identity
 * @property {string} [name]
 * @property {string} [token] Empty once the player has been forgotten, so that other tabs let go of them too.
 * @property {string} [auth] From the site's log-in. Such a player has a name here only if they chose it.
 * @property {string} [shared] The player's id, if another device may have them too.
 */

export const tabHasOwnPlayer = () => !isMember() && tabShelf.get("player") !== undefined;

const shelf = () => (tabHasOwnPlayer() ? tabShelf : browserShelf);
const key = () => (isMember() ? "account" : "player");

/** @returns {Identity} */
export const identity = () => shelf().get(key()) ?? {};

/** @param {Identity} changes */
export const saveIdentity = (changes) => shelf().set(key(), { ...identity(), ...changes });

/** @param {boolean} own @param {Identity} who */
export const setTabHasOwnPlayer = (own, who = {}) => tabShelf.set("player", own ? who : undefined);

/** Takes back a player whom only the cookie still has, and otherwise keeps the cookie up to date. */
export async function matchCookie() {
  if (tabHasOwnPlayer()) return;
  const kept = await readUnknownCookie();
  if (isMember()) return; // since a moment ago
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
