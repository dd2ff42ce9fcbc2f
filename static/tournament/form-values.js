// What the tournament's form holds: at first, and as a request.
import { clockOf, freeOptions, ownClocks, startingOptions, typedFor, usualClock } from "../main.js";

/** @import {Game} from "../api-types.js" */
/** @import {ChatRule, Clock, Format, Options, Tournament} from "../protocol.js" */

/**
 * @typedef {object} Values
 * @property {string} name
 * @property {Game} game
 * @property {Options} options
 * @property {Options} typed The typed options that have been given.
 * @property {Clock} clock
 * @property {Format} format
 * @property {number} minutes
 * @property {number} rounds Zero leaves it to the server.
 * @property {number} wait
 * @property {ChatRule} chat
 * @property {number} [starts] In Unix milliseconds. Without it, the host starts the tournament.
 * @property {boolean} listed
 * @property {boolean} rated
 * @property {string} [after]
 */

/** An arena seats as many as a quick match does, and the other formats two. @param {Game} game @param {string} format */
export const variantsFor = (game, format) =>
  game.variants.filter(({ seats }) => seats.some((count) => (format === "arena" ? count > 1 : count === 2)));

/** @param {Game} game */
export const usualTerms = (game) => ({
  game,
  options: startingOptions(game),
  typed: typedFor(game),
  clock: ownClocks(game)[0] ?? usualClock,
});

/** @param {Game} game @returns {Values} */
export const usualValues = (game) => ({
  ...usualTerms(game),
  name: "",
  format: "arena",
  minutes: 45,
  rounds: 0,
  wait: 60,
  chat: "on",
  listed: false,
  rated: false,
});

/**
 * @param {Tournament} tournament
 * @param {Game} game The tournament's, unless that is no longer on offer.
 * @returns {Values}
 */
export function valuesOf(tournament, game) {
  const { name, format, options, minutes, wait, chat = "on", starts, after } = tournament;
  const usual = usualValues(game);
  return {
    ...usual,
    ...(game.id === tournament.game && {
      options,
      typed: typedFor(game, options),
      clock: clockOf(tournament),
    }),
    name,
    format,
    minutes: minutes || usual.minutes,
    rounds: tournament.rounds_asked ?? 0,
    wait,
    chat,
    starts,
    after,
    listed: Boolean(tournament.public),
    rated: Boolean(tournament.rated),
  };
}

/** The next such weekday and time on the visitor's clock, which may have been put forward since. @param {number} ms */
export function aWeekAfter(ms) {
  const date = new Date(ms);
  date.setSeconds(0, 0);
  do date.setDate(date.getDate() + 7);
  while (date.getTime() <= Date.now());
  return date.getTime();
}

/** The chosen format, if the game allows it. @param {Values} values @returns {Format} */
export const formatOf = ({ game, format }) => (variantsFor(game, format).length > 0 ? format : "arena");

/** The variants that the format allows, which of them is nearest to the choices, and its options. @param {Values} values */
export function rulesOf(values) {
  const { game, options } = values;
  const variants = variantsFor(game, formatOf(values));
  const shared = variants.map(
    (variant) => game.options.filter(({ name }) => variant.options[name] === options[name]).length,
  );
  const index = shared.indexOf(Math.max(...shared));
  const free = Object.fromEntries(freeOptions(game).map(({ name }) => [name, options[name]]));
  return { variants, index, free, options: { ...variants[index].options, ...free } };
}

/** A text that has not been given is left out, by which an `amend` keeps the one that the server has. @param {Values} values */
export function optionsOf(values) {
  const chosen = Object.entries(rulesOf(values).options).filter(([name]) =>
    values.game.options.some((option) => option.name === name),
  );
  return { ...Object.fromEntries(chosen), ...values.typed };
}

/** The server sends no typed text back, so where the last tournament had one, the next has this browser's. @param {Values} values @param {Tournament} last @returns {Values} */
export function withRememberedLines(values, last) {
  const lines = Object.entries(typedFor(values.game)).filter(([name]) => last.typed?.includes(name));
  return { ...values, typed: { ...values.typed, ...Object.fromEntries(lines) } };
}

/** The fields of `organize` and of `amend`. @param {Values} values */
export function requestOf(values) {
  const { name, game, clock, wait, chat, starts, after } = values;
  const format = formatOf(values);
  return {
    name,
    game: game.id,
    options: optionsOf(values),
    ...clock,
    format,
    minutes: format === "arena" ? values.minutes : undefined,
    rounds: (format === "swiss" && values.rounds) || undefined,
    wait,
    chat,
    starts,
    after,
    public: values.listed,
    rated: Boolean(game.rated && values.rated),
  };
}
