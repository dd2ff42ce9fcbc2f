// Keeps the connection where the route says: in the lobby, the queue or a room.

import { Connection } from "../connection.js";
import { reloadIfStale } from "./build.js";
import { loseTournament, tournamentToFollow } from "./following.js";
import { noteGame } from "./games.js";
import { identity, matchCookie, saveIdentity, setTabHasOwnPlayer, takeLatestName } from "./identity.js";
import { bearer, fetchAPI, getJSON, onLogInRefused } from "./load.js";
import { auth, isMember, login, logOut, takeAuthFromAddress } from "./login.js";
import { noteNews } from "./news.js";
import { isSpent } from "./places.js";
import { base, readRoute, show } from "./router.js";
import { changeInOtherTabs, introduce, isOvertaken, nobody, speaker, takeWelcome } from "./speaker.js";
import { serverHas, store, update } from "./store.js";

/** @import {Message, Request, State, Welcome} from "../protocol.js" */
/** @typedef {{code: string, message: string}} Failure */

const farewellMs = 2000;
const askAgainMs = 3000;
/** More would hold up the new room. */
const freedAtOnce = 2;

/** @type {Connection} */
let connection;
/** The connection is in the queue or a room, or on its way there. */
let placed = false;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let subscribeAgain;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let checkCookieAgain;
/** The last auth that a route has refused. @type {string | undefined} */
let doubted;

export async function start() {
  takeAuthFromAddress();
  readRoute();
  if (identity().shared) await takeLatestName().catch(() => {}); // the stored name will do
  startAfresh();
  onLogInRefused(doubtAuth);
  addEventListener("popstate", () => {
    takeAuthFromAddress();
    readRoute();
    const { queue } = store.route;
    // Coming back to the queue starts a new wait.
    if (queue) show("", { replace: true, queue: { ...queue, since: Date.now(), noShow: false } });
    placed ||= auth() !== speaker.known.auth;
    follow();
  });
  for (const event of ["visibilitychange", "pageshow", "online"]) addEventListener(event, checkConnection);
  for (const event of ["storage", "visibilitychange", "pageshow"]) addEventListener(event, followOtherTabs);
  addEventListener("visibilitychange", followOtherDevices);
  // The socket may linger long after its network has gone.
  addEventListener("offline", () => connection.reconnect());
}

export const checkConnection = () => connection.check();

/** Goes to another page. @type {typeof show} */
export function go(path, how) {
  show(path, how);
  follow();
}

/**
 * Sends a request and tells whether it was granted. A refusal becomes a notice, unless it is expected.
 *
 * @param {Request} request
 * @param {string[]} expected
 */
export async function ask(request, ...expected) {
  placed ||= request.type === "create";
  try {
    await connection.send(request);
    return true;
  } catch (error) {
    const { code, message } = /** @type {Failure} */ (error);
    if (code !== "closed" && !expected.includes(code)) update({ notice: message });
    return false;
  }
}

/** For a caller that needs the reply, and shows a refusal itself. @type {Connection["send"]} */
export const request = (request) => connection.send(request);

/** Asks a route under `api/me`. @type {typeof getJSON} */
export const fetchOwn = (path, how) =>
  getJSON(path, { ...how, headers: bearer(speaker.known.auth ?? store.welcome?.token) });

/** A connection outlasts its auth, so a route may be first to find that expired. */
function doubtAuth() {
  if (doubted === speaker.known.auth) return;
  doubted = speaker.known.auth;
  if (store.welcome) connection.reconnect();
}

export function dropAccount() {
  logOut();
  startAfresh();
}

/** Goes to the lobby as whoever is stored now. @param {string} notice */
export function startOver(notice) {
  speaker.proposedName = "";
  placed = true;
  go("", { replace: true });
  update({ notice });
}

/** A name is said in `hello`, so a new one takes a new connection. @param {string} name */
export function rename(name) {
  speaker.proposedName = name;
  startAfresh();
}

