// Why a tournament's pairing came out as it did, for one of its players.

import { t } from "../texts.js";
import { inSentence, shownName } from "./words.js";

/** @import {LastPairing, Tournament} from "../protocol.js" */

/** Gives nothing for a pairing that was decided by play. It ends in a space. @param {LastPairing} pairing @param {Tournament} tournament */
export function outcomeWords(pairing, tournament) {
  const words = outcome(pairing, tournament);
  return words && [words, " "];
}

/** @param {LastPairing} pairing @param {Tournament} tournament */
function outcome({ opponent, result, reason }, { you, seats = 2 }) {
  if (seats > 2) return undefined; // `opponent` is only one of several
  const name = opponent.name && inSentence(shownName(opponent));
  const won = result === "won";
  switch (reason) {
    case "no_show":
      if (!won) return t("You were not here in time, so it counts as a loss.");
      return name
        ? t("{name} did not come in time, so you win.", { name })
        : t("Your opponent did not come in time, so you win.");
    case "withdrawn":
      if (!won) return t("It counts as a loss, as you withdrew.");
      return name ? t("{name} withdrew, so you win.", { name }) : t("Your opponent withdrew, so you win.");
    case "removed":
      return won ? t("The host removed your opponent, so you win.") : t("The host removed you.");
    case "higher_seed":
      if (!you?.out) return t("You go on as the higher seed, after five draws.");
      return name
        ? t("{name} goes on as the higher seed, after five draws.", { name })
        : t("Your opponent goes on as the higher seed, after five draws.");
    case "failed":
      return t("The room broke down twice, so it counts as a draw.");
    default:
      return undefined;
  }
}

/** Why a pairing that is still to be decided has a new room, or none. Each ends in a space. @type {Record<string, string | undefined>} */
export const delayWords = {
  draw: `${t("It was a draw, so you play again with the seats changed.")} `,
  failed: `${t("The room broke down, so you play again.")} `,
  no_room: `${t("The server cannot make your room, as it lacks this game. Tell whoever runs it.")} `,
};
