// Joins the address, the player and the connection: a change to either of the first two ends in `reconcile`.

import { Connection } from "../connection.js";
import { readAddress, setAddress } from "./address.js";
import { bearer, fetchAPI, getJSON, setLogIn } from "./api.js";
import { reloadIfStale } from "./build.js";
import { clockOf } from "./clocks.js";
import { loseTournament, ownTournament } from "./following.js";
import { noteGame } from "./games.js";
import { identity } from "./identity.js";
import { noteNews } from "./news.js";
import { isSpent } from "./places.js";
import { destinationOf, Position } from "./position.js";
import { base, login } from "./site.js";
import { store, update } from "./store.js";

/** @import {Message, Request, State, Welcome} from "../protocol.js" */
/** @import {Failure} from "./position.js" */

const checkLogInEveryMs = 3000;
/** More would hold up the new room. */
const freedAtOnce = 2;

/** Clears what the store has of one player. */
const nobody = { state: undefined, places: undefined, tournament: undefined };

/** @type {Connection} */
let connection;
/** @type {Position} */
let position;
/** What was asked for by someone who had no name yet. @type {(() => void) | undefined} */
let afterNaming;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let logInTimer;
/** The last credential that a route has refused. @type {string | undefined} */
let refusedCredential;

export async function start() {
  setLogIn({ auth: () => (login.guests ? undefined : identity.auth), onRefused: recheckAuth });
  readAddress();
  await identity.fetchLatestName().catch(() => {}); // the stored name will do
  reconnect();
  addEventListener("popstate", () => {
    readAddress();
    const { queue } = store.route;
    // Coming back to the queue starts a new wait.
    if (queue) setAddress("", { replace: true, queue: { ...queue, since: Date.now(), noShow: false } });
    changePage();
  });
  for (const event of ["visibilitychange", "pageshow", "online"]) addEventListener(event, checkConnection);
  // Another tab, or another device, may have changed the player.
  for (const event of ["storage", "visibilitychange", "pageshow"]) addEventListener(event, reconcile);
  addEventListener("visibilitychange", () => {
    if (!document.hidden) identity.fetchLatestName().then(reconcile, () => {}); // the stored name will do
  });
  // The socket may linger long after its network has gone.
  addEventListener("offline", () => connection.reconnect());
}

const destination = () =>
  destinationOf(store.route, {
    maySit: identity.maySit,
    isOut: Boolean(store.ending),
    tournament: ownTournament(),
  });

/** Gets the connection to where the address and the player say. It sends nothing if neither has changed. */
export function reconcile() {
  if (identity.needsHello) {
    if (identity.isOtherPlayer && store.route.page === "queue") setAddress("", { replace: true });
    connect();
  }
  position.moveTo(destination());
}

/** Says hello again, as whoever is stored now. */
export function reconnect() {
  connect();
  reconcile();
}

export const checkConnection = () => connection.check();

/** Goes to another page. @type {typeof setAddress} */
export function go(path, how) {
  setAddress(path, how);
  changePage();
}

function changePage() {
  const { state, route, status } = store;
  // A seat is usually kept. Here it is freed, so that nobody waits for a rematch that will not come.
  if (state?.phase === "finished" && (route.page === "queue" || state.arranged))
    connection.send({ type: "leave" }).catch(() => {});
  // Requests that wait for the server are the last page's, and must not be sent when it is back.
  if (position.attached && status !== "open") connect();
  afterNaming = undefined;
  update({
    state: undefined,
    ending: undefined,
    notice: undefined,
    naming: undefined,
    chat: [],
    turnedAway: false,
  });
  reconcile();
}

/** Enters the room on show afresh. @param {"spectator"} [as] */
export function enterAs(as) {
  setAddress(`r/${store.route.id}`, { replace: true, as });
  update({ ending: undefined });
  reconcile();
}

/** Goes to the lobby as whoever is stored now. @param {string} notice */
export function startOver(notice) {
  identity.proposedName = "";
  connect();
  go("", { replace: true });
  update({ notice });
}

/** A name is said in `hello`, so a new name takes a new connection. @param {string} name */
export function rename(name) {
  identity.proposedName = name;
  reconnect();
}

/** Does something once the server has taken a new name, unless the page is left first. @param {() => void} action */
export function whenNamed(action) {
  afterNaming = action;
}

/** Gives this tab a player of its own, or the browser's again. @type {typeof identity.setTabPlayer} */
export function switchPlayer(player) {
  identity.setTabPlayer(player);
  reconnect();
}

/**
 * Sends a request, and tells whether it was granted while the page was still on show. A refusal becomes a
 * notice, unless it is expected or the page has been left.
 *
 * @param {Request} request
 * @param {string[]} expected
 */
export async function ask(request, ...expected) {
  const { entry } = store.route;
  try {
    await connection.send(request);
    return store.route.entry === entry;
  } catch (error) {
    const { code, message } = /** @type {Failure} */ (error);
    if (!["closed", ...expected].includes(code) && store.route.entry === entry) update({ notice: message });
    return false;
  }
}

/** For a caller that needs the reply, and shows a refusal itself. @type {Connection["send"]} */
export const request = (request) => connection.send(request);

/** Asks a route under `api/me`. @type {typeof getJSON} */
export const fetchOwn = (path, how) => getJSON(path, { ...how, headers: bearer(identity.credential) });

