// Keeps the connection where the address says: a change of address or of player ends in `reconcile`.

import { followDeals, stopFollowingDeals } from "../room/deals.js";
import { readAddress, setAddress } from "./address.js";
import { intentFor, playsInPublic, queueAfter, remedyFor, seatsScreen } from "./answers.js";
import { bearer, fetchAPI, getJSON } from "./api.js";
import { isResting, loseTournament, ownTournament } from "./following.js";
import { noteGame } from "./games.js";
import { identity } from "./identity.js";
import { noteNews } from "./news.js";
import { isSpent } from "./places.js";
import { connect, followIdentity, reconnect, request, startPlayer } from "./player.js";
import { destinationOf, Position } from "./position.js";
import { refusalWords } from "./refusals.js";
import { hasCode } from "./route.js";
import { store, update } from "./store.js";

/** @import {Message, Request, State} from "../protocol.js" */
/** @import {Failure} from "./position.js" */

export { request } from "./player.js";

/** More would hold up the new room. */
const freedAtOnce = 2;

/** @type {Position} */
let position;

export function start() {
  readAddress();
  startPlayer({
    onConnection(connection) {
      position = new Position(connection, refused);
    },
    onChange: reconcile,
    onErased: startOver,
    onMessage: receive,
  });
  addEventListener("popstate", () => {
    readAddress();
    const { queue } = store.route;
    // Coming back to the queue starts a new wait.
    if (queue) setAddress("", { replace: true, queue: { ...queue, since: Date.now(), noShow: false } });
    changePage();
  });
}

const destination = () =>
  destinationOf(store.route, {
    maySit: identity.maySit,
    isOut: Boolean(store.ending),
    tournament: ownTournament(),
    isResting: isResting(),
  });

/** Gets the connection to where the address and the player say. It sends nothing if neither has changed. */
export function reconcile() {
  // A tab that the last member left open must not take the next one into their room.
  if (identity.letGoOfLastMember()) return startOver();
  // A wait is only for the player who began it, and needs a name.
  if (store.route.page === "queue" && (identity.needsHello || !identity.maySit))
    setAddress("", { replace: true });
  followIdentity();
  position.moveTo(destination());
}

/** Goes to another page. @type {typeof setAddress} */
export function go(path, how) {
  setAddress(path, how);
  changePage();
}

function changePage() {
  const { state, route, status } = store;
  // A seat is usually kept. Here it is freed, so that nobody waits for a rematch that will not come.
  if (state?.phase === "finished" && (route.page === "queue" || state.arranged))
    request({ type: "leave" }).catch(() => {});
  // Requests that wait for the server are the last page's, and must not be sent when it is back.
  if (position.attached && status !== "open") connect();
  stopFollowingDeals();
  update({
    state: undefined,
    ending: undefined,
    notice: undefined,
    naming: undefined,
    keyWanted: false,
    chat: [],
    turnedAway: false,
  });
  reconcile();
}

/** Enters the room on show afresh. A shared screen stays one. @param {"spectator" | "host"} [as] */
export function enterAs(as) {
  setAddress(`r/${store.route.id}`, { replace: true, as });
  stopFollowingDeals();
  update({ ending: undefined });
  reconcile();
}

/** Makes the shared screen on show a player's own page. */
export function stopSharing() {
  identity.setScreenOf(store.route.id, false);
  enterAs();
}

/** Goes to the lobby as whoever is stored now. @param {string} [notice] */
export function startOver(notice) {
  identity.proposedName = "";
  connect();
  go("", { replace: true });
  update({ notice });
}

/** Goes on as the member with this key, to the page that was asked for. @param {string} key */
export function enterAsMember(key) {
  const { route, welcome } = store;
  const wasOwnPage = route.page === "player" && route.id === welcome?.player.id;
  identity.proposedName = "";
  identity.logInWithKey(key);
  if (hasCode(route)) identity.noteCameByCode();
  if (wasOwnPage) setAddress("me", { replace: true });
  connect();
  update({ barred: undefined });
  changePage();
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
 * @param {Request} asked
 * @param {string[]} expected
 */
export const ask = (asked, ...expected) => outcomeOf(request(asked), ...expected);

/** Like `ask`, for a request that has been sent. @param {Promise<unknown>} reply @param {string[]} expected */
export async function outcomeOf(reply, ...expected) {
  const { entry } = store.route;
  try {
    await reply;
    return store.route.entry === entry;
  } catch (error) {
    const failure = /** @type {Failure} */ (error);
    if (!["closed", ...expected].includes(failure.code) && store.route.entry === entry)
      update({ notice: refusalWords(failure) });
    return false;
  }
}

/** Asks a route under `api/me`. @type {typeof getJSON} */
export const fetchOwn = (path, how) => getJSON(path, { ...how, headers: bearer(identity.credential) });

/**
 * Makes a room, and frees the seats that earlier games alone have left behind.
 *
 * @param {Omit<Request & {type: "create"}, "type">} settings
 */
export function create(settings) {
  const spent = store.places?.filter((place) => isSpent(place) && !place.attended) ?? [];
  for (const { room } of spent.slice(0, freedAtOnce)) request({ type: "quit", room }).catch(() => {}); // it can wait
  position.attached = true;
  return ask({ type: "create", ...settings });
}

export async function leave() {
  if (!(await ask({ type: "leave" }))) return;
  update({ state: undefined });
  go("");
}

/** @param {Message} message */
function receive(message) {
  if (position.isStale(message)) return;
  if (message.type === "state") stateCame(message);
  else if (message.type === "left") putOut(message.reason);
  else if (message.type === "error") refused(message);
  else noteNews(message);
}

/** @param {State} state */
function stateCame(state) {
  const { route, welcome } = store;
  if (seatsScreen(route, state)) return enterAs("host");
  const intent = intentFor(route, state);
  if (intent) setAddress(`r/${state.room}`, intent);
  if (route.id !== state.room) update({ created: state.room });
  if (state.room !== store.state?.room) {
    noteGame(state.game);
    if (store.route.as === "host") identity.setScreenOf(state.room, true);
  }
  if (playsInPublic(state)) identity.notePlayedInPublic();
  if (welcome) followDeals(state, welcome);
  update({ state, stateAt: performance.now(), ending: undefined });
  position.wasMovedTo(destination());
  followIdentity();
}

/** @param {string} reason */
function putOut(reason) {
  const { state } = store;
  const queue = queueAfter(reason, state);
  update({ state: undefined, chat: [], ending: queue ? undefined : { code: reason, lastSeen: state } });
  if (!queue) return;
  setAddress("", { replace: true, queue });
  position.wasMovedTo(destination());
}

/** @param {Failure} failure @param {Request} [asked] Left out for what the connection has asked by itself. */
function refused(failure, asked) {
  const { code } = failure;
  const { route, tournament: followed } = store;
  switch (remedyFor(route, code, asked, store)) {
    case "unfollow": {
      const tournament = asked && "tournament" in asked ? asked.tournament : followed?.tournament;
      if (code === "not_found") loseTournament(tournament);
      if (route.page === "tournament" && route.id === tournament) update({ ending: failure });
      return;
    }
    case "watch":
      update(code === "room_full" ? { turnedAway: true } : { notice: refusalWords(failure) });
      return enterAs("spectator");
    case "try tournament":
      return tryTournament(failure);
    case "end":
      return update({ ending: failure, state: undefined });
    case "tell":
      return update({ notice: refusalWords(failure) });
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
