import { clockOf, clockWords } from "../app/clocks.js";
import { fullTitle } from "../app/games.js";
import { inSentence, shownName } from "../parts/words.js";
import { t } from "../texts.js";

/** @import {Game} from "../api-types.js" */
/** @import {Clock, Options, Player} from "../protocol.js" */

/**
 * All that a player agrees to by accepting.
 *
 * @param {Game[]} games
 * @param {{game: string, options: Options, rated?: boolean}} room
 * @param {Clock} [timed]
 */
export function termsWords(games, room, timed = {}) {
  const clock = clockOf(timed);
  return [
    fullTitle(games, room),
    clock.clock === 0 ? t("No clock") : clockWords(clock),
    room.rated ? t("Rated") : t("Not rated"),
  ].join(" · ");
}

/** @param {Player} challenger */
export const challengeWords = (challenger) =>
  t("{name} challenges you", { name: inSentence(shownName(challenger)) });
