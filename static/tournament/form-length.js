// How long a tournament may take, if every round has a match that uses up its clock.
import { useState } from "../lib/hooks.js";
import { dateAndTime, html } from "../main.js";
import { t } from "../texts.js";
import { Count } from "./form-fields.js";
import { formatOf, rulesOf } from "./form-values.js";

/** @import {Clock, Format} from "../protocol.js" */
/** @import {Values} from "./form-values.js" */

/** @param {Format} format @param {number} asked @param {number} players */
function roundsOf(format, asked, players) {
  if (format === "round_robin") return players - 1 + (players % 2);
  const ofKnockout = Math.ceil(Math.log2(players));
  return format === "swiss" ? Math.min(asked || ofKnockout, Math.ceil(players / 2)) : ofKnockout;
}

/** @param {Clock} timed @param {number} moves */
const secondsEach = ({ clock = 0, bank = 0, increment = 0 }, moves) => bank + (clock + increment) * moves;

/** @param {number} total In minutes. */
function lengthWords(total) {
  const [hours, minutes] = [Math.floor(total / 60), total % 60];
  if (hours === 0) return t("{n, plural, one {# minute} other {# minutes}}", { n: minutes });
  if (minutes === 0) return t("{n, plural, one {# hour} other {# hours}}", { n: hours });
  return t("{hours} h {minutes} min", { hours, minutes });
}

/** A game does not say how many moves it takes, so the host does. @param {{values: Values, entered?: number}} props */
export function Length({ values, entered = 0 }) {
  const [players, setPlayers] = useState(entered > 1 ? entered : 16);
  const [moves, setMoves] = useState(20);
  const { clock, wait, starts } = values;
  const format = formatOf(values);
  const isArena = format === "arena";
  const { variants, index } = rulesOf(values);
  const seats = isArena ? Math.min(...variants[index].seats.filter((count) => count > 1)) : 2;
  const match = Math.ceil((seats * secondsEach(clock, moves)) / 60);
  const rounds = roundsOf(format, values.rounds, players);
  const total = isArena ? values.minutes + match : Math.ceil(rounds * (match + wait / 60));

  const time = lengthWords(isArena ? values.minutes : total);
  const words = isArena
    ? t("It takes {time}, and up to {more} more for the last matches to end.", {
        time,
        more: lengthWords(match),
      })
    : t("{rounds, plural, one {# round} other {# rounds}} may take up to {time}.", { rounds, time });
  const end = starts && t("It should be over by {time}.", { time: dateAndTime(starts + total * 60_000) });
  return html`
    <fieldset>
      <legend>${t("How long it may take")}</legend>
      <div class="ticket-choices">
        ${!isArena && html`<${Count} key="players" label=${t("Expected players")} min=${2} max=${1024} value=${players} set=${setPlayers} />`}
        ${Boolean(clock.clock || clock.increment) && html`<${Count} key="moves" label=${t("Expected moves each")} min=${1} max=${999} value=${moves} set=${setMoves} />`}
      </div>
      <p aria-live="polite">${words} ${end}</p>
    </fieldset>`;
}