/**
 * Gives this tab a player of its own, or the browser's again.
 *
 * @param {boolean} own
 * @param {import("./identity.js").Identity} [who] The tab's own, if it is not a new one.
 */
export function switchPlayer(own, who) {
  setTabHasOwnPlayer(own, who);
  startAfresh();
}

/** One browser is one player with one name, so what another tab has stored holds here too. */
function followOtherTabs() {
  const change = changeInOtherTabs();
  if (!change) return;
  if (change === "player" && store.route.page === "queue") show("", { replace: true });
  startAfresh();
}

function followOtherDevices() {
  if (!document.hidden) takeLatestName().then(followOtherTabs, () => {}); // the stored name will do
}

/**
 * Makes a room, and frees the seats that earlier games alone have left behind.
 *
 * @param {Omit<Request & {type: "create"}, "type">} settings
 */
export function create(settings) {
  const spent = store.places?.filter((place) => isSpent(place) && !place.attended) ?? [];
  for (const { room } of spent.slice(0, freedAtOnce)) connection.send({ type: "quit", room }).catch(() => {}); // it can wait
  return ask({ type: "create", ...settings });
}

/** Enters the room on show afresh. @param {"spectator"} [as] */
export function enterAs(as) {
  show(`r/${store.route.id}`, { replace: true, as });
  update({ ending: undefined });
  takePlace();
}

export async function leave() {
  if (!(await ask({ type: "leave" }))) return;
  update({ state: undefined });
  go("");
}

function startAfresh() {
  connection?.close();
  connect();
  takePlace();
}

function connect() {
  const introduction = introduce();
  let knocking = isMember();
  /** @type {Connection} */
  const own = new Connection({
    url: base,
    past: true,
    ...introduction,
    onMessage(message) {
      if (own !== connection) return;
      if (message.type === "error" && knocking) bar(message);
      else receive(message);
      knocking = false;
    },
    onStatus(status) {
      knocking ||= status === "bad_auth" || status === "forbidden";
      if (own !== connection) return;
      update({ status });
      checkCookie();
    },
  });
  connection = own;
  placed = false;
}

/** The connection has ended for good. @param {Failure} barred */
function bar(barred) {
  const naming = speaker.proposedName ? { typed: speaker.proposedName, hint: barred.message } : undefined;
  speaker.proposedName = "";
  connection.close();
  update({ ...nobody, barred, naming, name: "", status: "open" });
}

/** A browser is not told why a handshake was refused, so the page asks whether that was for want of a log-in. */
async function checkCookie() {
  clearTimeout(checkCookieAgain);
  if (!login.byCookie || login.byAuth || store.status === "open") return;
  checkCookieAgain = setTimeout(checkCookie, askAgainMs);
  const { status, message } = await getJSON("api/me/tournaments").catch((error) => error);
  if (status === 401) bar({ code: "bad_auth", message });
}

function follow() {
  if (placed) stepOut();
  const cleared = { state: undefined, ending: undefined, notice: undefined, naming: undefined };
  update({ ...cleared, chat: [], turnedAway: false, afterNaming: undefined });
  takePlace();
}

/**
 * `leave` would resign, so the way out of a room is to hang up, which keeps the seat. Only
 * asking for a new opponent frees it, so that the last one doesn't wait for a rematch. So does the end of an
 * arranged match, which has none.
 */
function stepOut() {
  const old = connection;
  const done = store.state?.phase === "finished" && (store.route.page === "queue" || store.state.arranged);
  if (done && store.status === "open") {
    const close = () => old.close();
    old.send({ type: "leave" }).then(close, close);
    setTimeout(close, farewellMs);
  } else {
    old.close();
  }
  connect();
}

function takePlace() {
  const { page, id, as, queue } = store.route;
  subscribe();
  followTournament();
  if (store.ending) return;
  if (page === "room")
    occupy({
      type: (speaker.proposedName || store.name || isMember()) && !as ? "join" : "watch",
      room: id,
      past: true,
    });
  if (page === "queue" && queue)
    occupy({ type: "queue", game: queue.game, options: queue.options, ...queue.clock, replace: true });
}

