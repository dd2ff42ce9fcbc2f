import { chime } from "../app/attention.js";
import { clockWords } from "../app/clocks.js";
import { html } from "../app/html.js";
import { store } from "../app/store.js";
import { clockFace, useSeconds, warningSeconds } from "../app/time.js";
import { useLayoutEffect } from "../lib/hooks.js";
import { t } from "../texts.js";

/** @import {State} from "../protocol.js" */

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
  const warn = low && yourTurn;
  useLayoutEffect(() => {
    if (warn) chime("hurry");
  }, [warn]);
  if (!whole || paused || phase === "finished") return null;
  if (bank && warn) return html`<p class="clock low"><span role="alert">${t("Hurry!")}</span></p>`;
  if (bank) return html`<p class="clock">${clockWords(state)}</p>`;
  return html`
    <p class="clock ${low ? "low" : ""}">
      ${warn && html`<strong role="alert">${t("Hurry!")}</strong>`}
      <span role="timer" aria-label=${t("Time left")}>${clockFace(left)}</span>
    </p>`;
}
