// What a player has chosen for each game. The browser remembers it, and it holds for every way to play.
import { lastBookmarked } from "../app/bookmark.js";
import { clockOf, isSameClock, ownClocks } from "../app/clocks.js";
import { browserStorage } from "../app/storage.js";
import { update } from "../app/store.js";
import { typedFor } from "../options/remembered.js";
import { language } from "../texts.js";

/** @import {Game, Variant} from "../api-types.js" */
/** @import {Clock, Options} from "../protocol.js" */

/**
 * @typedef {object} Choices
 * @property {Options} options
 * @property {Clock} clock
 * @property {Clock} [quickClock] The last chosen clock that the queue has, if the game has clocks of its own.
 * @property {number} [level] If the computer has levels.
 * @property {number} [seats]
 * @property {number | "random"} seat
 * @property {boolean} listed An invitation is public.
 */

/** The options that a visitor starts with: the game's defaults, but their own `language` if it is a choice. @param {Game} game @returns {Options} */
export function startingOptions({ options, variants }) {
  const languages = options.find(({ name }) => name === "language")?.choices ?? [];
  const defaults = variants[0].options;
  return languages.some(({ value }) => value === language) ? { ...defaults, language } : defaults;
}

/** @param {Game} game @returns {Partial<Choices>} */
const storedChoices = (game) => browserStorage.get(`choices/${game.id}`) ?? bookmarkedChoices(game);

/** The game may have changed since, so a choice that it no longer has gives way to its default. @param {Game} game @returns {Choices} */
export function choicesFor(game) {
  const stored = storedChoices(game);
  const options = game.options.map(({ name, choices }) => {
    const chosen = choices.find(({ value }) => value === stored.options?.[name]);
    return [name, chosen ? chosen.value : startingOptions(game)[name]];
  });
  return {
    options: Object.fromEntries(options),
    clock: clockOf(stored.clock ?? {}),
    quickClock: queueClock(game, stored.quickClock) ?? ownClocks(game)[0],
    level: game.levels ? Math.min(stored.level ?? 1, game.levels) : undefined,
    seats: stored.seats,
    seat: stored.seat ?? 0,
    listed: Boolean(stored.listed),
  };
}

/** Earlier releases kept the choices with the tab's history. @param {Game} game @returns {Partial<Choices>} */
function bookmarkedChoices({ id }) {
  const room = lastBookmarked(`room/${id}`);
  const quickClock = lastBookmarked(`clock/${id}`);
  return {
    options: lastBookmarked(`options/${id}`),
    clock: lastBookmarked(`room-clock/${id}`) ?? quickClock,
    quickClock,
    level: lastBookmarked(`level/${id}`),
    seats: room?.wanted,
    listed: room?.listed,
  };
}

/** This clock, if the game's queue has it. @param {Game} game @param {Clock} [clock] */
const queueClock = (game, clock) => clock && ownClocks(game).find((own) => isSameClock(own, clock));

/** An option is stored only once it is chosen, so that `language` follows the page's until then. @param {Game} game @param {Partial<Choices>} changes */
export function choose(game, changes) {
  const before = choicesFor(game);
  const quickClock = queueClock(game, changes.clock) ?? before.quickClock;
  const options = { ...storedChoices(game).options, ...changes.options };
  browserStorage.set(`choices/${game.id}`, { ...before, ...changes, options, quickClock });
  update({});
}

/** The chosen number of seats, if the variant allows it. @param {Choices} choices @param {Variant} variant */
export const chosenSeats = ({ seats }, variant) => variant.seats.find((count) => count === seats);

/** The chosen seat, or the first if the room is too small for it. @param {Choices} choices @param {number} seats */
export const seatAmong = ({ seat }, seats) => (seat === "random" || seat < seats ? seat : 0);

/** What `create` needs for a room of this size. @param {Game} game @param {Choices} choices @param {Options} options @param {number} seats */
export function roomFor(game, choices, options, seats) {
  const chosen = seatAmong(choices, seats);
  const seat = chosen === "random" ? Math.floor(Math.random() * seats) : chosen;
  return {
    game: game.id,
    options: { ...options, ...typedFor(game) },
    seats,
    seat,
    level: choices.level,
    ...choices.clock,
  };
}

/** Like `roomFor`, with the computer in every other seat. @type {(...room: Parameters<typeof roomFor>) => ReturnType<typeof roomFor> & {bots: number}} */
export const computerRoomFor = (game, choices, options, seats) => ({
  ...roomFor(game, choices, options, seats),
  bots: seats - 1,
});
