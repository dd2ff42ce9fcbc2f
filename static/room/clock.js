import { chime } from "../app/attention.js";
import { html } from "../app/html.js";
import { store } from "../app/store.js";
import { clockFace, useSeconds } from "../app/time.js";
import { useLayoutEffect } from "../lib/hooks.js";

/** @import {State} from "../protocol.js" */

const warningSeconds = 10;

/** @param {{state: State, yourTurn: boolean}} props */
export function Clock({ state, yourTurn }) {
  const running = state.phase === "playing" && state.clock > 0;
  const left = useSeconds(() => {
    const remaining = state.clock_ms - (performance.now() - store.stateAt);
    return running ? Math.max(0, Math.ceil(remaining / 1000)) : state.clock;
  });
  const low = running && left <= warningSeconds && store.status === "open";
  const warn = low && yourTurn;
  useLayoutEffect(() => {
    if (warn) chime("hurry");
  }, [warn]);
  if (!state.clock || state.phase === "finished") return null;
  return html`
    <p class="clock ${low ? "low" : ""}">
      ${warn && html`<strong role="alert">Hurry!</strong>`}
      <span role="timer" aria-label="Time left">${clockFace(left)}</span>
    </p>`;
}
