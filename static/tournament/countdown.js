// The time until a tournament starts, and until an arena ends.
import { clockFace, dateAndTime, html, secondsUntil, useSeconds } from "../main.js";
import { t } from "../texts.js";

/** @import {Tournament} from "../protocol.js" */

const lastMinute = 60;

/** @param {{tournament: Tournament}} props */
export function UntilStart({ tournament: { starts = 0, starts_ms, entered, format } }) {
  const left = useSeconds(() => secondsUntil(starts_ms));
  const overdue = entered < 2 && format !== "arena" ? t("Waiting for players") : t("Starting in a moment");
  return html`
    <p class="until-start">
      <span>${t("Starts {when}", { when: dateAndTime(starts) })}</span>${" "}
      ${left > 0 ? html`<b role="timer" aria-label=${t("Time until the start")}>${clockFace(left)}</b>` : html`<b>${overdue}</b>`}
    </p>`;
}

/** @param {{tournament: Tournament}} props */
export function UntilEnd({ tournament: { ends_ms, finishing } }) {
  const left = useSeconds(() => secondsUntil(ends_ms));
  const over = finishing || left === 0;
  const face = clockFace(left);
  return html`
    <div class="until-end ${left <= lastMinute ? "last-minute" : ""}">
      ${!over && html`<span aria-hidden="true">${t("Time left")}</span>`}
      ${!over && html`<b role="timer" aria-label=${t("Time left")} class=${face.length > 5 ? "long" : ""}>${face}</b>`}
      <strong aria-live="polite">${over && t("Finishing the last matches")}</strong>
    </div>`;
}
