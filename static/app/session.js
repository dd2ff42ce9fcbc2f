// Keeps the connection where the route says: in the lobby, the queue or a room.
import { Connection } from "../connection.js";
import { reloadIfStale } from "./build.js";
import { identity, saveIdentity, setTabHasOwnPlayer } from "./identity.js";
import { base, readRoute, show } from "./router.js";
import { store, update } from "./store.js";

/** @import {Message, Request, State, Welcome} from "../protocol.js" */
/** @typedef {{code: string, message: string}} Failure */

export const guestName = "Guest";
const chatKept = 200;
const farewellMs = 2000;

/** @type {Connection} */
let connection;
/** The connection is in the queue or a room, or on its way there. */
let placed = false;
/** The last name that the server took. */
let acceptedName = "";

export function start() {
  update({ name: identity().name ?? "" });
  readRoute();
  startAfresh();
  addEventListener("popstate", () => {
    readRoute();
    const { queue } = store.route;
    // Coming back to the queue starts a new wait.
    if (queue) show("", { replace: true, queue: { ...queue, since: Date.now(), noShow: false } });
    follow();
  });
  for (const event of ["visibilitychange", "pageshow", "online"]) addEventListener(event, checkConnection);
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

/** A name is said in `hello`, so a new one takes a new connection. @param {string} name */
export function rename(name) {
  saveIdentity({ name });
  update({ name, naming: undefined });
  startAfresh();
}

/** Gives this tab a player of its own, or the browser's again. @param {boolean} own */
export function switchPlayer(own) {
  setTabHasOwnPlayer(own);
  acceptedName = "";
  update({ name: identity().name ?? "", welcome: undefined, state: undefined });
  startAfresh();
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
  const own = new Connection({
    url: base,
    name: store.name || guestName,
    token: identity().token,
    onMessage: (message) => own === connection && receive(message),
    onStatus: (status) => own === connection && update({ status }),
  });
  connection = own;
  placed = false;
}

function follow() {
  if (placed) stepOut();
  const cleared = { state: undefined, ending: undefined, notice: undefined, naming: undefined };
  update({ ...cleared, chat: [], turnedAway: false });
  takePlace();
}

/**
 * `leave` would resign, so the way out of a room is to hang up, which keeps the seat. But going to
 * the lobby from a finished match frees it, so that no one waits for a rematch.
 */
function stepOut() {
  const old = connection;
  const done = store.state?.phase === "finished" && ["lobby", "queue"].includes(store.route.page);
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
  if (store.ending) return;
  ask({ type: "lobby", on: page === "lobby" }, "rate_limited", "unavailable");
  if (page === "room") occupy({ type: store.name && !as ? "join" : "watch", room: id });
  if (page === "queue") occupy({ type: "queue", game: queue?.game, options: queue?.options, replace: true });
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
    const typed = store.name;
    if (store.route.page === "queue") show("", { replace: true });
    rename(acceptedName);
    update({ naming: { typed, hint: message } });
  } else if (code === "room_full" && store.name && !store.route.as) {
    update({ turnedAway: true });
    enterAs("spectator");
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
    case "lobby":
      return update({ lobby: message });
    case "state":
      return arrived(message);
    case "chat":
      return update({ chat: [...store.chat, message].slice(-chatKept) });
    case "left":
      return left(message.reason);
    case "error":
      return refused(message);
  }
}

/** @param {Welcome} welcome */
function welcomed(welcome) {
  const namedBySite = !welcome.token;
  const wasGuest = !store.name;
  acceptedName = wasGuest && !namedBySite ? "" : welcome.player.name;
  // Another tab may have stored a name since this one said hello.
  saveIdentity({ token: welcome.token, name: identity().name || acceptedName });
  update({ welcome, name: acceptedName });
  if (wasGuest && namedBySite) takePlace();
  reloadIfStale(welcome.build);
}

/** @param {State} state */
function arrived(state) {
  const { page, id } = store.route;
  if (page !== "room" || id !== state.room) {
    show(`r/${state.room}`, { replace: page !== "lobby", as: state.you ? undefined : "host" });
    update({ created: state.room });
    ask({ type: "lobby", on: false }, "rate_limited", "unavailable");
  }
  update({ state, stateAt: performance.now(), ending: undefined });
}

/** @param {string} reason */
function left(reason) {
  const { state } = store;
  const requeued = reason === "no_show" && state?.you && state.seats[state.you.seat]?.ready;
  if (requeued) {
    show("", {
      replace: true,
      queue: { game: state.game, options: state.options, since: Date.now(), noShow: true },
    });
  }
  update({ state: undefined, chat: [], ending: requeued ? undefined : { code: reason } });
}
