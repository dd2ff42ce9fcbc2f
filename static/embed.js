// Puts a room into another site's page. This runs in that page, and is part of the npm package. framed/ runs in the frame.

/** @import {Player, Request, Result} from "./protocol.js" */

/** @typedef {Omit<Extract<Request, {type: "create"}>, "type">} NewRoom The fields of the request `create`. */
/** @typedef {Error & {code: string}} RoomError */

/**
 * A match that has ended. Its lists are in the order of the seats.
 *
 * @typedef {object} MatchResult
 * @property {string} room
 * @property {string} match The match's id.
 * @property {string} game
 * @property {Player[]} players
 * @property {Result[]} results
 * @property {Result} [result] The visitor's own, if they played.
 * @property {number[]} [points]
 * @property {string} [reason] Such as "resigned" or "timeout".
 */

/**
 * @typedef {object} RoomSettings
 * @property {string | {href: string}} url The address of the server's lobby.
 * @property {string} [room] The code of the room to show.
 * @property {NewRoom} [create] The room to make, if there is no code.
 * @property {boolean} [rejoin] If false, `create` makes a room even if this tab has made the same one on this page before.
 * @property {string} [name] Without it, a visitor who has no name is asked for one.
 * @property {string | (() => string | Promise<string>)} [auth] From the site's log-in. A function is asked again when its token is refused.
 * @property {string} [language] Such as "de". The default is the browser's.
 * @property {string} [title] What a screen reader calls the frame.
 * @property {(code: string) => void} [onRoom]
 * @property {(result: MatchResult) => void} [onResult]
 * @property {(error: RoomError) => void} [onError] By default an error goes to the console.
 */

/**
 * What the frame says to the page. The page answers "hello" with a {@link Start}.
 *
 * @typedef {{type: "hello"} | {type: "player", player: unknown} | {type: "room", room: string}
 *   | {type: "result", result: MatchResult} | {type: "error", code: string, message: string}} FrameMessage
 */
/** @typedef {{type: "start", player: any, name?: string, auth?: string, room?: string, create?: NewRoom, made?: string}} Start */

const patienceMs = 30_000;

/** What the page's storage would not take. @type {Map<string, unknown>} */
const unsaved = new Map();

/** JSON under one key of the page's storage. @param {"localStorage" | "sessionStorage"} storage @param {string} key */
const slot = (storage, key) => ({
  get() {
    try {
      return unsaved.get(key) ?? JSON.parse(window[storage][key]);
    } catch {
      return undefined;
    }
  },
  /** @param {unknown} value */
  set(value) {
    try {
      window[storage].setItem(key, JSON.stringify(value));
      unsaved.delete(key);
    } catch {
      unsaved.set(key, value);
    }
  },
});

/** @param {string} code @param {string} message @returns {RoomError} */
const roomError = (code, message) => Object.assign(new Error(message), { code });

/** Throws unless the server lets this page show it in a frame. @param {URL} base @param {AbortSignal} signal */
async function checkAllowed(base, signal) {
  const reply = await fetch(new URL("api/frame", base), { signal }).catch(() => undefined);
  if (reply?.status === 204) return;
  const refusal = await reply?.json().catch(() => undefined);
  if (refusal?.code === "forbidden") throw roomError(refusal.code, refusal.message);
  throw roomError(
    "unavailable",
    `no Parlor server answers at ${base}; check the url, and that the server is up`,
  );
}

/** @param {URL} base @param {RoomSettings} settings */
function newFrame(base, { room, language, title = "Parlor" }) {
  const address = new URL(room ? `r/${encodeURIComponent(room)}` : "", base);
  address.searchParams.set("embed", location.origin);
  if (language) address.searchParams.set("lang", language);
  const frame = document.createElement("iframe");
  frame.src = address.href;
  frame.title = title;
  frame.allow = "autoplay; clipboard-write; screen-wake-lock; web-share";
  frame.style.cssText = "display: block; width: 100%; height: 100%; min-height: min(32rem, 100vh); border: 0";
  return frame;
}

/**
 * Shows a room in an element, which it fills. `unmount` takes the room down at any moment, and keeps the player's seat.
 *
 * @param {{append(child: any): void}} element The type names no part of the DOM, so that a Node program can import the package.
 * @param {RoomSettings} settings
 * @returns {{unmount: () => void}}
 */
export function mountRoom(element, settings) {
  const {
    url,
    room,
    create,
    rejoin = true,
    name,
    auth,
    onRoom,
    onResult,
    onError = console.error,
  } = settings;
  if (!element?.append) throw new TypeError("mountRoom needs an element to put the room in");
  if (!url) throw new TypeError("mountRoom needs the url of a Parlor server");
  if (!room && !create?.game)
    throw new TypeError('mountRoom needs a room\'s code, or create: { game: "chess" }');

  const base = new URL(String(url), location.href);
  base.pathname = base.pathname.replace(/\/?$/, "/");
  const server = `parlor-client ${base.origin}${base.pathname}`;
  // A browser may block or clear what a frame stores, so the page keeps a copy of the player.
  const player = slot("localStorage", `${server} player`);
  const made = slot("sessionStorage", `${server} made ${location.pathname} ${JSON.stringify(create)}`);
  const frame = newFrame(base, settings);
  const mounted = new AbortController();
  const { signal } = mounted;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  /** A frame that has reloaded says these again. */
  const told = { room: "", match: "" };

  /** @param {RoomError} error */
  const fail = (error) => signal.aborted || onError(error);

  async function start() {
    clearTimeout(timer);
    /** @type {Start} */
    const message = {
      type: "start",
      auth: typeof auth === "function" ? await auth() : auth,
      player: player.get(),
      made: rejoin ? made.get() : undefined,
      name,
      room,
      // A framework's proxy of an object cannot be posted.
      create: create && JSON.parse(JSON.stringify(create)),
    };
    frame.contentWindow?.postMessage(message, base.origin);
  }

  /** @param {MessageEvent<FrameMessage>} event */
  function receive({ source, origin, data }) {
    if (source !== frame.contentWindow || origin !== base.origin) return;
    if (data.type === "hello") {
      start().catch((error) => fail(roomError("bad_auth", `the function auth failed: ${error}`)));
    } else if (data.type === "player") {
      player.set(data.player);
    } else if (data.type === "error") {
      fail(roomError(data.code, data.message));
    } else if (data.type === "room" && data.room !== told.room) {
      if (!room && !told.room) made.set(data.room);
      told.room = data.room;
      onRoom?.(data.room);
    } else if (data.type === "result" && data.result.match !== told.match) {
      told.match = data.result.match;
      onResult?.(data.result);
    }
  }

  function show() {
    if (signal.aborted) return;
    addEventListener("message", receive, { signal });
    element.append(frame);
    const silence = `the frame of ${base} has not started; a proxy's header, or a page around this one, may forbid it`;
    timer = setTimeout(() => fail(roomError("unavailable", silence)), patienceMs);
  }

  checkAllowed(base, signal).then(show, fail);
  return {
    unmount() {
      mounted.abort();
      clearTimeout(timer);
      frame.remove();
    },
  };
}
