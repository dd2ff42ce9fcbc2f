// The shapes of docs/protocol.md. Types only. A test holds the requests and messages to the Go package protocol.

/** @typedef {{id: string, name: string, bot?: boolean}} Player */
/** @typedef {{rating: number, rd: number, played: number}} Rating */
/** @typedef {Record<string, string | number | boolean>} Options */
/** @typedef {"waiting" | "playing" | "finished"} Phase */
/** @typedef {"won" | "lost" | "draw"} Result */
/** @typedef {string | null} Out Why a seat dropped out of its match, such as "resigned" or "timeout". */
/** @typedef {"on" | "phrases" | "off"} ChatRule */
/** @typedef {"draw" | "undo"} Offer */
/** @typedef {"knockout" | "swiss" | "round_robin"} Format */
/** @typedef {{clock?: number, bank?: number, increment?: number, days?: number}} Clock One kind at most. */

/**
 * @typedef {Player & {
 *   online?: boolean,
 *   ready?: boolean,
 *   away?: boolean,
 *   offline_ms?: number,
 *   removable_ms?: number,
 * }} Seat `away`: the computer plays for this person. `removable_ms` is the wait until the other players may
 *   remove this one, if they ever may.
 */

/**
 * @template Move
 * @typedef {object} You
 * @property {number} seat
 * @property {number} n
 * @property {Move[]} moves
 * @property {Move[]} asides The moves that the seat may make though it is not its turn.
 * @property {boolean} [can_undo]
 */

/**
 * A room as one viewer sees it, with the fields that the server leaves out filled in.
 *
 * @template [View=unknown]
 * @template [Move=unknown]
 * @typedef {object} State
 * @property {"state"} type
 * @property {string} room
 * @property {number} seq
 * @property {string} game
 * @property {Options} options
 * @property {Phase} phase
 * @property {string} match
 * @property {number} rules The version of the rules that the match is played by, or 0 if the node doesn't say.
 * @property {string} commit
 * @property {(Seat | null)[]} seats
 * @property {number} spectators
 * @property {number[]} turn
 * @property {string} banner
 * @property {number} clock
 * @property {number} bank
 * @property {number} increment
 * @property {number} days
 * @property {number} clock_ms
 * @property {number[]} banks_ms What each seat had left when the state was made. Empty without a bank.
 * @property {number} level The computer's, or 0 if none was chosen.
 * @property {Partial<Record<Offer, number[]>>} offers The seats that agree.
 * @property {Partial<Record<Offer, number[]>>} declined The seats that may not ask again until they have moved.
 * @property {You<Move> | undefined} you
 * @property {View | undefined} view Absent while the room is waiting.
 * @property {Result[]} results
 * @property {Player[]} played
 * @property {Record<string, number>} score
 * @property {string} reason
 * @property {string} [ending] The game's own word for how the match ended.
 * @property {boolean} public
 * @property {boolean} quick
 * @property {boolean} [rated]
 * @property {Out[]} out
 * @property {number[]} [teams] A team for each seat.
 * @property {number[]} [points] At the end, in a game that keeps score.
 * @property {number[]} [ranks] Likewise. 1 is best.
 * @property {string} host The host's id, or empty.
 * @property {number} [host_offline_ms]
 * @property {boolean} [arranged] A tournament or the site has chosen the players, for one match.
 * @property {string} [tournament] The code of the one that made this room.
 * @property {number} [wait_ms] How long its players still have to come.
 * @property {boolean} locked
 * @property {ChatRule} chat
 * @property {string[]} removed The ids of the last players to be removed.
 */

/**
 * @typedef {object} Welcome
 * @property {"welcome"} type
 * @property {string} [id]
 * @property {number} protocol
 * @property {Player} player
 * @property {string} [token] Absent where the site's own log-in names the player.
 * @property {string[]} [rooms]
 * @property {string} [lan_url]
 * @property {string} [build]
 * @property {ChatRule} [chat] The most that any room allows.
 * @property {string[]} [features] Absent on a node of the first release.
 */

/**
 * @typedef {object} Lobby
 * @property {"lobby"} type
 * @property {number} online
 * @property {Player[]} players
 * @property {Record<string, number>} queues
 * @property {{game: string, options: Options, clock?: Clock, count: number}[]} waiting
 * @property {Listing[]} rooms
 */

/**
 * @typedef {object} LobbyChanges
 * @property {"lobby_changes"} type
 * @property {Record<string, unknown>} changes
 */

/**
 * A public room.
 *
 * @typedef {object} Listing
 * @property {string} room
 * @property {string} game
 * @property {Options} options
 * @property {Phase} phase
 * @property {(Seat | null)[]} seats
 * @property {number} [spectators]
 * @property {boolean} [open] A newcomer could take a seat.
 */

/**
 * A room where the player sits or is the host.
 *
 * @typedef {object} Place
 * @property {string} room
 * @property {string} game
 * @property {Options} options
 * @property {Phase} phase
 * @property {string} [match]
 * @property {boolean} your_turn
 * @property {number} clock_ms
 * @property {boolean} host
 * @property {boolean} seated
 * @property {boolean} attended The player has the room open somewhere, so the turn and the clock may be old.
 * @property {Player[]} with
 * @property {Result} [result]
 * @property {string} [out]
 */

/**
 * @typedef {Omit<Player, "bot"> & {
 *   seed: number,
 *   points: number,
 *   rank: number,
 *   won: number,
 *   lost: number,
 *   draw: number,
 *   withdrawn?: boolean,
 * }} Standing
 */