/**
 * Makes a room, and frees the seats that earlier games alone have left behind.
 *
 * @param {Omit<Request & {type: "create"}, "type">} settings
 */
export function create(settings) {
  const spent = store.places?.filter((place) => isSpent(place) && !place.attended) ?? [];
  for (const { room } of spent.slice(0, freedAtOnce)) connection.send({ type: "quit", room }).catch(() => {}); // it can wait
  position.attached = true;
  return ask({ type: "create", ...settings });
}

export async function leave() {
  if (!(await ask({ type: "leave" }))) return;
  update({ state: undefined });
  go("");
}

const showIdentity = () => update({ name: identity.name, welcome: identity.welcome });

function connect() {
  connection?.close();
  if (identity.isOtherPlayer) update({ ...nobody, barred: undefined });
  // A member whose hello is refused has no guest to fall back on.
  let errorBars = identity.isMember;
  connection = new Connection({
    url: base,
    past: true,
    ...identity.hello(),
    onMessage(message) {
      if (message.type === "error" && errorBars) bar(message);
      else if (!position.isStale(message)) receive(message);
      errorBars = false;
    },
    onStatus(status) {
      errorBars ||= status === "bad_auth" || status === "forbidden";
      update({ status });
      checkLogInCookie();
    },
  });
  position = new Position(connection, refused);
  showIdentity();
}

/** The connection has ended for good. @param {Failure} barred */
function bar(barred) {
  const naming = identity.proposedName ? { typed: identity.proposedName, hint: barred.message } : undefined;
  connection.close();
  identity.dropWelcome();
  showIdentity();
  update({ ...nobody, barred, naming, status: "open" });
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
  const { status, message } = await getJSON("api/me/tournaments").catch((error) => error);
  if (status === 401) bar({ code: "bad_auth", message });
}

/** @param {Message} message */
function receive(message) {
  switch (message.type) {
    case "welcome":
      return welcomed(message);
    case "state":
      return stateCame(message);
    case "left":
      return putOut(message.reason);
    case "error":
      return refused(message);
    default:
      return noteNews(message);
  }
}

/** @param {Welcome} welcome */
function welcomed(welcome) {
  const isRenaming = Boolean(identity.proposedName);
  if (!identity.accept(welcome)) return reconnect();
  showIdentity();
  update({ barred: undefined });
  reconcile(); // the site may have named a visitor who came as a guest
  if (isRenaming) {
    const action = afterNaming;
    afterNaming = undefined;
    update({ naming: undefined });
    action?.();
  }
  if (welcome.token) identity.syncCookie().then(reconcile, () => {}); // or at the next welcome
  reloadIfStale(welcome.build);
}

/** After `create`, the queue, or a spectator's choice of a seat, the address follows the server. @param {State} state */
function stateCame(state) {
  const { route } = store;
  const isNewRoom = route.page !== "room" || route.id !== state.room;
  const withoutSeat = isNewRoom ? "host" : route.as;
  const as = state.you ? undefined : withoutSeat;
  if (isNewRoom || as !== route.as || (state.tournament && !route.tournament))
    setAddress(`r/${state.room}`, { replace: route.page !== "lobby", as, tournament: state.tournament });
  if (isNewRoom) update({ created: state.room });
  if (state.room !== store.state?.room) noteGame(state.game);
  update({ state, stateAt: performance.now(), ending: undefined });
  position.wasMovedTo(destination());
}

/** After a quick match that never began, the server has put whoever was ready back in the queue. @param {string} reason */
function putOut(reason) {
  const { state } = store;
  const requeued =
    reason === "no_show" && state?.you && !state.tournament && state.seats[state.you.seat]?.ready;
  update({ state: undefined, chat: [], ending: requeued ? undefined : { code: reason, lastSeen: state } });
  if (!requeued) return;
  const { game, options } = state;
  setAddress("", {
    replace: true,
    queue: { game, options, clock: clockOf(state), since: Date.now(), noShow: true },
  });
  position.wasMovedTo(destination());
}

/** @param {Failure} failure @param {Request} [request] Left out for what the connection has asked by itself. */
function refused({ code, message }, request) {
  const { page } = store.route;
  if (code === "bad_name") {
    const typed = identity.proposedName || identity.name;
    if (!identity.proposedName && page === "queue") setAddress("", { replace: true });
    identity.dropRefusedName();
    reconnect();
    update({ naming: { typed, hint: message } });
  } else if (request?.type === "follow" || code === "not_found") {
    const tournament = request && "tournament" in request ? request.tournament : store.tournament?.tournament;
    if (code === "not_found") loseTournament(tournament);
    if (page === "tournament" && store.route.id === tournament) update({ ending: { code, message } });
  } else if (code === "room_full" && store.name && !store.route.as) {
    update({ turnedAway: true });
    enterAs("spectator");
  } else if (code === "room_not_found" && page === "room") {
    tryTournament({ code, message });
  } else if (page === "room" || page === "queue") {
    update({ ending: { code, message }, state: undefined });
  } else {
    update({ notice: message });
  }
}

/** A tournament's code looks like a room's. @param {Failure} failure */
async function tryTournament(failure) {
  const { id, entry } = store.route;
  const reply = await fetchAPI(`api/tournaments/${id}`, { method: "HEAD" }).catch(() => {});
  if (store.route.entry !== entry) return;
  if (reply) go(`t/${id}`, { replace: true });
  else update({ ending: failure, state: undefined });
}
