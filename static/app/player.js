// Keeps one connection open as whoever `identity` says plays in this tab. It knows nothing of pages or rooms.

import { Connection } from "../connection.js";
import { forgetDeals } from "../room/deals.js";
import { t } from "../texts.js";
import { getJSON, setLogIn } from "./api.js";
import { reloadIfStale } from "./build.js";
import { identity } from "./identity.js";
import { isTooManyKeys } from "./member-key.js";
import { refusalWords } from "./refusals.js";
import { base, hasSiteLogIn, login, refreshLogin, servedVersion } from "./site.js";
import { store, update } from "./store.js";

/** @import {Message, Refusal, Welcome} from "../protocol.js" */
/** @import {Failure} from "./position.js" */

/**
 * @typedef {object} Listener
 * @property {(connection: Connection) => void} onConnection A new connection, which is nowhere yet.
 * @property {() => void} onChange The player may be another, or have a name now.
 * @property {(notice: string) => void} onErased The player has been forgotten.
 * @property {(message: Message) => void} onMessage Any message that is not about who the player is.
 */

const checkLogInEveryMs = 3000;
const erasedNotice = t("Your data has been deleted. Your name leaves past matches within a minute.");

/** Clears what the store has of one player. */
const nobody = { state: undefined, places: undefined, tournament: undefined };

/** @type {Listener} */
let listener;
/** @type {Connection} */
let connection;
/** What the connection has told the server of `identity.listed`. */
let listed = true;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let logInTimer;
/** The last credential that a route has refused. @type {string | undefined} */
let refusedCredential;
/** The last version of the owner's settings that the server has told of. */
let siteVersion = servedVersion;

/** @param {Listener} given */
export function startPlayer(given) {
  listener = given;
  setLogIn({ auth: () => (login.guests ? identity.key : identity.auth), onRefused: recheckAuth });
  reconnect();
  for (const event of ["visibilitychange", "pageshow", "online"]) addEventListener(event, checkConnection);
  // Another tab may have changed the player.
  for (const event of ["storage", "visibilitychange", "pageshow"]) addEventListener(event, listener.onChange);
  // The socket may linger long after its network has gone.
  addEventListener("offline", () => connection.reconnect());
}

export const checkConnection = () => connection.check();

/** For a caller that needs the reply, and shows a refusal itself. @type {Connection["send"]} */
export const request = (request) => connection.send(request);

/** Tells the server what has been stored of the player since it was last told. */
export function followIdentity() {
  if (identity.wasErased) erased();
  else if (identity.needsHello) connect();
  if (listed === identity.listed) return;
  listed = identity.listed;
  request({ type: "rename", listed }).catch(() => {
    listed = !identity.listed; // so that the next change of page tries again
  });
}

/** Says hello again, as whoever is stored now. */
export function reconnect() {
  connect();
  listener.onChange();
}

/** Replaces the connection, and so drops every request that waits for the server. */
export function connect() {
  connection?.close();
  if (identity.isOtherPlayer) update({ ...nobody, barred: undefined });
  // A member whose hello is refused has no guest to fall back on.
  let errorBars = identity.isMember;
  listed = identity.listed;
  connection = new Connection({
    url: base,
    past: true,
    ...identity.hello(),
    onMessage(message) {
      if (message.type === "error" && errorBars) bar(message);
      else receive(message);
      errorBars = false;
    },
    onHelloDelayed(refusal) {
      if (isTooManyKeys(refusal)) bar({ ...refusal, code: "bad_auth" });
    },
    onStatus(status) {
      errorBars ||= status === "bad_auth" || status === "forbidden";
      update({ status });
      checkLogInCookie();
    },
  });
  listener.onConnection(connection);
  showIdentity();
}

const showIdentity = () => update({ name: identity.name, welcome: identity.welcome });

/** @param {Message} message */
function receive(message) {
  if (message.type === "welcome") welcomed(message);
  else if (message.type === "player") renamed(message.player.name);
  else if (message.type === "site") followSite(message);
  else if (message.type === "erased") erased();
  else if (message.type === "error" && message.code === "bad_name") storedNameRefused(message);
  else listener.onMessage(message);
}