export function followTournament() {
  const tournament = tournamentToFollow();
  if (!tournament) return;
  connection.send({ type: "follow", tournament }).catch((failure) => unfollowed(tournament, failure));
}

/** @param {string | undefined} tournament @param {Failure} failure */
function unfollowed(tournament, { code, message }) {
  if (code === "closed") return;
  if (code === "not_found") loseTournament(tournament);
  if (store.route.page === "tournament" && store.route.id === tournament)
    update({ ending: { code, message } });
}

/** A tournament's code looks like a room's. @param {Failure} failure */
async function tryTournament(failure) {
  const { id, entry } = store.route;
  const reply = await fetchAPI(`api/tournaments/${id}`, { method: "HEAD" }).catch(() => {});
  if (store.route.entry !== entry) return;
  if (reply?.ok) go(`t/${id}`, { replace: true });
  else update({ ending: failure, state: undefined });
}

/** Every page follows the player's places, and the lobby and the queue follow the rest too. */
function subscribe() {
  clearTimeout(subscribeAgain);
  connection
    .send({ type: "lobby", on: ["lobby", "queue"].includes(store.route.page), places: true, changes: true })
    .catch(({ code }) => {
      if (code === "rate_limited") subscribeAgain = setTimeout(subscribe, askAgainMs);
    });
}

/** @param {Request} request */
function occupy(request) {
  placed = true;
  connection.send(request).catch(refused);
}

/** @param {Failure} failure */
function refused({ code, message }) {
  if (code === "closed") return;
  if (code === "bad_name") {
    const typed = speaker.proposedName || store.name;
    if (!speaker.proposedName) saveIdentity({ name: "" });
    if (!speaker.proposedName && store.route.page === "queue") show("", { replace: true });
    rename("");
    update({ naming: { typed, hint: message } });
  } else if (code === "room_full" && store.name && !store.route.as) {
    update({ turnedAway: true });
    enterAs("spectator");
  } else if (code === "not_found") {
    unfollowed(store.tournament?.tournament, { code, message });
  } else if (code === "room_not_found" && store.route.page === "room" && serverHas("tournaments")) {
    tryTournament({ code, message });
  } else if (["room", "queue"].includes(store.route.page)) {
    update({ ending: { code, message }, state: undefined });
  } else {
    update({ notice: message });
  }
}

/** @param {Message} message */
function receive(message) {
  switch (message.type) {
    case "welcome":
      return welcomed(message);
    case "state":
      return arrived(message);
    case "error":
      return refused(message);
    default:
      return noteNews(message);
  }
}

/** @param {Welcome} welcome */
function welcomed(welcome) {
  if (isOvertaken(welcome)) return startAfresh();
  const { token } = welcome;
  const { afterNaming } = store;
  if (takeWelcome(welcome) && !token) takePlace();
  if (speaker.proposedName) {
    speaker.proposedName = "";
    update({ naming: undefined, afterNaming: undefined });
    afterNaming?.();
  }
  if (token && serverHas("players")) matchCookie().then(followOtherTabs, () => {}); // or at the next welcome
  // A node with no features is of the first release, whose page cannot start beside newer nodes.
  if (welcome.features) reloadIfStale(welcome.build);
}

/** @param {State} state */
function arrived(state) {
  const { page, id } = store.route;
  if (page !== "room" || id !== state.room) {
    show(`r/${state.room}`, { replace: page !== "lobby", as: state.you ? undefined : "host" });
    update({ created: state.room });
    if (page !== "room") subscribe();
  }
  if (state.tournament && !store.route.tournament) {
    show(`r/${state.room}`, { replace: true, as: store.route.as, tournament: state.tournament });
    followTournament();
  }
  if (state.room !== store.state?.room) noteGame(state.game);
  update({ state, stateAt: performance.now(), ending: undefined });
}
