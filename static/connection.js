// One player's connection to a Parlor server. It has no DOM in it and imports nothing, so any
// page or Node program can use it.

/** @import {Granted, Hello, Message, Refusal, Reply, Request, State} from "./protocol.js" */

/**
 * `open`: connected, and back in its room or the queue. `stalled`: the server cannot take a request just now, and it
 * will be sent again. `bad_auth` and `forbidden` are the end: the player must log in, or is banned.
 * The others give the reason for reconnecting.
 *
 * @typedef {"open" | "stalled" | "dropped" | "restarting" | "full" | "bad_auth" | "forbidden"} Status
 */

/**
 * @template [View=unknown]
 * @template [Move=unknown]
 * @typedef {object} Settings
 * @property {string | {href: string}} url The address of the server's lobby, such as
 *   `http://localhost:8080/`. A query is passed on.
 * @property {string} [name] Names the player, or renames the `token`'s. It may be left out if the server or the
 *   site's own log-in has one. After a reconnect the server's name holds, so no rename is undone.
 * @property {string} [fallbackName] In place of `name`: it is said only if the server has no name for the player.
 * @property {boolean} [listed] False keeps the player's name out of the lobby, until a `rename` says otherwise.
 * @property {string} [token] From an earlier `welcome`, to be the same player again.
 * @property {string | (() => string | undefined | Promise<string | undefined>)} [auth] A site's own token, such as
 *   a JWT. A function is asked for the current one before each `hello`; if it fails, that attempt is given up.
 * @property {(message: Message<View, Move>) => void} onMessage Gets every message but the replies to `send`.
 *   That includes `erased` and a refused `hello`, which are the end, and a refusal to let it back into its room or the queue.
 * @property {(status: Status) => void} [onStatus]
 * @property {(refusal: Refusal) => void} [onHelloDelayed] Hears of a `hello` that is refused for now, and will be said again.
 * @property {boolean} [past] Asks for the last lines of chat whenever it returns to a room.
 * @property {new (url: string) => object} [WebSocket] For Node before 22, such as the one in the package `ws`.
 */

/**
 * @typedef {object} Pending
 * @property {Request} request
 * @property {number} sent How many times.
 * @property {(reply: any) => void} resolve
 * @property {(refusal: Refusal) => void} reject
 * @property {boolean} [restores] It puts a new socket back where the last one was.
 */

const quietMs = 15_000;
const replyMs = 5_000;
const handshakeMs = 10_000;
const firstDelayMs = 250;
const longestDelayMs = 4_000;
const stallsBeforeReconnect = 3;
const closedAsTooBig = 1009;

const temporary = ["unavailable", "rate_limited"];
/** How a hello with no name is refused: for a player whom the server has no name for, and for a new one. */
const nameWanted = ["bad_name", "bad_request"];
const repeatable = [
  "queue",
  "join",
  "watch",
  "ready",
  "move",
  "offer",
  "back",
  "leave",
  "detach",
  "lobby",
  "ping",
  "follow",
  "amend",
  "enter",
  "pause",
  "withdraw",
  "begin",
  "finish",
  "rename",
];

/** @type {Record<string, string[]>} How a repeated request is refused when the first one counted. */
const alreadyCounted = {
  move: ["stale_move"],
  ready: ["wrong_phase"],
  offer: ["stale_move", "wrong_phase", "rate_limited"],
  finish: ["not_found"], // it has deleted an open tournament
};

/**
 * A ban closes with 1008, but so does a late hello. The next hello tells them apart.
 *
 * @type {Record<number, Status>}
 */
const closeCodes = { 1012: "restarting", 1013: "full" };

/**
 * Says hello, and keeps connected until `close`. After a drop it returns to its room or to the
 * queue, follows its tournament again, and sends again whatever is in doubt and safe to repeat.
 *
 * @template [View=unknown] The game's view.
 * @template [Move=unknown] The game's move.
 */
export class Connection {
  #settings;
  /** @type {WebSocket | undefined} */ #socket;
  /** @type {Status | "new" | "closed"} */ #status = "new";
  #whyClosed = refusal("closed", "The connection is closed.");
  #welcomed = false;
  #failures = 0;
  #lastID = 0;

  /** The player's latest name. @type {string | undefined} */ #name;
  /** The program's `name` has yet to reach the server. */
  #renames;
  /** Whether this socket's hello says the name, or leaves it to the server. */
  #saysName = false;

  // Requests go one at a time, so one that is repeated never overtakes another.
  /** @type {Pending[]} */ #outbox = [];
  #busy = false;

