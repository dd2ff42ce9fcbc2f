// Who plays in this tab: whoever is logged in, to the site or with a key, or else the tab's own player, or else the browser's.
// No other module reads or writes the keys "account", "player", "cookie", "erased", "member" and "sent".
import { embedder, isFramed } from "../framed/where.js";
import { bearer, getJSON } from "./api.js";
import { KeyCookie, renewCookieMs } from "./key-cookie.js";
import { looksLikeKey, plainKey } from "./member-key.js";
import { login } from "./site.js";
import { browserStorage, tabStorage } from "./storage.js";
import { traces } from "./traces.js";

/** @import {Welcome} from "../protocol.js" */
/** @import {JSONStorage} from "./storage.js" */

/**
 * @typedef {object} StoredPlayer
 * @property {string} [name] The last that the server gave. It is said only if the server has none.
 * @property {string} [token] Empty once the player has been forgotten, so that other tabs let go of them too.
 * @property {string} [auth] From the site's log-in, or a member's key. Such a player has a name here only if they chose it.
 * @property {boolean} [isKey] The `auth` is a member's key.
 * @property {string} [id] The member whose key it is, once the server has said so.
 * @property {boolean} [listed] False once the player has come by a code, and true once they have played in public.
 * @property {string[]} [screens] The rooms that this browser shows as a shared screen, the latest last.
 */

/** What a visitor who has given no name is called. */
export const guestName = "Guest";

/** The server keeps a copy of the browser's player in a cookie, which outlasts Safari's clearing of script storage. */
const cookieRoute = "api/me/device/player";
const screensKept = 100;

export class Identity {
  /** The name on show. It is empty for a visitor who has given none. */
  name = "";
  /** A new name, until the server has taken or refused it. */
  proposedName = "";
  /** @type {Welcome | undefined} */ welcome;

  /** The stored player for whom the connection has said hello. @type {StoredPlayer} */
  #connected = {};
  /** When a tab of this browser had last heard of an erasure, as of that hello. @type {number | undefined} */
  #lastErasure;
  #browser;
  #tab;
  #login;
  #getJSON;
  #traces;
  #keyCookie;

