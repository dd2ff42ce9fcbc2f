import { html } from "../app/html.js";
import { bankFace, useReading, warningSeconds } from "../app/time.js";
import { t } from "../texts.js";

const tickMs = 50;

/**
 * What a seat has left of its time for the match.
 *
 * @param {{name: string, ms: number, since?: number}} props It runs from `since`, by `performance.now()`, if that is given.
 */
export function Bank({ name, ms, since }) {
  const running = since !== undefined;
  const left = () => Math.max(0, running ? ms - (performance.now() - since) : ms);
  const face = useReading(() => bankFace(left()), running ? tickMs : undefined);
  const low = left() < warningSeconds * 1000;
  return html`
    <span class="bank ${running ? "running" : ""} ${low ? "low" : ""}" role="timer" aria-label=${t("Time left for {name}", { name })}>
      ${face}
    </span>`;
}
