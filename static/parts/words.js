import { html } from "../app/html.js";

/** @import {Player, Result} from "../protocol.js" */

/** @type {Record<string, string>} */
export const forfeitWords = { resigned: "by resignation", timeout: "on time" };

/** The server's messages start in lower case and have no full stop. @param {string} message */
export const sentence = (message) =>
  message.replace(/^./, (first) => first.toUpperCase()).replace(/([^.!?])$/, "$1.");

/**
 * "Ada, Lin and Sam", each name isolated so that its direction cannot reorder the rest.
 *
 * @param {Pick<Player, "name">[]} players
 */
export const nameList = (players) =>
  players.map(({ name }, index) => {
    const separator = index === players.length - 1 ? " and " : ", ";
    return html`${index > 0 && separator}<bdi>${name}</bdi>`;
  });

/** Such as "Ada wins on time". @param {Player[]} players @param {Result[]} results @param {string} reason */
export function verdict(players, results, reason) {
  if (results.every((result) => result === "draw")) return "It is a draw";
  const winners = players.filter((_, seat) => results[seat] === "won");
  const how = reason in forfeitWords && ` ${forfeitWords[reason]}`;
  if (winners.length > 0) return html`${nameList(winners)} ${winners.length > 1 ? "win" : "wins"}${how}`;
  const losers = players.filter((_, seat) => results[seat] === "lost");
  return html`${nameList(losers)} ${losers.length > 1 ? "lose" : "loses"}${how}`;
}
