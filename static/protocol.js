// The shapes of docs/protocol.md. Types only.

/** @typedef {{id: string, name: string}} Player */
/** @typedef {Record<string, string | number | boolean>} Options */
/** @typedef {"waiting" | "playing" | "finished"} Phase */
/** @typedef {"won" | "lost" | "draw"} Result */
/** @typedef {string | null} Out Why a seat dropped out of its match, such as "resigned" or "timeout". */
/** @typedef {"on" | "phrases" | "off"} ChatRule */

/**
 * @typedef {Player & {
 *   online?: boolean,
 *   ready?: boolean,
 *   bot?: boolean,
 *   offline_ms?: number,
 *   removable_ms?: number,
 * }} Seat `removable_ms` is the wait until the other players may remove this one, if they ever may.
 */

/**
 * A room as one viewer sees it, with the fields that the server leaves out filled in.
 *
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
 * @property {number} clock_ms
 * @property {{seat: number, n: number, moves: unknown[]} | undefined} you
 * @property {unknown} view
 * @property {Result[]} results
 * @property {Player[]} played
 * @property {Record<string, number>} score
 * @property {string} reason
 * @property {string} [ending] The game's own word for how the match ended.
 * @property {boolean} public
 * @property {boolean} quick
 * @property {Out[]} out
 * @property {number[]} [teams] A team for each seat.
 * @property {string} host The host's id, or empty.
 * @property {number} [host_offline_ms]
 * @property {boolean} locked
 * @property {ChatRule} chat
 * @property {string[]} removed The ids of the last players to be removed.
 */

/**
 * @typedef {object} Welcome
 * @property {"welcome"} type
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
 * @property {{game: string, options: Options, count: number}[]} waiting
 * @property {Listing[]} rooms
 */

/**
 * A public room.
 *
 * @typedef {object} Listing
 * @property {string} room
 * @property {string} game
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
 * @property {Seat[]} with
 * @property {Result} [result]
 * @property {string} [out]
 */

/** @typedef {{type: "chat", room: string, from: Player, seat: number | null, text: string, line?: string}} Chat */
/** @typedef {{type: "places", places: Place[]}} Places */
/** @typedef {{type: "left", room: string, reason: string}} Left */
/** @typedef {{type: "error", id?: string, code: string, message: string}} Refusal */
/** @typedef {Welcome | State | Lobby | Places | Chat | Left | Refusal} Message */
/** @typedef {{type: string, [field: string]: unknown}} Request */

/** @typedef {{options: Options, seats: number[]}} Variant */

/**
 * @typedef {object} Game
 * @property {string} id
 * @property {string} title
 * @property {string} summary
 * @property {number} version
 * @property {{name: string, label: string, choices: {value: Options[string], label: string}[]}[]} options
 * @property {Variant[]} variants
 * @property {string} solo_label
 * @property {boolean} [no_chance]
 * @property {boolean} [people_only]
 * @property {string} [board]
 * @property {string} [style]
 */

/**
 * A finished match, as a player's page lists it.
 *
 * @typedef {object} Summary
 * @property {string} match
 * @property {string} game
 * @property {Options} options
 * @property {number} ended
 * @property {Seat[]} seats
 * @property {Result[]} results
 * @property {string} reason
 * @property {string} [ending]
 * @property {Out[]} [out]
 */

/**
 * @typedef {Summary & {
 *   rules: number,
 *   commit: string,
 *   seed: string,
 *   salts: string[],
 *   moves: {seat: number, move?: unknown, forfeit?: string}[],
 * }} MatchRecord
 */

export {};
