import { Answers } from "./answers.js";
import { progress, verdict } from "./captions.js";
import { Leaders, OwnPlace, Podium } from "./leaders.js";
import { t } from "./texts.js";

export { describe } from "./captions.js";
export { howToPlay } from "./how-to-play.js";

export const drawsWait = true;
export const drawsSeats = true;

/**
 * @typedef {object} View
 * @property {number} number
 * @property {number} total
 * @property {number} seconds
 * @property {string} question
 * @property {string[]} answers
 * @property {number} answered
 * @property {number} [chosen]
 * @property {number | null} right
 * @property {number[]} [counts]
 * @property {number[]} points
 * @typedef {import("../../static/board.js").BoardProps<View, number>} Props
 */

/** From here on the countdown is urgent. */
const lastSeconds = 5;

/** @param {Props} props */
export default function Board(props) {
  const { html, state } = props;
  const { view, seat, phase, out } = state;
  if (phase === "finished")
    return html`<div class="quiz over"><${Podium} ...${props} /><${OwnPlace} ...${props} /></div>`;
  const revealed = view.right !== null;
  const plays = seat !== undefined && !out[seat];
  return html`
    <div class="quiz ${plays ? "playing" : "watching"}">
      <div class="head">
        <p class="progress">${progress(view)}</p>
        <${plays ? OwnStatus : Answered} ...${props} />
        <${Countdown} ...${props} />
      </div>
      <h2 class="question" dir="auto" translate=${false} style=${{ "--length": view.question.length }}>${view.question}</h2>
      <${Answers} ...${props} />
      ${revealed && !plays && html`<${Leaders} ...${props} />`}
    </div>`;
}

/** Not for players: at a large table their states come too seldom for a count. @param {Props} props */
function Answered({ html, state: { view, turn } }) {
  const n = view.answered;
  const words =
    view.right === null
      ? t("{n} of {all} answered", { n, all: n + turn.length })
      : t("{n, plural, other {# answered}}", { n });
  return html`<p class="status">${words}</p>`;
}

/** @param {Props} props */
function OwnStatus(props) {
  const { html, state } = props;
  const { chosen, right } = state.view;
  if (right === null)
    return html`<p class="status">${chosen === undefined ? t("Choose an answer") : t("Waiting for the others")}</p>`;
  const isRight = chosen === right;
  return html`
    <p class="status verdict" data-right=${isRight}>
      <strong><span aria-hidden="true">${isRight ? "✓" : "✗"} </span>${verdict(state.view)}</strong>${" "}
      <${OwnPlace} ...${props} />
    </p>`;
}

/** A ring that empties with the time for a question. A replay has none. @param {Props} props */
function Countdown({ html, useCountdown, state: { view, wait_ends } }) {
  const left = useCountdown(wait_ends);
  if (left === undefined) return null;
  const open = view.right === null;
  return html`
    <p class="countdown" role="timer" aria-label=${t("{n, plural, one {# second} other {# seconds}} left", { n: left })}
      data-urgent=${(open && left <= lastSeconds) || undefined} data-idle=${!open || undefined}
      style=${{ "--left": open ? left / view.seconds : 0 }}>${left}</p>`;
}
