// Reading the server's description of its games.
import { clockWords, ownClocks, usualClock } from "./clocks.js";
import { browserShelf } from "./storage.js";
import { update } from "./store.js";

/** @import {Clock, Game, Options, Variant} from "../protocol.js" */

/** @param {Game} game @param {Options} options @param {Options} others */
const differences = (game, options, others) =>
  game.options.filter(({ name }) => options[name] !== others[name]).length;

/** @param {Game} game @param {Options} options */
export const variantOf = (game, options) =>
  game.variants.find((variant) => differences(game, variant.options, options) === 0) ?? game.variants[0];

/**
 * The variant nearest to these options that seats more than one, with only such numbers of seats.
 *
 * @param {Game} game
 * @param {Options} options
 * @returns {Variant | undefined}
 */
export const variantForCompany = (game, options) =>
  game.variants
    .map((variant) => ({ ...variant, seats: variant.seats.filter((count) => count > 1) }))
    .filter(({ seats }) => seats.length > 0)
    .sort((a, b) => differences(game, a.options, options) - differences(game, b.options, options))[0];

/** How many people a quick match takes. @param {Game | undefined} game @param {Options} options */
export const quickSeats = (game, options) =>
  Math.min(...((game && variantForCompany(game, options)?.seats) ?? [2]));

/** The games of which a new room can be made. @param {Game[]} games */
export const onOffer = (games) => games.filter((game) => !game.retired);

/** The game on offer that was last played or looked at. @param {Game[]} games @returns {Game | undefined} */
export const lastGame = (games) =>
  onOffer(games).find(({ id }) => id === browserShelf.get("game")) ?? games[0];

/** @param {string} id */
export function noteGame(id) {
  if (browserShelf.get("game") === id) return;
  browserShelf.set("game", id);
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
      return /^\d|^(yes|no|on|off)$/i.test(choice.label) ? `${label} ${choice.label}` : choice.label;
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
