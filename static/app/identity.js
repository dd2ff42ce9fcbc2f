// Who plays in this tab: whoever is logged in to the site, or else the tab's own player, or else the browser's.
// No other module reads or writes the keys "account", "player", "cookie" and "sent".
import { bearer, getJSON } from "./api.js";
import { login } from "./site.js";
import { browserStorage, tabStorage } from "./storage.js";

/** @import {Welcome} from "../protocol.js" */
/** @import {JSONStorage} from "./storage.js" */

/**
 * @typedef {object} StoredPlayer
 * @property {string} [name]
 * @property {string} [token] Empty once the player has been forgotten, so that other tabs let go of them too.
 * @property {string} [auth] From the site's log-in. Such a player has a name here only if they chose it.
 * @property {string} [shared] The player's id, if another device may have them too.
 */

export const guestName = "Guest";

/** The server keeps a copy of the browser's player in a cookie, which outlasts Safari's clearing of script storage. */
const cookieRoute = "api/me/device/player";
/** A cookie has a limited life, and can be cleared by itself. */
const renewCookieMs = 24 * 3600_000;

export class Identity {
  /** The name on show. It is empty for a visitor who has given none. */
  name = "";
  /** A new name, until the server has taken or refused it. */
  proposedName = "";
  /** @type {Welcome | undefined} */ welcome;

  /** The stored player for whom the connection has said hello. @type {StoredPlayer} */
  #connected = {};
  #browser;
  #tab;
  #login;
  #getJSON;

  /** @param {{browser: JSONStorage, tab: JSONStorage, login: typeof login, getJSON: typeof getJSON}} parts */
  constructor(parts) {
    this.#browser = parts.browser;
    this.#tab = parts.tab;
    this.#login = parts.login;
    this.#getJSON = parts.getJSON;
  }

  // What is stored.

