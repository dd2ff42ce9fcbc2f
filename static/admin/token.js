// The admin token. It is kept for this tab alone, so the next person at a shared computer does not find it.
import { tabStorage } from "../app/storage.js";
import { update } from "../app/store.js";

/** @returns {string | undefined} */
export const token = () => tabStorage.get("admin");

/** Whether the server has refused the last token, as it does after a start that made a new one. */
export let wasRefused = false;

/** @param {string | undefined} value @param {boolean} [refused] */
function keep(value, refused = false) {
  tabStorage.set("admin", value);
  wasRefused = refused;
  update({ notice: undefined });
}

export const logIn = (/** @type {string} */ given) => keep(given);
export const logOut = () => keep(undefined);
export const noteRefusal = () => keep(undefined, true);

/** The token in an owner's link, if the text has one. A plus in a token is not a space. @param {string} text */
export function tokenInLink(text) {
  const fragment = text.match(/#(token=\S*)/)?.[1];
  return fragment && (new URLSearchParams(fragment.replaceAll("+", "%2B")).get("token") ?? "");
}

/** Moves a token from the address to the tab's storage. */
export function takeTokenFromAddress() {
  const given = tokenInLink(location.hash);
  if (given === undefined) return;
  history.replaceState(history.state, "", location.pathname + location.search);
  if (given) logIn(given);
}