  // What a new socket must ask for again.
  /** @type {Request | undefined} */ #lobby;
  /** @type {Request | undefined} */ #following;
  /** @type {Request | undefined} */ #position;
  /** @type {State | undefined} */ #state;
  #paired = false;

  /** @type {ReturnType<typeof setTimeout> | undefined} */ #watchdog;
  /** @type {ReturnType<typeof setTimeout> | undefined} */ #retry;
  #expecting = false;

  /** @param {Settings<View, Move>} settings */
  constructor(settings) {
    this.#settings = { ...settings };
    this.#name = settings.name || settings.fallbackName;
    this.#renames = Boolean(settings.name);
    this.#open();
  }

  /**
   * Sends a request, once connected. The promise gives the `ok`, or rejects with an Error that has the
   * protocol's `code`, or the code `closed` after `close`.
   *
   * @template {Request["type"]} Type
   * @param {Request<Move> & {type: Type}} request
   * @returns {Promise<Reply<Type>>}
   */
  send(request) {
    return new Promise((resolve, fail) => {
      /** @param {Refusal} refusal */
      const reject = ({ type, id, message, ...fields }) => fail(Object.assign(new Error(message), fields));
      this.#outbox.push({ request, sent: 0, resolve, reject });
      if (this.#status === "closed") this.close();
      this.#next();
    });
  }

  /** Makes sure that the socket is alive, or reconnects. Call it when a device wakes or a network changes. */
  check() {
    if (this.#status === "closed") return;
    if (!this.#socket) this.#open();
    else if (this.#welcomed) this.#write({ type: "ping" });
  }

  /** Gives up on the socket at once, and opens another. */
  reconnect() {
    if (this.#status !== "closed") this.#drop();
  }

  /** Disconnects for good. A seat stays the player's. */
  close() {
    this.#status = "closed";
    this.#hangUp();
    for (const pending of this.#outbox.splice(0)) pending.reject(this.#whyClosed);
  }

  #open() {
    this.#hangUp();
    const { url, WebSocket = globalThis.WebSocket } = this.#settings;
    if (!WebSocket) throw new TypeError('Before Node 22, give Connection the WebSocket of the package "ws".');
    const socket = /** @type {WebSocket} */ (new WebSocket(socketAddress(url)));
    this.#socket = socket;
    this.#saysName = this.#renames;
    socket.onopen = () => this.#greet();
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = ({ code }) => (code === closedAsTooBig ? this.#tooBig() : this.#drop(closeCodes[code]));
    // Node 22 sends no close after a failed handshake. Where a close does follow, its code is worth a moment's wait.
    socket.onerror = () => socket === this.#socket && this.#dropAfter(0);
    this.#dropAfter(handshakeMs);
  }

  /** @param {number} ms */
  #dropAfter(ms) {
    clearTimeout(this.#watchdog);
    this.#watchdog = setTimeout(() => this.#drop(), ms);
  }

  async #greet() {
    const socket = this.#socket;
    const { token, listed, auth: source } = this.#settings;
    try {
      const auth = (typeof source === "function" ? await source() : source) || undefined;
      const name = this.#saysName ? this.#name : undefined;
      if (socket === this.#socket) this.#write({ type: "hello", name, token, auth, listed });
    } catch {
      if (socket === this.#socket) this.#drop();
    }
  }

  #hangUp() {
    clearTimeout(this.#watchdog);
    clearTimeout(this.#retry);
    if (this.#socket) {
      const socket = this.#socket;
      this.#socket = undefined;
      // `onerror` stays, since the package `ws` throws an error that nobody listens for.
      socket.onopen = socket.onmessage = socket.onclose = null;
      socket.close();
    }
    this.#welcomed = this.#busy = this.#expecting = false;
  }

  /** @param {Status} [why] */
  #drop(why) {
    this.#hangUp();
    this.#outbox = this.#outbox.filter((pending) => !pending.restores);
    if (this.#outbox[0]?.sent && !isRepeatable(this.#outbox[0].request)) {
      this.#outbox.shift()?.reject(refusal("unavailable", "The connection dropped. Please try again."));
    }
    this.#backOff(() => this.#open());
    this.#report(why ?? (this.#status === "restarting" ? "restarting" : "dropped"));
  }

  /** To send it again would only close the next socket too. */
  #tooBig() {
    const tooBig = refusal("bad_request", "That is more than the server takes in one message.");
    this.#saysName = true; // there is no socket left on which to try with the name
    if (!this.#welcomed) return this.#helloRefused(tooBig);
    this.#outbox.shift()?.reject(tooBig);
    this.#drop();
  }

  /** @param {() => void} action */
  #backOff(action) {
    const ceiling = Math.min(longestDelayMs, firstDelayMs * 1.5 ** this.#failures++);
    this.#retry = setTimeout(action, ceiling * (0.5 + Math.random() / 2));
  }

  /** @param {Status} status */
  #report(status) {
    if (this.#status === status || this.#status === "closed") return;
    this.#status = status;
    this.#settings.onStatus?.(status);
  }

  /** A socket that is closing discards what it is given, some time before it reports the close. */
  get #writable() {
    return this.#socket !== undefined && this.#socket.readyState === this.#socket.OPEN;
  }

  /** Everything written is answered, so silence means a dead socket. @param {(Request | Hello) & {id?: string}} request */
  #write(request) {
    if (this.#writable) this.#socket?.send(JSON.stringify(request));
    if (this.#expecting) return;
    this.#expecting = true;
    this.#dropAfter(replyMs);
  }

  #next() {
    const [pending] = this.#outbox;
    if (!pending || !this.#welcomed || this.#busy || !this.#writable) return;
    this.#busy = true;
    this.#paired = false;
    // The socket that asked first may still be in the queue.
    const again = pending.sent++ > 0 && pending.request.type === "queue" && { replace: true };
    this.#write({ ...pending.request, ...again, id: String(++this.#lastID) });
  }

  /** @param {Message<View, Move> | Reply<"ping"> | Granted} message */
  #receive(message) {
    this.#expecting = false;
    clearTimeout(this.#watchdog);
    this.#watchdog = setTimeout(() => this.check(), quietMs);

    switch (message.type) {
      case "pong":
      case "ok":
        return message.id ? this.#answered(undefined, message) : undefined;
      case "welcome":
        this.#settings.token = message.token ?? this.#settings.token;
        this.#name = message.player.name;
        this.#renames = false;
        this.#restore();
        break;
      case "player":
        this.#name = message.player.name;
        break;
      case "erased":
        this.#end(refusal("closed", "The player's data has been erased."));
        break;
      case "state":
        this.#paired ||= message.room !== this.#state?.room;
        this.#state = Object.assign(message, filledIn(message));
        this.#position = {
          type: message.you ? "join" : "watch",
          room: message.room,
          past: this.#settings.past,
        };
        break;
      case "tournament":
        this.#following = { type: "follow", tournament: message.tournament };
        break;
      case "left":
        this.#position = message.reason === "no_show" ? queueAfterNoShow(this.#state) : undefined;
        break;
      case "error":
        if (message.id) return this.#answered(message);
        if (!this.#welcomed) return this.#helloRefused(message);
        if (message.code === "not_found") this.#following = undefined;
        if (["already_queued", "unknown_game"].includes(message.code)) this.#position = undefined;
    }
    this.#settings.onMessage(message);
  }

  /** @param {Refusal} refusal */
  #helloRefused(refusal) {
    const { code } = refusal;
    if (code === "bad_token") {
      this.#settings.token = undefined;
      this.#open();
    } else if (temporary.includes(code)) {
      this.#drop();
      this.#settings.onHelloDelayed?.(refusal);
    } else if (this.#name && refusal.erased) {
      this.#receive({ type: "erased" });
    } else if (this.#name && !this.#saysName && nameWanted.includes(code)) {
      this.#saysName = true;
      this.#greet();
    } else {
      this.#end(refusal);
      if (code === "bad_auth" || code === "forbidden") this.#settings.onStatus?.(code);
      this.#settings.onMessage(refusal);
    }
  }

  /** @param {Refusal} why */
  #end(why) {
    this.#whyClosed = { ...why, code: "closed" };
    this.close();
  }

  #restore() {
    // To be back in the queue even for a moment might start a match.
    const position = this.#outbox[0]?.request.type === "detach" ? undefined : this.#position;
    const requests = [position, this.#lobby, this.#following].filter((request) => request !== undefined);
    this.#outbox.unshift(
      ...requests.map((request) => ({
        request,
        sent: 0,
        restores: true,
        resolve() {},
        reject: (/** @type {Refusal} */ refusal) => {
          if (request === this.#position) this.#position = undefined;
          if (request === this.#following) this.#following = undefined;
          this.#settings.onMessage(refusal);
        },
      })),
    );
    this.#welcomed = true;
    this.#proceed();
  }

  /** @param {Refusal} [refusal] @param {Reply<"ping"> | Granted} [reply] */
  #answered(refusal, reply = { type: "ok" }) {
    const [pending] = this.#outbox;
    if (refusal && worthRepeating(pending, refusal, this.#state)) return this.#stall(pending);
    this.#outbox.shift();
    this.#busy = false;
    if (!refusal) this.#note(pending.request);
    if (!refusal || (pending.sent > 1 && alreadyCounted[pending.request.type]?.includes(refusal.code)))
      pending.resolve(reply);
    else pending.reject(refusal);
    this.#proceed();
  }

  /** If the trouble lasts, a new socket may reach a node that is well. @param {Pending} pending */
  #stall(pending) {
    if (pending.sent % stallsBeforeReconnect === 0) return this.#drop("stalled");
    this.#backOff(() => {
      this.#busy = false;
      this.#next();
    });
    this.#report("stalled");
  }

  #proceed() {
    this.#next();
    if (this.#outbox[0]?.restores || this.#outbox[0]?.sent > 1) return;
    this.#failures = 0;
    this.#report("open");
  }

  /** Notes where a granted request has put this connection. @param {Request} request */
  #note(request) {
    const { type } = request;
    if (type === "lobby") this.#lobby = request.on === false && !request.places ? undefined : request;
    if (type === "follow" && request.on === false) this.#following = undefined;
    if (type === "rename") this.#settings.listed = request.listed ?? this.#settings.listed;
    if (type === "leave" || type === "detach") this.#position = undefined;
    const { past } = this.#settings;
    // The player may have been moved by the time that it is sent again.
    if (type === "join") this.#position = { type, room: request.room, accept: request.accept, past };
    if (type === "watch") this.#position = { type, room: request.room, past };
    // The room's first state may come before the queue's `ok`.
    if (type === "queue" && !this.#paired) this.#position = { ...request, replace: true };
  }
}

/** @param {Settings["url"]} lobby */
function socketAddress(lobby) {
  const [, address, query = ""] =
    /^([^?#]*)(\?[^#]*)?/.exec((typeof lobby === "string" ? lobby : lobby.href).trim()) ?? [];
  if (/^wss?:\/\/.+\/ws$/.test(address)) return address + query;
  return address.replace(/^http/i, "ws").replace(/\/?$/, "/ws") + query;
}

/** A second "no" might decline a later offer, which the player has not seen. @param {Request} request */
const isRepeatable = (request) =>
  repeatable.includes(request.type) && !(request.type === "offer" && request.on === false);

/** @param {Pending} pending @param {Refusal} refusal @param {State | undefined} state */
function worthRepeating({ request, restores }, { code }, state) {
  if (code !== "rate_limited") return code === "unavailable" && isRepeatable(request);
  // The limit on asides lasts until the seat's next turn, which is too long to wait.
  const isAside = state?.you && state.you.asides.length > 0 && !state.turn.includes(state.you.seat);
  return restores || ["ready", "detach"].includes(request.type) || (request.type === "move" && !isAside);
}

/**
 * After a quick match, the server puts whoever was ready back in the queue.
 *
 * @param {State | undefined} state
 * @returns {Request | undefined}
 */
function queueAfterNoShow(state) {
  if (!state?.you || !state.quick || !state.seats[state.you.seat]?.ready) return undefined;
  const { game, options, clock, bank, increment, days } = state;
  const timed = bank ? { bank, increment } : days ? { days } : { clock };
  return { type: "queue", game, options, ...timed, replace: true };
}

/** The fields of a state that the server leaves out when they are empty. Spreading them from groups is many times slower. */
const emptyFields = () => ({
  match: "",
  banner: "",
  reason: "",
  host: "",
  chat: "on",
  seq: 0,
  rules: 0,
  spectators: 0,
  level: 0,
  clock: 0,
  bank: 0,
  increment: 0,
  days: 0,
  clock_ms: 0,
  banks_ms: [],
  offers: {},
  declined: {},
  options: {},
  score: {},
  turn: [],
  results: [],
  played: [],
  out: [],
  removed: [],
  public: false,
  quick: false,
  locked: false,
});

/** @typedef {keyof ReturnType<typeof emptyFields>} FilledField */

/** @param {Partial<State>} state */
function filledIn(state) {
  const you = state.you && Object.assign({ moves: [], asides: [] }, state.you);
  return Object.assign(emptyFields(), state, { you });
}

/** @param {string} code @param {string} message @returns {Refusal} */
function refusal(code, message) {
  return { type: "error", code, message, text: message };
}
