import { t } from "./texts.js";

/** @import {Owner, View} from "./board.js" */

/** Each colour has a word and a shape. @type {Record<Owner, {name: string, shape: string}>} */
export const owners = {
  0: { name: t("Red"), shape: "▲" },
  1: { name: t("Blue"), shape: "●" },
  none: { name: t("Nobody"), shape: "–" },
  trap: { name: t("Trap"), shape: "✕" },
};

/** @param {number} team */
export const ownerOf = (team) => (team === 0 ? "0" : "1");

/** @param {number} team */
export const teamName = (team) => owners[ownerOf(team)].name;

/** @param {number} seat */
export const givesClues = (seat) => seat < 2;

/** The teams alternate, unless the players chose others. @param {number} seat @param {number[]} [teams] */
export const teamOf = (seat, teams) => teams?.[seat] ?? seat % 2;

/** @param {number} seat @param {number} _seats @param {number[]} [teams] */
export function seatLabel(seat, _seats, teams) {
  const team = teamName(teamOf(seat, teams));
  return givesClues(seat) ? t("{team} clue-giver", { team }) : t("{team} guesser", { team });
}

/** How many of a team's words are still covered. @param {View} view @param {number} team */
export const wordsLeft = ({ key, shown }, team) =>
  [9, 8][team] - key.filter((owner, index) => shown[index] && owner === ownerOf(team)).length;
