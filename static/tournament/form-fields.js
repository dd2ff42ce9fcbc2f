// The kinds of field in the tournament's form.
import { useId } from "../lib/hooks.js";
import { Choice, html } from "../main.js";
import { t } from "../texts.js";

/** @typedef {{currentTarget: HTMLInputElement}} Typed */

const [minuteMs, hourMs] = [60_000, 3_600_000];
const furthestMs = 14 * 24 * hourMs;

/** @param {{label: string, on: boolean, set: (on: boolean) => void}} props */
export const Tick = ({ label, on, set }) =>
  html`<label><input type="checkbox" checked=${on} onChange=${() => set(!on)} />${label}</label>`;

/**
 * A whole number. The browser refuses to send the form with any other.
 *
 * @param {{label: string, min: number, max: number, value: number, set: (value: number) => void}} props
 */
export function Count({ label, min, max, value, set }) {
  const id = useId();
  const type = (/** @type {Typed} */ { currentTarget: input }) =>
    input.validity.valid && set(input.valueAsNumber);
  return html`
    <div>
      <label for=${id}>${label}</label>
      <input id=${id} type="number" required min=${min} max=${max} defaultValue=${value} onInput=${type} />
    </div>`;
}

/** As a `datetime-local` field has it. @param {number} ms */
const localText = (ms) =>
  new Date(ms - new Date(ms).getTimezoneOffset() * minuteMs).toISOString().slice(0, 16);

/** The first full hour that leaves people half an hour to come. */
const nextHour = () => new Date(Date.now() + 1.5 * hourMs).setMinutes(0, 0, 0);

/** @param {{starts?: number, set: (starts?: number) => void}} props */
export function Start({ starts, set }) {
  const id = useId();
  const ways = [
    { value: false, label: t("When I say") },
    { value: true, label: t("At a set time") },
  ];
  const pick = (/** @type {boolean} */ timed) => set(timed ? nextHour() : undefined);
  const type = (/** @type {Typed} */ { currentTarget: { value } }) => value && set(new Date(value).getTime());
  const time =
    starts &&
    html`
      <div>
        <label for=${id}>${t("Day and time")}</label>
        <input id=${id} type="datetime-local" required defaultValue=${localText(starts)} onInput=${type}
          min=${localText(Date.now() + minuteMs)} max=${localText(Date.now() + furthestMs)} />
      </div>`;
  return html`<${Choice} label=${t("[noun] Start")} choices=${ways} value=${Boolean(starts)} pick=${pick} />${time}`;
}