/** @param {Welcome} welcome */
function welcomed(welcome) {
  if (!identity.accept(welcome)) return reconnect();
  update({ barred: undefined });
  identityChanged();
  reloadIfStale(welcome.build);
  followSite(welcome);
  if (identity.key && identity.guestToken) dropGuestIfNow(welcome.player.id).catch(() => {}); // or at the next welcome
}

/** A guest who has been made a member must not come back when the member logs out. @param {string} member */
async function dropGuestIfNow(member) {
  const { playerOf } = await import("../account/key.js");
  if (playerOf(identity.guestToken ?? "") === member) identity.dropGuest();
}

/** Takes up the owner's settings without a reload, which would cost a player their time. @param {{site_version?: string, chat?: Welcome["chat"]}} site */
async function followSite({ site_version, chat }) {
  if (identity.welcome) identity.welcome.chat = chat;
  if (site_version && site_version !== siteVersion) {
    siteVersion = site_version;
    await refreshLogin();
    update({ siteVersion });
  } else {
    update({});
  }
}

/** @param {string} name */
function renamed(name) {
  identity.acceptName(name);
  identityChanged();
}

function identityChanged() {
  showIdentity();
  listener.onChange();
  if (identity.welcome?.token) identity.syncCookie().then(listener.onChange, () => {}); // or at the next welcome
}

/** @param {Refusal} refusal */
function storedNameRefused(refusal) {
  const typed = identity.name;
  identity.dropRefusedName();
  reconnect();
  nameRefused(typed, refusal);
}

/** The name may be a member's, who is then offered the door. @param {string} typed @param {Failure} failure */
export function nameRefused(typed, failure) {
  update({ naming: { typed, hint: refusalWords(failure) } });
  if (failure.code === "bad_name" && !login.keys) refreshLogin().then(() => update({}));
}

/** Forgets the connected player, whose data has been deleted, and goes on as a new visitor. */
export function erased() {
  const { welcome, stored } = identity;
  if (welcome) forgetDeals(welcome.player.id);
  else import("../account/key.js").then(({ playerOf }) => forgetDeals(playerOf(stored.token ?? "")));
  identity.forgetErased();
  identity.dropWelcome();
  listener.onErased(erasedNotice);
}

/** The connection has ended for good. @param {Failure} failure */
async function bar(failure) {
  const naming = identity.proposedName
    ? { typed: identity.proposedName, hint: refusalWords(failure) }
    : undefined;
  const ended = connection;
  ended.close();
  // What the door must say depends on whether there are guests by now.
  const wasWelcomed = identity.welcome !== undefined;
  const mayHaveChanged = login.guests || wasWelcomed || failure.code !== "bad_auth";
  const hadGuests = login.guests;
  if (mayHaveChanged && failure.code !== "forbidden" && (!hasSiteLogIn || !identity.auth))
    await refreshLogin();
  if (ended !== connection) return;
  const ofKey = failure.code === "bad_auth" && identity.dropRefusedKey();
  if (login.guests && !hadGuests && !ofKey) return reconnect();
  identity.dropWelcome();
  showIdentity();
  update({ ...nobody, barred: { ...failure, ofKey }, naming, status: "open" });
}

/** A connection outlasts its auth, so a route may be first to find that expired. */
function recheckAuth() {
  if (!identity.auth || refusedCredential === identity.credential) return;
  refusedCredential = identity.credential;
  if (store.welcome) connection.reconnect();
}

/** A browser is not told why a handshake was refused, so the page asks whether that was for want of a log-in. */
async function checkLogInCookie() {
  clearTimeout(logInTimer);
  if (!login.byCookie || login.byAuth || store.status === "open") return;
  logInTimer = setTimeout(checkLogInCookie, checkLogInEveryMs);
  const { status, message, text } = await getJSON("api/me/tournaments").catch((error) => error);
  if (status === 401) bar({ code: "bad_auth", message, text });
}
