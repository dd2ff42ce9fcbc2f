import { chime } from "../app/attention.js";
import { clockWords } from "../app/clocks.js";
import { html } from "../app/html.js";
import { store } from "../app/store.js";
import { clockFace, useCountdown, useSeconds, warningSeconds } from "../app/time.js";
import { useLayoutEffect } from "../lib/hooks.js";
import { t } from "../texts.js";

/** @import {State} from "../protocol.js" */

/** A wait is short, and a seat may well spend most of it in thought. */
const waitWarningSeconds = 5;

/** The time until the match goes on by itself. @param {{ends: number, yourTurn: boolean, hidden?: boolean}} props */
export function WaitClock({ ends, yourTurn, hidden }) {
  const left = useCountdown(ends) ?? 0;
  const warn = useWarning(yourTurn && left <= waitWarningSeconds && store.status === "open");
  return !hidden && face(left, warn, warn);
}

/** Sounds when it turns true. @param {boolean} warn */
function useWarning(warn) {
  useLayoutEffect(() => {
    if (warn) chime("hurry");
  }, [warn]);
  return warn;
}

/** @param {number} left @param {boolean} low @param {boolean} warn */
const face = (left, low, warn) => html`
  <p class="clock ${low ? "low" : ""}">
    ${warn && html`<strong role="alert">${t("Hurry!")}</strong>`}
    <span role="timer" aria-label=${t("Time left")}>${clockFace(left)}</span>
  </p>`;

/**
 * The time left for this decision. Banks are by the players' names, so with those it only names the clock, and warns.
 *
 * @param {{state: State, yourTurn: boolean}} props
 */
export function Clock({ state, yourTurn }) {
  const { phase, bank, you } = state;
  const paused = state.abandon_ms !== undefined;
  const whole = bank || state.clock || state.days * 86_400;
  const running = phase === "playing" && whole > 0 && !paused;
  const left = useSeconds(() => {
    const remaining =
      (state.banks_ms[you?.seat ?? -1] ?? state.clock_ms) - (performance.now() - store.stateAt);
    return running && (yourTurn || !bank) ? Math.max(0, Math.ceil(remaining / 1000)) : whole;
  });
  const low = running && left <= warningSeconds && store.status === "open";
  const warn = useWarning(low && yourTurn);
  if (!whole || paused || phase === "finished") return null;
  if (bank && warn) return html`<p class="clock low"><span role="alert">${t("Hurry!")}</span></p>`;
  if (bank) return html`<p class="clock">${clockWords(state)}</p>`;
  return face(left, low, warn);
}
