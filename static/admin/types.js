// What the admin API gives, as docs/admin.md describes it. Types only.

/** @typedef {{id: string, name: string, bot?: boolean}} Person */
/** @typedef {Person & {address: string}} Connected */
/** @typedef {Person & {online?: boolean, member?: boolean, banned?: boolean, played?: number}} Found */
/** @typedef {{who: string, until?: number}} Ban */
/** @typedef {{room: string, game: string, phase: string, seats: (Person | null)[] | null, spectators: number}} OpenRoom */
/** @typedef {{id: string, at: number, room: string, by: Person, about: Person, lines: {from: Person, text: string}[], typed?: string[]}} Report */
/** @typedef {{name: string, games: string[], chat: string, members_only: boolean, keep_days: number}} Choices */
/** @typedef {Choices & {fixed: string[], all_games: {id: string, title: string, casino?: boolean}[]}} Settings */

/**
 * @typedef {object} Health
 * @property {string} version
 * @property {"embedded" | "redis"} store
 * @property {boolean} ready
 * @property {number} nodes
 * @property {number} connections
 * @property {number} rooms
 * @property {{used: number, total: number}} [space]
 * @property {string} [address]
 * @property {{downloadable: boolean, dir?: string, at?: number, error?: string}} backup
 */

/**
 * What every section is given.
 *
 * @typedef {object} Server
 * @property {Health} health
 * @property {Settings} settings
 * @property {{reports: Report[], next?: string, error?: import("../app/api.js").LoadError}} reported The first page of the reports.
 */

export {};
