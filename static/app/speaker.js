// Who the connection speaks for, and how that is kept in step with what the browser has stored.

import { identity, saveIdentity } from "./identity.js";
import { auth, isMember, setSentToLogIn } from "./login.js";
import { store, update } from "./store.js";

/** @import {Welcome} from "../protocol.js" */

export const guestName = "Guest";

/** Clears what the store has of one player. */
export const nobody = { welcome: undefined, state: undefined, places: undefined, tournament: undefined };

export const speaker = {
  /** As the browser had it stored. @type {import("./identity.js").Identity} */
  known: {},
  /** A new name, until the server has taken or refused it. */
  proposedName: "",
};

/** Whether the name is the player's own to change, and not one that the site has given. */
export const mayRename = () =>
  !store.welcome || Boolean(store.welcome.token) || (speaker.known.name === store.name && isMember());

/** Takes up whoever is stored now, and gives what a `hello` says of them. */
export function introduce() {
  const stored = identity();
  const { token, auth } = speaker.known;
  if (stored.token !== token || stored.auth !== auth) update({ ...nobody, barred: undefined });
  if (!store.welcome || store.welcome.token) update({ name: stored.name ?? "" });
  speaker.known = stored;
  // A member's first hello has no made-up name, so that the server says if it needs one.
  const name = speaker.proposedName || (isMember() ? stored.name : store.name || guestName);
  return { name, token: stored.token || undefined, auth: stored.auth };
}

/** What another tab has stored since, if that calls for a new `hello`. */
export function changeInOtherTabs() {
  const { known } = speaker;
  if (auth() !== known.auth) return "log-in";
  const { name, token } = identity();
  const namedBySite = store.welcome && !store.welcome.token;
  if (token === undefined || namedBySite || (token === known.token && name === known.name)) return;
  return token === known.token ? "name" : "player";
}

/**
 * Whether a welcome is for someone whom the browser no longer has. Of tabs that were
 * opened together, the first to be welcomed gives the browser its player.
 *
 * @param {Welcome} welcome
 */
export function isOvertaken({ token }) {
  const { known } = speaker;
  const stored = identity().token;
  return (
    auth() !== known.auth || Boolean(token && stored !== undefined && ![token, known.token].includes(stored))
  );
}

/** Stores who the server says this is, and tells whether they came with no name. @param {Welcome} welcome */
export function takeWelcome(welcome) {
  const { token, player } = welcome;
  const { known, proposedName } = speaker;
  const cameAsGuest = !proposedName && !store.name && !isMember();
  const named = proposedName || (!token && !isMember());
  speaker.known = { token, auth: known.auth, name: named ? player.name : known.name };
  saveIdentity(named ? speaker.known : { token });
  if (isMember()) setSentToLogIn(false);
  update({ welcome, barred: undefined, name: cameAsGuest && token ? "" : player.name });
  return cameAsGuest;
}
