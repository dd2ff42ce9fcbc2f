// A quick match in which not everyone has made a first move.
import { clockOf } from "../app/clocks.js";
import { html } from "../app/html.js";
import { joinQueue } from "../lobby/queue.js";
import { listOf } from "../parts/words.js";
import { t } from "../texts.js";
import { Countdown } from "./countdown.js";

/** @import {BoardState} from "../board.js" */
/** @import {State} from "../protocol.js" */

/** @param {State} state */
export const queueAgain = (state) => joinQueue(state.game, state.options, clockOf(state));

/** The viewer's match was aborted, and by someone else. @param {State} state */
export const wasReady = ({ reason, you, aborted_by }) =>
  reason === "aborted" && you !== undefined && you.seat !== aborted_by;

/** The countdown to an abort, and after one the way back to the queue. @param {{state: BoardState<any, any>}} props */
export function AbortNews({ state }) {
  const { abort_ms, turn, seat, names } = state;
  if (wasReady(state)) {
    return html`<div class="prompt"><button class="primary" onClick=${() => queueAgain(state)}>${t("Back to the queue")}</button></div>`;
  }
  if (abort_ms === undefined) return null;
  const left = html`<${Countdown} ms=${abort_ms} />`;
  const words =
    seat !== undefined && turn.includes(seat)
      ? t("Move in {left}, or the match is aborted.", { left })
      : t("Aborted in {left}, unless {names} {n, plural, one {moves} other {move}}.", {
          left,
          names: listOf(turn.map((mover) => names[mover])),
          n: turn.length,
        });
  return html`<p class="offer-news">${words}</p>`;
}
