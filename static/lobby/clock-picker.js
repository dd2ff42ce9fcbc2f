// Any clock for a room of one's own: a common one from a list, or one made to measure.
import { clockName, clockOf, ownClocks } from "../app/clocks.js";
import { html } from "../app/html.js";
import { useId, useState } from "../lib/hooks.js";
import { t } from "../texts.js";
import { Choice } from "./choice.js";

/** @import {Game} from "../api-types.js" */
/** @import {Clock} from "../protocol.js" */
/** @typedef {{label: string, min: number, max: number, unit?: number}} Limits `unit` is in seconds. */

const noClock = { clock: 0 };

/** @type {Clock[]} */
const common = [
  ...[15, 30, 60, 300].map((clock) => ({ clock })),
  { bank: 300, increment: 3 },
  { bank: 600, increment: 0 },
  ...[1, 3, 7].map((days) => ({ days })),
];

/** @type {{kind: keyof Clock, group: string, other: string, start: Clock}[]} */
const kinds = [
  { kind: "clock", group: t("For each move"), other: t("Other seconds…"), start: { clock: 120 } },
  {
    kind: "bank",
    group: t("For the whole match"),
    other: t("Other bank…"),
    start: { bank: 1800, increment: 0 },
  },
  { kind: "days", group: t("Days for each move"), other: t("Other days…"), start: { days: 14 } },
];

/** @type {Record<string, Limits>} */
const fields = {
  clock: { label: t("Seconds a move"), min: 1, max: 86_400 },
  bank: { label: t("Minutes each"), min: 0.25, max: 180, unit: 60 },
  increment: { label: t("Seconds added a move"), min: 0, max: 180 },
  days: { label: t("Days a move"), min: 1, max: 14 },
};

/** @param {{game: Game, clock: Clock, pick: (clock: Clock) => void, oneSitting?: boolean}} props `oneSitting` leaves out days, and having no clock. */
export function ClockPicker({ game, clock, pick, oneSitting }) {
  // A continuous table deals only to those who are online, so it cannot go on for days.
  const offered = kinds.filter(({ kind }) => kind !== "days" || !game.continuous);
  const presets = new Map([...ownClocks(game), ...common].map((one) => [clockName(one), clockOf(one)]));
  const choices = [
    { value: clockName(noClock), label: clockName(noClock), clock: noClock },
    ...offered.flatMap(({ kind, group, other, start }) => {
      const sorted = [...presets]
        .filter(([, one]) => one[kind])
        .sort(([, a], [, b]) => (a[kind] ?? 0) - (b[kind] ?? 0));
      const named = /** @type {[string, Clock][]} */ ([...sorted, [other, start]]);
      return named.map(([label, clock]) => ({ value: label, label, group, clock }));
    }),
  ].filter(({ clock }) => !oneSitting || clock.clock || "bank" in clock);
  const [measuring, setMeasuring] = useState(false);
  const listed = !measuring && choices.some(({ value }) => value === clockName(clock));
  const choose = (/** @type {string} */ name) => {
    setMeasuring(kinds.some(({ other }) => other === name));
    pick(choices.find(({ value }) => value === name)?.clock ?? clock);
  };
  const amounts = Object.entries(clock).map(([field, value]) => {
    const set = (/** @type {number} */ value) => {
      setMeasuring(true);
      pick({ ...clock, [field]: value });
    };
    return html`<${Amount} key=${field} ...${fields[field]} value=${value} set=${set} />`;
  });
  const value = listed ? clockName(clock) : kinds.find(({ kind }) => kind in clock)?.other;
  return html`<${Choice} label=${t("Clock")} choices=${choices} value=${value} pick=${choose} />${!listed && amounts}`;
}

/** A number that is brought within its limits once it has been typed. @param {Limits & {value: number, set: (value: number) => void}} props */
function Amount({ label, min, max, unit = 1, value, set }) {
  const id = useId();
  /** @param {{currentTarget: HTMLInputElement}} event */
  const settle = ({ currentTarget: input }) => {
    const next = Math.round(Math.min(max, Math.max(min, input.valueAsNumber || 0)) * unit);
    input.value = String(next / unit);
    set(next);
  };
  // The lobby is drawn again every second or so, which must not undo what is being typed.
  return html`
    <div>
      <label for=${id}>${label}</label>
      <input id=${id} type="number" min=${min} max=${max} step=${min % 1 || 1} defaultValue=${value / unit} onChange=${settle} />
    </div>`;
}
