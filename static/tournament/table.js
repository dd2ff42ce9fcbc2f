// A Swiss or a round robin: the standings, beside one round's pairings.
import { html } from "../main.js";
import { t } from "../texts.js";
import { PairingCard } from "./pairing.js";
import { Columns } from "./standings.js";

/** @import {Standing} from "../protocol.js" */
/** @import {Cast} from "./pairing.js" */
/** @import {Whole} from "./whole.js" */

export const partSize = 32;
const columnSize = 16;

/** @param {number} length How many players there are. */
export const placeRanges = (length) =>
  Array.from({ length: Math.ceil(length / partSize) }, (_, part) =>
    t("Places {first, number} to {last, number}", {
      first: part * partSize + 1,
      last: Math.min(length, (part + 1) * partSize),
    }),
  );

/** @param {Whole} whole */
export const tableParts = ({ players }) => placeRanges(players.length);

/** @param {Whole} whole @param {Standing} [player] */
export const tablePart = ({ players }, player) =>
  player ? Math.floor(players.indexOf(player) / partSize) : 0;

/** @param {{whole: Whole, part: number, round: number, cast: Cast}} props */
export function Table({ whole, part, round, cast }) {
  const shown = whole.players.slice(part * partSize, (part + 1) * partSize);
  const pairings = (whole.rounds[round - 1] ?? [])
    .filter(({ players }) => shown.some(({ id }) => players.includes(id)))
    .map(
      (pairing) =>
        html`<li key=${pairing.players[0]}><${PairingCard} pairing=${pairing} cast=${cast} /></li>`,
    );
  return html`
    <div class="score-table ${shown.length > columnSize ? "long" : ""}">
      <${Columns} players=${shown} most=${columnSize} marked=${cast.marked} />
      <div><h2>${t("Round {round, number}", { round })}</h2><ul>${pairings}</ul></div>
    </div>`;
}
