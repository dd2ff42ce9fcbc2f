// The address bar and the tab's history.
import { isFramed } from "../framed/where.js";
import { identity } from "./identity.js";
import { hasCode, routeOf } from "./route.js";
import { base } from "./site.js";
import { update } from "./store.js";

/** @import {Intent} from "./route.js" */

/** @param {Intent} intent */
const newEntry = (intent) => ({ ...intent, entry: String(Math.random()) });

/** Puts the address's route in the store, and tells the identity what the address says of the player. */
export function readAddress() {
  // A plus in a token is not a space.
  const auth = new URLSearchParams(location.hash.slice(1).replaceAll("+", "%2B")).get("auth");
  if (auth !== null) {
    history.replaceState(history.state, "", location.pathname + location.search);
    identity.logIn(auth.trim());
  }
  const isFromOutside = !history.state?.entry;
  if (isFromOutside) history.replaceState(newEntry(history.state), "");
  const route = routeOf(location.pathname.slice(base.pathname.length), history.state);
  if (isFromOutside && hasCode(route)) identity.noteCameByCode();
  if (route.page === "queue") identity.notePlayedInPublic();
  if (route.page === "room" && identity.isScreenOf(route.id)) route.as = "host";
  update({ route });
}

/**
 * Changes the address and the route, and sends nothing. See `go` in session.js.
 *
 * @param {string} path
 * @param {Intent & {replace?: boolean}} [how]
 */
export function setAddress(path, { replace, ...intent } = {}) {
  const address = new URL(path, base);
  // A frame's query holds its settings, and Back belongs to the page around it.
  if (isFramed) address.search = location.search;
  history[replace || isFramed ? "replaceState" : "pushState"](newEntry(intent), "", address);
  readAddress();
}
