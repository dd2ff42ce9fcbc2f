// What a visitor has typed for a game's options. The browser remembers it, and it holds wherever they make a room.
import { browserStorage } from "../app/storage.js";
import { update } from "../app/store.js";

/** @import {Game, TypedOption} from "../api-types.js" */
/** @import {Options} from "../protocol.js" */

/** Each has a key of its own, so that a long text costs no other choice its place. @param {Game} game @param {string} name */
const keyOf = (game, name) => `choices/${game.id}/${name}`;

/** @param {TypedOption} option @param {any} value */
const fits = ({ kind, min = 0, max = Infinity }, value) =>
  kind === "number"
    ? Number.isInteger(value) && value >= min && value <= max
    : typeof value === "string" && value.trim() !== "";

/**
 * A game's typed options, without those that have no value which fits. The server gives those their defaults.
 *
 * @param {Game} game
 * @param {Options} [given] Without it, the values are those that this browser remembers.
 * @returns {Options}
 */
export const typedFor = (game, given) =>
  Object.fromEntries(
    (game.typed ?? []).flatMap((option) => {
      const value = given ? given[option.name] : browserStorage.get(keyOf(game, option.name));
      return fits(option, value) ? [[option.name, value]] : [];
    }),
  );

/** @param {Game} game @param {string} name @param {Options[string]} value */
export function rememberTyped(game, name, value) {
  browserStorage.set(keyOf(game, name), value === "" ? undefined : value);
  update({});
}

/** Whether a value will outlast the page. @param {Game} game @param {string} name */
export const isRemembered = (game, name) => browserStorage.lasts(keyOf(game, name));
