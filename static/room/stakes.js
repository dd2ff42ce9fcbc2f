// What follows when a player drops out, for the questions before resigning, leaving and removing.

import { t } from "../texts.js";

/** @import {Game} from "../api-types.js" */
/** @import {State} from "../protocol.js" */

/** What a seat's forfeit means for the other players, as a sentence or nothing. @param {State} state @param {number} seat @param {Game} [game] */
function forOthers({ vital, teams, you, seats }, seat, game) {
  const ownTeam = you !== undefined && teams?.[you.seat] === teams?.[seat];
  const hasMates = teams?.some((team, other) => team === teams[seat] && other !== seat);
  if (vital?.includes(seat) && hasMates)
    return ownTeam
      ? t("Your whole team loses, and the match is over.")
      : t("Their whole team loses, and the match is over.");
  if (vital?.includes(seat)) return t("The match is then over for everyone.");
  if (!seats.some((other, index) => other && !other.bot && index !== seat)) return "";
  if (game?.stand_in) return t("The computer plays that seat to the end.");
  if (hasMates)
    return ownTeam
      ? t("Your team plays on with one player less.")
      : t("Their team plays on with one player less.");
  return "";
}

/** @param {(string | false | undefined)[]} sentences */
const joined = (sentences) => sentences.filter(Boolean).join(" ");

/** @param {State} state @param {number} seat @param {Game} [game] */
export const resignWords = (state, seat, game) =>
  joined([
    t("Resign, and lose this match?"),
    forOthers(state, seat, game),
    state.rated && t("It costs you rating."),
  ]);

/** What follows from removing a seated player. @param {State} state @param {number} seat @param {Game} [game] */
export function removalWords(state, seat, game) {
  if (state.abort_ms !== undefined) return t("The match is aborted, and counts for no one.");
  if (state.phase === "playing" && !state.out[seat])
    return joined([t("They lose their seat and this match."), forOthers(state, seat, game)]);
  return state.score[state.seats[seat]?.id ?? ""] > 0
    ? t("They lose their seat and their score.")
    : t("They lose their seat.");
}

/** The question before leaving a room, or nothing if leaving costs nothing. @param {State} state @param {string} player */
export function leaveWords({ you, host, score, locked }, player) {
  const costs = joined([
    you && score[player] > 0 && t("You give up your seat and your score."),
    host === player && t("One of the players becomes the host."),
    locked && t("The room is locked, so you cannot come back."),
  ]);
  return costs && joined([t("Leave this room?"), costs]);
}
