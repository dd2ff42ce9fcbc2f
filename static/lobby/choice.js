import { html } from "../app/html.js";
import { useId } from "../lib/hooks.js";

/**
 * A labelled list to pick from. The choices of one group must follow each other.
 *
 * @template T
 * @param {{label: string, choices: {value: T, label: string, group?: string}[], value: T, pick: (value: T) => void}} props
 */
export function Choice({ label, choices, value, pick }) {
  const id = useId();
  /** @param {{currentTarget: HTMLSelectElement}} event */
  const change = (event) => pick(choices[event.currentTarget.selectedIndex].value);
  const groups = [...new Set(choices.map(({ group }) => group))].map((group) => {
    const options = choices
      .filter((choice) => choice.group === group)
      .map((choice) => html`<option value=${text(choice.value)}>${choice.label}</option>`);
    return group ? html`<optgroup label=${group}>${options}</optgroup>` : options;
  });
  return html`
    <div>
      <label for=${id}>${label}</label>
      <select id=${id} value=${text(value)} onChange=${change}>${groups}</select>
    </div>`;
}

/** @param {unknown} value */
const text = (value) => (typeof value === "string" ? value : JSON.stringify(value));