  /** @param {{browser: JSONStorage, tab: JSONStorage, login: typeof login, getJSON: typeof getJSON, traces: typeof traces}} parts */
  constructor(parts) {
    this.#browser = parts.browser;
    this.#tab = parts.tab;
    this.#login = parts.login;
    this.#getJSON = parts.getJSON;
    this.#traces = parts.traces;
    this.#keyCookie = new KeyCookie(parts.browser, parts.getJSON);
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

  /** Replaces this tab's player, and all that is stored of them. @param {StoredPlayer} player */
  become(player) {
    const [storage, key] = this.#storageAndKey;
    if (!this.tabHasOwnPlayer) this.#browser.set("cookie", {}); // so that the cookie's player does not come back
    storage.set(key, player);
  }

  /** What a frame keeps elsewhere too, since its storage may be blocked. @returns {Record<string, StoredPlayer | undefined>} */
  get backup() {
    return { player: this.#browser.get("player"), account: this.#browser.get("account") };
  }

  /** Fills in what storage has lost. @param {Identity["backup"]} backup */
  restore(backup) {
    for (const key of ["player", "account"]) this.#browser.set(key, this.#browser.get(key) ?? backup[key]);
  }

  /** Leaves nothing with which to act as this tab's player. */
  async forget() {
    if (this.tabHasOwnPlayer) return this.setTabPlayer(undefined);
    await this.#getJSON(cookieRoute, { method: "DELETE" });
    this.become({ token: "" });
  }

  /** Forgets the connected player, whom the server has erased, unless another tab has done so. */
  forgetErased() {
    if (this.needsHello) return;
    if (this.tabHasOwnPlayer) return this.setTabPlayer(undefined);
    this.#browser.set("erased", Date.now());
    if (this.isMember) return this.#replaceAccount({ loggedOut: this.#login.byAuth });
    this.dropGuest();
  }

  /** Whether another tab has forgotten the connected player because of an erasure. */
  get wasErased() {
    return this.needsHello && this.#browser.get("erased") !== this.#lastErasure;
  }

  // How the player is shown.

  /** Whether the lobby may name the player. */
  get listed() {
    return this.stored.listed ?? true;
  }

  noteCameByCode() {
    if (this.stored.listed === undefined) this.save({ listed: false });
  }

  notePlayedInPublic() {
    if (!this.stored.listed) this.save({ listed: true });
  }

  /** Whether this browser shows a room as a shared screen. @param {string} room */
  isScreenOf(room) {
    return this.stored.screens?.includes(room) ?? false;
  }

  /** @param {string} room @param {boolean} isScreen */
  setScreenOf(room, isScreen) {
    if (this.isScreenOf(room) === isScreen) return;
    const others = this.stored.screens?.filter((other) => other !== room) ?? [];
    this.save({ screens: isScreen ? [...others, room].slice(-screensKept) : others });
  }

  // The site's own log-in, and members' keys.

  /** @returns {string | undefined} */
  get auth() {
    return this.#login.byAuth ? this.#browser.get("account")?.auth : this.key;
  }

  /** The `auth`, if it is a member's key. @returns {string | undefined} */
  get key() {
    const account = this.#browser.get("account");
    return account?.isKey ? account.auth : undefined;
  }

  /** Whether the player is, or must be, one of the site's own. */
  get isMember() {
    return !this.#login.guests || this.auth !== undefined;
  }

  /** Stores the site's token or a member's key, and keeps what is stored of the same member. An empty token logs out. @param {string} auth */
  logIn(auth) {
    const { byAuth, keys } = this.#login;
    if (looksLikeKey(auth) && (keys || !byAuth)) return this.logInWithKey(auth);
    if (!byAuth && !this.key) return;
    if (!auth || !byAuth) return this.logOut();
    const last = this.#browser.get("account");
    const isSameMember = subjectOf(auth) && subjectOf(auth) === subjectOf(last?.auth);
    this.#replaceAccount(isSameMember ? { ...last, auth } : { auth });
  }

  /** @param {string} key */
  logInWithKey(key) {
    if (plainKey(key) === plainKey(this.key ?? "")) return;
    this.#replaceAccount({ auth: key, isKey: true });
  }

  logOut() {
    this.#replaceAccount({ loggedOut: true });
  }

  /** A member with a key leaves nothing behind. @param {StoredPlayer & {loggedOut?: boolean}} account */
  #replaceAccount(account) {
    const last = this.#browser.get("account");
    this.#browser.set("account", account);
    this.letGoOfLastMember();
    if (!last?.isKey) return;
    if (last.id) this.#traces.forgetInBrowser(last.id);
    this.#keyCookie.outdate();
    this.#keyCookie.hold();
  }

  /** Clears this tab of a member who has left the browser, and tells whether there was one. */
  letGoOfLastMember() {
    const last = this.#tab.get("member");
    if (!last || last === this.#browser.get("account")?.id) return false;
    this.#tab.set("member", undefined);
    this.#traces.forgetInTab();
    return true;
  }

  /** Gives up the key that the server has refused, and tells whether it was a key. The tab is then nobody's until its next hello. */
  dropRefusedKey() {
    if (!this.key || this.needsHello) return false;
    this.logOut();
    this.#connected = this.stored;
    return true;
  }

  /** The token of the browser's guest, who is kept apart while a member plays. @returns {string | undefined} */
  get guestToken() {
    return this.#browser.get("player")?.token;
  }

  /** For a guest whose token is of no more use. */
  dropGuest() {
    this.#browser.set("cookie", {});
    this.#browser.set("player", { token: "" });
    this.#getJSON(cookieRoute, { method: "DELETE" }).catch(() => {}); // the server would refuse its player anyway
  }

  /**
   * A tab is sent to the log-in once, and not again until it has been let in. A tab that could not remember
   * that is never sent, nor is someone who has logged out, whom the site might log straight back in.
   * Nor is a frame, in which a log-in page would refuse to show.
   */
  get maySendToLogIn() {
    const loggedOut = this.#browser.get("account")?.loggedOut;
    return Boolean(this.#login.url) && !this.#tab.get("sent") && !loggedOut && this.#tab.works && !isFramed;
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
    return Boolean(this.name) || this.isMember;
  }

  /** The site's log-in has no token to give, and usually gives the name. */
  get #isOfSite() {
    return this.welcome !== undefined && !this.welcome.token;
  }

  get mayRename() {
    return !this.#isOfSite || (this.isMember && !this.welcome?.named_by_site);
  }

  /** Whether the stored player is someone other than the connected one. */
  get isOtherPlayer() {
    const { token, auth } = this.stored;
    return token !== this.#connected.token || auth !== this.#connected.auth;
  }

  /** Whether a log-in or another player has been stored since the last hello, as by another tab. */
  get needsHello() {
    if (this.auth !== this.#connected.auth) return true;
    const { token } = this.stored;
    return token !== undefined && !this.#isOfSite && token !== this.#connected.token;
  }

  /** Takes up whoever is stored now, and gives the settings of their connection. */
  hello() {
    const { stored, listed } = this;
    if (this.isOtherPlayer) this.welcome = undefined;
    if (!this.#isOfSite) this.name = stored.name ?? "";
    this.#connected = stored;
    this.#lastErasure = this.#browser.get("erased");
    const { token, auth } = stored;
    // A member has no made-up name, so that the server says if it needs one.
    if (this.isMember)
      return { auth, listed, name: this.proposedName || undefined, fallbackName: stored.name };
    const name = stored.name || guestName;
    return token ? { token, listed, fallbackName: name } : { listed, name };
  }

  /**
   * Stores who the server says this is. It gives false, and stores nothing, if the welcome is out of date. Of tabs
   * that were opened together, the first to be welcomed gives the browser its player, and any may give a name.
   *
   * @param {Welcome} welcome
   */
  accept(welcome) {
    const { token, player } = welcome;
    const { auth, token: sent } = this.#connected;
    const { stored } = this;
    if (this.auth !== auth || (token && ![undefined, token, sent].includes(stored.token))) return false;
    if (token && stored.name && this.#standsForNoName(player.name)) return false;

    this.#connected = { token, auth };
    this.welcome = welcome;
    this.save({ token });
    this.acceptName(player.name);
    if (this.isMember) this.#tab.set("sent", undefined);
    if (this.key) this.#noteMember({ id: player.id, key: this.key });
    return true;
  }

  /** @param {{id: string, key: string}} member */
  #noteMember(member) {
    this.save({ id: member.id });
    this.#tab.set("member", member.id);
    this.#keyCookie.hold(member);
  }

  /** Takes up the name that the server has for the connected player. @param {string} name */
  acceptName(name) {
    if (!this.welcome) return;
    this.welcome.player.name = name;
    if (!this.#isOfSite && this.#standsForNoName(name)) return;
    this.name = name;
    if (this.mayRename && !this.needsHello) this.save({ token: this.#connected.token, name });
  }

  /** A visitor may also choose to be called that. @param {string} name */
  #standsForNoName(name) {
    return name === guestName && !this.name && this.proposedName !== guestName;
  }

  /** Gives up a stored name that the server has refused. */
  dropRefusedName() {
    this.save({ name: "" });
  }

  /** For when the server has not let the visitor in. What is stored stays. */
  dropWelcome() {
    this.welcome = undefined;
    this.name = "";
    this.proposedName = "";
  }

  // What the server keeps.

  /** Takes back a key that only its cookie still has, and clears a cookie that has outlived its member's log-out. */
  async recallKey() {
    if (this.auth) return;
    const key = this.#login.keys ? await this.#keyCookie.recall() : undefined;
    if (this.auth) return; // since a moment ago
    if (key) this.logInWithKey(key);
    else this.#keyCookie.hold();
  }

  /** Takes back a player whom only the cookie still has, and otherwise keeps the cookie up to date. */
  async syncCookie() {
    if (this.tabHasOwnPlayer) return;
    const kept = await this.#readUnknownCookie();
    if (this.isMember) return; // since a moment ago
    if (kept?.token && kept.token !== this.stored.token) this.save(kept);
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
}

/** The subject only says whose a chosen name is, so the token needs no checking. @param {string} jwt */
function subjectOf(jwt) {
  try {
    return JSON.parse(atob(jwt.split(".")[1].replaceAll("-", "+").replaceAll("_", "/"))).sub;
  } catch {
    return undefined;
  }
}

export const identity = new Identity({
  browser: browserStorage,
  tab: tabStorage,
  login,
  traces,
  // An embedder is told its frame's player, so that must never be the player in the browser's cookie.
  getJSON: embedder ? async () => undefined : getJSON,
});
