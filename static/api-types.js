// What the HTTP API gives, as docs/protocol.md describes it. Types only.

/** @import {Clock, Offer, Options, Out, Result, Seat} from "./protocol.js" */

/** @typedef {{rating: number, rd: number, played: number}} Rating */
/** @typedef {{options: Options, seats: number[], teams?: Record<number, number[]>}} Variant */

/**
 * An option whose value is typed.
 *
 * @typedef {object} TypedOption
 * @property {string} name
 * @property {string} label
 * @property {"number" | "lines"} kind
 * @property {number} [min]
 * @property {number} [max]
 * @property {number | string} [default]
 * @property {boolean} [secret]
 * @property {string} [help]
 * @property {{label: string, language?: string, text: string}[]} [examples]
 */

/**
 * An option's lines as its game has understood them.
 *
 * @typedef {{heading?: string[], columns?: string[], rows: Row[], repeats?: Row[], count: number}} Preview
 */

/** @typedef {{line: number, cells: string[]}} Row */

/**
 * @typedef {object} Game
 * @property {string} id
 * @property {string} title
 * @property {string} [icon]
 * @property {string} summary
 * @property {number} version
 * @property {{name: string, label: string, choices: {value: Options[string], label: string, bare?: boolean}[]}[]} options
 *   `bare` is the page's own mark on a choice, such as "3" or "Yes", that says nothing without its option's label.
 * @property {TypedOption[]} [typed] The server lists these among `options`, and the page keeps them apart.
 * @property {Variant[]} variants
 * @property {string} solo_label
 * @property {boolean} [no_chance]
 * @property {boolean} [people_only]
 * @property {boolean} [uneven_teams]
 * @property {boolean} [stand_in]
 * @property {boolean} [rotate]
 * @property {boolean} [continuous]
 * @property {boolean} [sealed]
 * @property {boolean} [rated]
 * @property {Clock[]} [clocks] Those of a quick match.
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
 * @property {Out[]} out
 * @property {number[]} [teams]
 * @property {number[]} [points]
 * @property {number[]} [ranks]
 * @property {string} [sitting] The first match of the run at a continuous table that this one is in.
 * @property {number} [count] In a list of sittings, how many matches the entry stands for.
 */

/**
 * @typedef {object} RecordedStep
 * @property {number} seat
 * @property {unknown} [move]
 * @property {boolean} [auto] The move was made for a person.
 * @property {string} [forfeit]
 * @property {boolean} [undo]
 * @property {boolean} [elapsed] A wait ran out. The step has no seat.
 * @property {"agreed" | "abandoned" | "aborted"} [end]
 * @property {number} [ms]
 * @property {number[]} [banks_ms]
 */

/**
 * A sealed record has no `seed`, `salts` or `moves`.
 *
 * @typedef {Omit<Summary, "out"> & Clock & {
 *   sealed?: boolean,
 *   out?: Out[],
 *   rules: number,
 *   commit: string,
 *   seed?: string,
 *   salts?: string[],
 *   level?: number,
 *   event?: string,
 *   moves?: RecordedStep[],
 * }} MatchRecord
 */

export {};
