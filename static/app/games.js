// Reading the server's description of its games.
import { t, textsOf } from "../texts.js";
import { clockWords, ownClocks, usualClock } from "./clocks.js";
import { browserStorage } from "./storage.js";
import { update } from "./store.js";

/** @import {Game, Variant} from "../api-types.js" */
/** @import {Clock, Options} from "../protocol.js" */

/** A game's description in the reader's language. @param {Game} game @returns {Game} */
export function translated(game) {
  const own = textsOf(game.id);
  const typed = /** @type {any[]} */ (game.options).filter(({ kind }) => kind);
  const options = game.options
    .filter((option) => !typed.includes(option))
    .map((option) => ({
      ...option,
      label: own(option.label),
      choices: option.choices.map((choice) => ({
        ...choice,
        label: own(choice.label),
        bare: /^\d|^(yes|no|on|off)$/i.test(choice.label),
      })),
    }));
  // The server's label for a game that has none.
  const solo_label = game.solo_label === "Play the computer" ? t("Play the computer") : own(game.solo_label);
  return { ...game, title: own(game.title), summary: own(game.summary), solo_label, options, typed };
}

/** @param {Game} game @param {Options} options @param {Options} others */
const differences = (game, options, others) =>
  game.options.filter(({ name }) => options[name] !== others[name]).length;

/** The options that are the same in all of a game's variants. Any choice of theirs goes with any variant. @param {Game} game */
export const freeOptions = ({ options, variants }) =>
  options.filter(({ name }) =>
    variants.every((variant) => variant.options[name] === variants[0].options[name]),
  );

/**
 * The nearest of some variants to these options.
 *
 * @param {Game} game
 * @param {Variant[]} variants
 * @param {Options} options
 * @returns {Variant | undefined}
 */
function nearest(game, variants, options) {
  const distance = (/** @type {Variant} */ variant) => differences(game, variant.options, options);
  const [found] = variants.toSorted((a, b) => distance(a) - distance(b));
  const free = freeOptions(game).flatMap(({ name }) => (name in options ? [[name, options[name]]] : []));
  return found && { ...found, options: { ...found.options, ...Object.fromEntries(free) } };
}

/** @param {Game} game @param {Options} options */
export const variantOf = (game, options) => nearest(game, game.variants, options) ?? game.variants[0];

/** The variant nearest to these options that seats more than one, with only such numbers of seats. @param {Game} game @param {Options} options */
export function variantForCompany(game, options) {
  const variants = game.variants
    .map((variant) => ({ ...variant, seats: variant.seats.filter((count) => count > 1) }))
    .filter(({ seats }) => seats.length > 0);
  return nearest(game, variants, options);
}

/** How many people a quick match takes. @param {Game | undefined} game @param {Options} options */
export const quickSeats = (game, options) =>
  Math.min(...((game && variantForCompany(game, options)?.seats) ?? [2]));

/** The games of which a new room can be made. @param {Game[]} games */
export const onOffer = (games) => games.filter((game) => !game.retired);

/** The game on offer that was last played or looked at. @param {Game[]} games @returns {Game | undefined} */
export const lastGame = (games) =>
  onOffer(games).find(({ id }) => id === browserStorage.get("game")) ?? games[0];

/** @param {string} id */
export function noteGame(id) {
  if (browserStorage.get("game") === id) return;
  browserStorage.set("game", id);
  update({});
}

/**
 * The labels of the options that are not the defaults.
 *
 * @param {Game | undefined} game
 * @param {Options} [options]
 */
export const optionWords = (game, options = {}) =>
  (game?.options ?? [])
    .flatMap(({ name, label, choices }) => {
      const choice = choices.slice(1).find(({ value }) => value === options[name]);
      if (!choice) return [];
      return choice.bare ? t("{option} {choice}", { option: label, choice: choice.label }) : choice.label;
    })
    .join(" · ");

/**
 * The title, with any options after it.
 *
 * @param {Game[]} games
 * @param {{game: string, options?: Options}} played
 */
export function fullTitle(games, { game: id, options }) {
  const game = games.find((game) => game.id === id);
  return [game?.title ?? id, optionWords(game, options)].filter(Boolean).join(" · ");
}

/**
 * The title of one queue, with its clock if the game has its own.
 *
 * @param {Game[]} games
 * @param {{game: string, options?: Options, clock?: Clock}} queue
 */
export function queueTitle(games, queue) {
  const named = ownClocks(games.find(({ id }) => id === queue.game)).length > 0;
  return [fullTitle(games, queue), named && clockWords(queue.clock ?? usualClock)]
    .filter(Boolean)
    .join(" · ");
}

/** Whether a room deals again by itself. One that was arranged holds one match of any game. @param {Game | undefined} game @param {{arranged?: boolean}} room */
export const isContinuous = (game, { arranged }) => Boolean(game?.continuous && !arranged);
