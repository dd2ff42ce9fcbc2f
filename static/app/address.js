// The address bar and the tab's history.
import { identity } from "./identity.js";
import { routeOf } from "./route.js";
import { base } from "./site.js";
import { update } from "./store.js";

/** @import {Intent} from "./route.js" */

/** Puts the address's route in the store, and moves a token from `#auth=…` to the identity. */
export function readAddress() {
  // A plus in a token is not a space.
  const auth = new URLSearchParams(location.hash.slice(1).replaceAll("+", "%2B")).get("auth");
  if (auth !== null) {
    history.replaceState(history.state, "", location.pathname + location.search);
    identity.logIn(auth.trim());
  }
  if (!history.state?.entry) history.replaceState({ ...history.state, entry: String(Math.random()) }, "");
  update({ route: routeOf(location.pathname.slice(base.pathname.length), history.state) });
}

/**
 * Changes the address and the route, and sends nothing. See `go` in session.js.
 *
 * @param {string} path
 * @param {Intent & {replace?: boolean}} [how]
 */
export function setAddress(path, { replace, ...intent } = {}) {
  history[replace ? "replaceState" : "pushState"](intent, "", new URL(path, base));
  readAddress();
}
