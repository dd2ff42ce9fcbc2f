// Who plays in this tab: the browser's player, unless the tab has taken one of its own.
import { browserShelf, tabShelf } from "./storage.js";

/** @typedef {{name?: string, token?: string}} Identity */

export const tabHasOwnPlayer = () => tabShelf.get("player") !== undefined;

const shelf = () => (tabHasOwnPlayer() ? tabShelf : browserShelf);

/** @returns {Identity} */
export const identity = () => shelf().get("player") ?? {};

/** @param {Identity} changes */
export const saveIdentity = (changes) => shelf().set("player", { ...identity(), ...changes });

/** @param {boolean} own */
export const setTabHasOwnPlayer = (own) => tabShelf.set("player", own ? {} : undefined);