/**
 * A tournament as one follower sees it.
 *
 * @typedef {Omit<Clock, "days"> & {
 *   type: "tournament",
 *   tournament: string,
 *   name: string,
 *   host: string,
 *   format: Format,
 *   game: string,
 *   options: Options,
 *   chat?: ChatRule,
 *   wait: number,
 *   seq: number,
 *   phase: "open" | "running" | "finished",
 *   round: number,
 *   last_round: number,
 *   room?: string,
 *   you?: Standing & {opponent?: Player, result?: Result, draws?: number, out?: boolean},
 *   barred?: boolean,
 *   entered: number,
 *   leaders: Standing[],
 *   undecided: number,
 *   live: {room: string, names: string[]}[],
 * }} Tournament
 */

/**
 * @typedef {object} Chat
 * @property {"chat"} type
 * @property {string} room
 * @property {Player} from
 * @property {number | null} seat
 * @property {string} text
 * @property {string} [line]
 * @property {boolean} [past]
 */

/** @typedef {{type: "places", places: Place[]}} Places */
/** @typedef {{type: "left", room: string, reason: string}} Left */
/** @typedef {{type: "ok", id?: string, code?: string, tournament?: string}} Granted */
/** @typedef {{type: "error", id?: string, code: string, message: string}} Refusal */

/**
 * @template [View=unknown]
 * @template [Move=unknown]
 * @typedef {Welcome | State<View, Move> | Tournament | Lobby | LobbyChanges | Places | Chat | Left | Refusal} Message
 */

/** @typedef {{type: "hello", name?: string, token?: string, auth?: string, link?: string}} Hello */
/** @typedef {Clock & {game: string, options?: Options}} Table */

/**
 * All that a client may ask after its hello.
 *
 * @template [Move=unknown]
 * @typedef {(
 *   | Table & {type: "queue", replace?: boolean}
 *   | Table & {
 *       type: "create",
 *       seats?: number,
 *       bots?: number,
 *       level?: number,
 *       public?: boolean,
 *       sit?: boolean,
 *       host?: boolean,
 *       chat?: ChatRule,
 *     }
 *   | {type: "join", room: string, seat?: number, past?: boolean}
 *   | {type: "watch", room: string, past?: boolean}
 *   | {type: "quit", room: string}
 *   | {type: "leave"}
 *   | {type: "detach"}
 *   | {type: "ready", salt?: string, commit?: string}
 *   | {type: "move", n: number, move: Move}
 *   | {type: "offer", kind: Offer, n: number, on?: boolean}
 *   | {type: "resign"}
 *   | {type: "back"}
 *   | {type: "fill"}
 *   | {type: "vacate", seat: number}
 *   | {type: "arrange", seats: (string | null)[]}
 *   | {type: "remove", player: string, bar?: boolean}
 *   | {type: "settle", chat?: ChatRule, locked?: boolean}
 *   | {type: "chat", text: string}
 *   | {type: "lobby", on?: boolean, places?: boolean, changes?: boolean}
 *   | {type: "link"}
 *   | {type: "ping"}
 *   | Omit<Table, "days"> & {
 *       type: "organize",
 *       name: string,
 *       format: Format,
 *       rounds?: number,
 *       wait?: number,
 *       chat?: ChatRule,
 *     }
 *   | {type: "follow", tournament: string, on?: true}
 *   | {type: "follow", on: false}
 *   | {type: "enter", tournament: string}
 *   | {type: "withdraw", tournament: string, player?: string}
 *   | {type: "begin", tournament: string}
 * )} Request
 */

/**
 * What grants a request of one type.
 *
 * @template Type
 * @typedef {Type extends "link" ? Granted & {code: string}
 *   : Type extends "organize" ? Granted & {tournament: string}
 *   : Type extends "ping" ? {type: "pong", id?: string}
 *   : Granted} Reply
 */

/** @typedef {{options: Options, seats: number[]}} Variant */

/**
 * @typedef {object} Game
 * @property {string} id
 * @property {string} title
 * @property {string} [icon]
 * @property {string} summary
 * @property {number} version
 * @property {{name: string, label: string, choices: {value: Options[string], label: string}[]}[]} options
 * @property {Variant[]} variants
 * @property {string} solo_label
 * @property {boolean} [no_chance]
 * @property {boolean} [people_only]
 * @property {boolean} [stand_in]
 * @property {boolean} [rotate]
 * @property {boolean} [rated]
 * @property {Clock[]} [clocks] Those of a quick match. Absent on a node of the first release.
 * @property {Offer[]} [offers]
 * @property {number} [levels]
 * @property {Record<string, string>} [endings] A phrase for an `ending`.
 * @property {string} [export] The extension of the game's own file.
 * @property {string} [board]
 * @property {string} [style]
 * @property {boolean} [retired] The page's own mark on a game whose rooms and records open, but that is not on offer.
 */

/**
 * A finished match, as a player's page lists it.
 *
 * @typedef {object} Summary
 * @property {string} match
 * @property {string} game
 * @property {Options} options
 * @property {number} ended
 * @property {boolean} [rated]
 * @property {boolean} [private]
 * @property {boolean} [untouched]
 * @property {Seat[]} seats
 * @property {Result[]} results
 * @property {string} reason
 * @property {string} [ending]
 * @property {Out[]} [out]
 * @property {number[]} [teams]
 * @property {number[]} [points]
 * @property {number[]} [ranks]
 */

/**
 * @typedef {object} RecordedStep
 * @property {number} seat
 * @property {unknown} [move]
 * @property {boolean} [auto] The move was made for a person.
 * @property {string} [forfeit]
 * @property {boolean} [undo]
 * @property {"agreed" | "abandoned"} [end]
 * @property {number} [ms]
 * @property {number[]} [banks_ms]
 */

/**
 * @typedef {Summary & Clock & {
 *   rules: number,
 *   commit: string,
 *   seed: string,
 *   salts: string[],
 *   level?: number,
 *   moves: RecordedStep[],
 * }} MatchRecord
 */

export {};
