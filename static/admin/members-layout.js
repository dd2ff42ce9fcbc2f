// How a list was read, with a control for each guess.
import { html } from "../app/html.js";
import { t } from "../texts.js";

/** @import {Draft, Layout} from "./members-draft.js" */

/** @param {{checked: boolean | undefined, onChange: (checked: boolean) => void, children: unknown}} props */
export function Tick({ checked, onChange, children }) {
  return html`
    <label class="member-tick">
      <input type="checkbox" checked=${Boolean(checked)}
        onChange=${(/** @type {{currentTarget: HTMLInputElement}} */ event) => onChange(event.currentTarget.checked)} />
      <span>${children}</span>
    </label>`;
}

/** @param {{columns: number[], samples: string[], choose: (columns: number[]) => void}} props */
function ColumnChoices({ columns, samples, choose }) {
  const labels = [t("Name, or first name"), t("Last name"), t("Second last name")];
  const options = samples.map(
    (sample, index) =>
      html`<option value=${index + 1}>${t("Column {number, number}: {sample}", { number: index + 1, sample })}</option>`,
  );
  return labels.slice(0, Math.min(samples.length, columns.length + 1)).map((label, part) => {
    const pick = (/** @type {{currentTarget: HTMLSelectElement}} */ { currentTarget }) => {
      const column = Number(currentTarget.value);
      // A column that is in use changes places with this one.
      const picked = columns.map((other) => (other === column ? columns[part] : other));
      picked[part] = column;
      choose(picked.filter(Boolean));
    };
    return html`
      <label class="member-field">
        ${label}
        <select value=${columns[part] ?? 0} onChange=${pick}>
          ${part > 0 && html`<option value="0">${t("No column")}</option>`}
          ${options}
        </select>
      </label>`;
  });
}

/** @param {{draft: Draft, choose: (chosen: Layout) => void}} props */
export function LayoutChoices({ draft: { layout, chosen, samples }, choose }) {
  /** @param {"heading" | "across" | "turn"} guess @param {string} words */
  const tick = (guess, words) =>
    html`<${Tick} checked=${layout[guess]} onChange=${(/** @type {boolean} */ on) => choose({ ...chosen, [guess]: on })}>${words}<//>`;
  const hasColumns = samples.length > 1;
  return html`
    <div class="member-layout">
      ${tick("heading", t("The list has a heading"))}
      ${hasColumns && tick("across", t("A line has several people"))}
      ${layout.turn !== undefined && tick("turn", t("Turn “Last, First” into “First Last”"))}
      ${
        hasColumns &&
        !layout.across &&
        html`<${ColumnChoices} columns=${layout.columns} samples=${samples}
          choose=${(/** @type {number[]} */ columns) => choose({ ...chosen, columns })} />`
      }
    </div>`;
}

/** @param {{lines: Draft["skipped"]}} props */
export function Skipped({ lines }) {
  if (lines.length === 0) return null;
  return html`
    <details class="aside member-skipped" open=${lines.length <= 3}>
      <summary>${t("{count, plural, one {# line gave no name} other {# lines gave no name}}", { count: lines.length })}</summary>
      <ul>
        ${lines.map(({ line, text }) => html`<li>${t("Line {line, number}: {text}", { line, text: html`<code translate=${false}>${text}</code>` })}</li>`)}
      </ul>
    </details>`;
}
