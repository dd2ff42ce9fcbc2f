// Giving a first name, or another.

import { isolated } from "../parts/words.js";
import { t } from "../texts.js";
import { identity } from "./identity.js";
import { nameRefused, reconnect, request } from "./player.js";
import { store, update } from "./store.js";

/** @import {Failure} from "./position.js" */

/** What was asked for by someone who had no name yet, and on which page. @type {{action: () => void, entry: string} | undefined} */
let afterNaming;

/** Does something once the server has taken a new name, unless the page is left first. @param {() => void} action */
export function whenNamed(action) {
  afterNaming = { action, entry: store.route.entry };
}

/** @param {string} name */
export async function rename(name) {
  if (identity.proposedName === name) return;
  const before = store.name;
  identity.proposedName = name;
  if (store.barred) reconnect(); // a member with no name is not let in until their hello has one
  const failure = await propose(name);
  if (failure?.code === "closed") return;
  if (identity.proposedName === name) identity.proposedName = "";
  if (failure) return nameRefused(name, failure);

  // The form was closed too late to stop the request.
  if (before && !store.naming)
    update({ notice: t("Your name is now {name}.", { name: isolated(store.name) }) });
  const waiting = afterNaming;
  afterNaming = undefined;
  update({ naming: undefined });
  if (waiting?.entry === store.route.entry) waiting.action();
}

/** Asks again if the connection is replaced, for as long as the name is wanted. @param {string} name @returns {Promise<Failure | undefined>} */
async function propose(name) {
  try {
    await request({ type: "rename", name });
    return undefined;
  } catch (error) {
    const failure = /** @type {Failure} */ (error);
    return failure.code === "closed" && identity.proposedName === name ? propose(name) : failure;
  }
}

/** Closes the form. A name that is still waiting for the server is never sent. */
export function cancelNaming() {
  const isWaiting = identity.proposedName && store.status !== "open";
  identity.proposedName = "";
  afterNaming = undefined;
  update({ naming: undefined });
  if (isWaiting) reconnect();
}
