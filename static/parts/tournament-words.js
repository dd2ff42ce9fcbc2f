// Why a tournament's pairing came out as it did, for one of its players.
import { html } from "../app/html.js";
import { shownName } from "./words.js";

/** @import {LastPairing, Tournament} from "../protocol.js" */

/** Gives nothing for a pairing that was decided by play. @param {LastPairing} pairing @param {Tournament} tournament */
export function outcomeWords({ opponent, result, reason }, { you }) {
  const name = opponent.name ? html`<bdi>${shownName(opponent)}</bdi>` : "Your opponent";
  const won = result === "won";
  switch (reason) {
    case "no_show":
      return won
        ? html`${name} did not come in time, so you win. `
        : "You were not here in time, so it counts as a loss. ";
    case "withdrawn":
      return won ? html`${name} withdrew, so you win. ` : "It counts as a loss, as you withdrew. ";
    case "removed":
      return won ? "The host removed your opponent, so you win. " : "The host removed you. ";
    case "higher_seed":
      return you?.out
        ? html`${name} goes on as the higher seed, after five draws. `
        : "You go on as the higher seed, after five draws. ";
    case "failed":
      return "The room broke down twice, so it counts as a draw. ";
    default:
      return undefined;
  }
}

/** Why a pairing that is still to be decided has a new room, or none. @type {Record<string, string | undefined>} */
export const delayWords = {
  draw: "It was a draw, so you play again with the seats changed. ",
  failed: "The room broke down, so you play again. ",
  no_room: "The server cannot make your room, as it lacks this game. Tell whoever runs it. ",
};
