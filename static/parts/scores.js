// Ranks, points and teams in words.

import { t } from "../texts.js";
import { isVoid } from "./words.js";

/** @typedef {Pick<import("../api-types.js").Summary, "results" | "reason" | "untouched" | "teams" | "points" | "ranks">} Scored */

/** Such as "3rd", or nothing where there are only two sides, since the result says it all. @param {Scored} match @param {number} seat */
export function rankWords(match, seat) {
  const { ranks, teams, results } = match;
  const sides = teams ? new Set(teams).size : results.filter(Boolean).length;
  if (!ranks?.[seat] || isVoid(match) || sides <= 2) return "";
  return t("{rank, selectordinal, one {#st} two {#nd} few {#rd} other {#th}}", { rank: ranks[seat] });
}

/** @param {Scored} match @param {number} seat */
export const pointWords = ({ points, results }, seat) =>
  points && results[seat]
    ? t("{n, plural, one {# point} other {# points}}", { n: points[seat] }).replace(/-(?=\d)/, "−")
    : "";

/** Neither won nor came last. @param {Scored} match @param {number} seat */
export const isRunnerUp = (match, seat) =>
  match.results[seat] === "lost" &&
  rankWords(match, seat) !== "" &&
  match.ranks?.[seat] !== Math.max(...(match.ranks ?? []));

/** For a seat's plate, such as "2nd · 34 points", or t("Won") in a team. @param {Scored} match @param {number} seat */
export function scoreWords(match, seat) {
  const won = match.teams && !isVoid(match) && match.results[seat] === "won" && t("Won");
  return [rankWords(match, seat) || won, pointWords(match, seat)].filter(Boolean).join(" · ");
}