  /** @returns {[JSONStorage, string]} */
  get #storageAndKey() {
    if (this.isMember) return [this.#browser, "account"];
    return [this.tabHasOwnPlayer ? this.#tab : this.#browser, "player"];
  }

  /** @returns {StoredPlayer} */
  get stored() {
    const [storage, key] = this.#storageAndKey;
    return storage.get(key) ?? {};
  }

  /** @param {StoredPlayer} changes */
  save(changes) {
    const [storage, key] = this.#storageAndKey;
    storage.set(key, { ...this.stored, ...changes });
  }

  get tabHasOwnPlayer() {
    return !this.isMember && this.#tab.get("player") !== undefined;
  }

  /** @param {StoredPlayer | undefined} player `{}` is a new player, and undefined the browser's again. */
  setTabPlayer(player) {
    this.#tab.set("player", player);
  }

  /** Leaves nothing with which to act as this tab's player. */
  async forget() {
    if (this.tabHasOwnPlayer) return this.setTabPlayer(undefined);
    await this.#getJSON(cookieRoute, { method: "DELETE" });
    this.#browser.set("cookie", {});
    this.#browser.set("player", { token: "" });
  }

  // The site's own log-in.

  /** @returns {string | undefined} */
  get auth() {
    return this.#login.byAuth ? this.#browser.get("account")?.auth : undefined;
  }

  /** Whether the player is, or must be, one of the site's own. */
  get isMember() {
    return !this.#login.guests || this.auth !== undefined;
  }

  /** Stores the site's token, and keeps a name that the same member chose. An empty token logs out. @param {string} auth */
  logIn(auth) {
    if (!this.#login.byAuth) return;
    if (!auth) return this.logOut();
    const last = this.#browser.get("account");
    const isSameMember = subjectOf(auth) && subjectOf(auth) === subjectOf(last?.auth);
    this.#browser.set("account", { auth, name: isSameMember ? last.name : undefined });
  }

  logOut() {
    this.#browser.set("account", { loggedOut: true });
  }

  /**
   * A tab is sent to the log-in once, and not again until it has been let in. A tab that could not remember
   * that is never sent, nor is someone who has logged out, whom the site might log straight back in.
   */
  get maySendToLogIn() {
    const loggedOut = this.#browser.get("account")?.loggedOut;
    return Boolean(this.#login.url) && !this.#tab.get("sent") && !loggedOut && this.#tab.works;
  }

  noteSentToLogIn() {
    this.#tab.set("sent", true);
  }

  // The connection.

  /** What a route under `api/me` takes as proof of the connected player. */
  get credential() {
    return this.#connected.auth ?? this.welcome?.token;
  }

  get maySit() {
    return Boolean(this.proposedName || this.name) || this.isMember;
  }

  /** The site's log-in has no token to give, and usually gives the name. */
  get #isOfSite() {
    return this.welcome !== undefined && !this.welcome.token;
  }

  get mayRename() {
    return !this.#isOfSite || (this.isMember && this.#connected.name === this.name);
  }

  /** Whether the stored player is someone other than the connected one. */
  get isOtherPlayer() {
    const { token, auth } = this.stored;
    return token !== this.#connected.token || auth !== this.#connected.auth;
  }

  /** Whether a log-in, another player or a new name has been stored since the last hello, as by another tab. */
  get needsHello() {
    if (this.auth !== this.#connected.auth) return true;
    const { name, token } = this.stored;
    if (token === undefined || this.#isOfSite) return false;
    return token !== this.#connected.token || name !== this.#connected.name;
  }

  /** Takes up whoever is stored now, and gives the fields of their hello. */
  hello() {
    const { stored } = this;
    if (this.isOtherPlayer) this.welcome = undefined;
    if (!this.#isOfSite) this.name = stored.name ?? "";
    this.#connected = stored;
    // A member's first hello has no made-up name, so that the server says if it needs one.
    const name = this.proposedName || (this.isMember ? stored.name : this.name || guestName);
    return { name, token: stored.token || undefined, auth: stored.auth };
  }

  /**
   * Stores who the server says this is. It gives false, and stores nothing, if the browser has another player
   * by now: of tabs that were opened together, the first to be welcomed gives the browser its player.
   *
   * @param {Welcome} welcome
   */
  accept(welcome) {
    const { token, player } = welcome;
    const { auth, name, token: sent } = this.#connected;
    const stored = this.stored.token;
    if (this.auth !== auth || (token && ![undefined, token, sent].includes(stored))) return false;

    const storesName = this.proposedName || (!token && !this.isMember);
    this.#connected = { token, auth, name: storesName ? player.name : name };
    this.save(storesName ? this.#connected : { token });
    if (this.isMember) this.#tab.set("sent", undefined);
    this.name = this.maySit || !token ? player.name : "";
    this.proposedName = "";
    this.welcome = welcome;
    return true;
  }

  /** Gives up the name that the server has refused, whether proposed or stored. */
  dropRefusedName() {
    if (!this.proposedName) this.save({ name: "" });
    this.proposedName = "";
  }

  /** For when the server has not let the visitor in. What is stored stays. */
  dropWelcome() {
    this.welcome = undefined;
    this.name = "";
    this.proposedName = "";
  }

  // What the server keeps.

  /** Takes back a player whom only the cookie still has, and otherwise keeps the cookie up to date. */
  async syncCookie() {
    if (this.tabHasOwnPlayer) return;
    const kept = await this.#readUnknownCookie();
    if (this.isMember) return; // since a moment ago
    const { token, shared } = this.stored;
    if (kept?.token && kept.token !== token && !shared) this.save(kept);
    await this.#writeCookie(this.stored);
  }

  /** Reads the cookie only if storage has no note of it, as after a clearing. @returns {Promise<StoredPlayer | undefined>} */
  async #readUnknownCookie() {
    if (this.#browser.get("cookie")) return undefined;
    const kept = await this.#getJSON(cookieRoute, { method: "POST" });
    if (!this.#browser.get("cookie")) this.#browser.set("cookie", {});
    return kept;
  }

  /** @param {StoredPlayer} player */
  async #writeCookie({ token, name }) {
    const last = this.#browser.get("cookie");
    const isFresh =
      last?.token === token && last?.name === name && Math.abs(Date.now() - last?.at) < renewCookieMs;
    if (!name || isFresh) return;
    await this.#getJSON(`${cookieRoute}?name=${encodeURIComponent(name)}`, {
      method: "PUT",
      headers: bearer(token),
    });
    this.#browser.set("cookie", { token, name, at: Date.now() });
  }

  /** The last hello names a player, so a device with an old name would undo a change that was made on another. */
  async fetchLatestName() {
    const { shared, name } = this.stored;
    if (!shared) return;
    const latest = await this.#getJSON(`api/players/${shared}`, { signal: AbortSignal.timeout(2000) });
    if (this.stored.shared === shared && this.stored.name === name) this.save({ name: latest.name });
  }
}

/** The subject only says whose a chosen name is, so the token needs no checking. @param {string} jwt */
function subjectOf(jwt) {
  try {
    return JSON.parse(atob(jwt.split(".")[1].replaceAll("-", "+").replaceAll("_", "/"))).sub;
  } catch {
    return undefined;
  }
}

export const identity = new Identity({ browser: browserStorage, tab: tabStorage, login, getJSON });
