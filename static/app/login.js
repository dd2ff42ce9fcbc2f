// The site's own log-in: what the server says of it, and the token that it hands the page.
import { browserShelf, tabShelf } from "./storage.js";

const meta = /** @type {HTMLMetaElement | null} */ (document.querySelector("meta[name=login]"));

export const login = {
  url: meta?.content ?? "",
  byAuth: meta?.dataset.auth === "true",
  byCookie: meta?.dataset.cookie === "true",
  guests: meta?.dataset.guests !== "false",
};

/** @returns {string | undefined} */
export const auth = () => (login.byAuth ? browserShelf.get("account")?.auth : undefined);

/** Whether the player is, or must be, one of the site's own. */
export const isMember = () => !login.guests || auth() !== undefined;

/** Moves a token from `#auth=…` to storage. An empty one logs out. */
export function takeAuthFromAddress() {
  // A plus in a token is not a space.
  const given = new URLSearchParams(location.hash.slice(1).replaceAll("+", "%2B")).get("auth")?.trim();
  if (given === undefined) return;
  history.replaceState(history.state, "", location.pathname + location.search);
  if (!login.byAuth) return;
  if (!given) return logOut();
  const last = browserShelf.get("account");
  const name = subject(given) && subject(given) === subject(last?.auth) ? last.name : undefined;
  browserShelf.set("account", { auth: given, name });
}

/** It only says whose a chosen name is, so it needs no checking. @param {string} jwt */
function subject(jwt) {
  try {
    return JSON.parse(atob(jwt.split(".")[1].replaceAll("-", "+").replaceAll("_", "/"))).sub;
  } catch {
    return undefined;
  }
}

export const logOut = () => browserShelf.set("account", { loggedOut: true });

/** The site's log-in, with the way back to this page. */
export function loginLink() {
  const link = new URL(login.url, location.href);
  link.searchParams.set("return_to", location.origin + location.pathname + location.search);
  return link.href;
}

/**
 * A tab is sent once, and not again until it has been let in. One that could not remember that is never sent,
 * nor is someone who has logged out, whom the site might log straight back in.
 */
export const maySendToLogIn = () =>
  Boolean(login.url) && !tabShelf.get("sent") && !browserShelf.get("account")?.loggedOut && tabShelf.works;

/** @param {boolean} sent */
export const setSentToLogIn = (sent) => tabShelf.set("sent", sent || undefined);
