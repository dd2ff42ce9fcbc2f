// Adding members: a list is pasted or chosen, shown as it was understood, and only then saved.
import { html } from "../app/html.js";
import { useLayoutEffect, useRef, useState } from "../lib/hooks.js";
import { t } from "../texts.js";
import { isAdded, readDraft, saveEntries } from "./members-draft.js";
import { Entries } from "./members-entries.js";
import { LayoutChoices, Skipped } from "./members-layout.js";
import { useWork } from "./members-work.js";
import { onSubmit, withValue } from "./parts.js";

/** @import {Draft, Entry, Layout} from "./members-draft.js" */

/** @param {{text: string, setText: (text: string) => void, read: (source: Blob) => void}} props */
function Source({ text, setText, read }) {
  const readFile = (/** @type {{currentTarget: HTMLInputElement}} */ { currentTarget: field }) => {
    const file = field.files?.[0];
    field.value = ""; // so that the same file can be chosen again, once it is mended
    if (file) read(file);
  };
  return html`
    <form class="member-source" onSubmit=${onSubmit(() => read(new Blob([text])))}>
      <label class="member-field">
        ${t("Paste names")}
        <textarea rows="6" dir="auto" required spellcheck=${false} value=${text}
          onInput=${withValue(setText)} />
      </label>
      <p class="aside">${t("One on a line, with commas between them, or columns from a spreadsheet. Nothing is saved until you have checked them.")}</p>
      <div class="button-row">
        <button class="primary">${t("Check names")}</button>
        <label class="member-file">${t("Choose a file")}<input class="sr-only" type="file" onChange=${readFile} /></label>
      </div>
    </form>`;
}

/** @param {{onChange: () => void}} props */
export function AddMembers({ onChange }) {
  const [text, setText] = useState("");
  const [draft, setDraft] = useState(/** @type {Draft | undefined} */ (undefined));
  const { run, busy, fault } = useWork();
  const heading = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    if (draft) heading.current?.focus();
  }, [draft?.source]);

  /** @param {Blob} source @param {Layout} [chosen] */
  const read = (source, chosen) => run(async () => setDraft(await readDraft(source, chosen)));
  /** @param {(entries: Entry[]) => Entry[]} change */
  const changeEntries = (change) => setDraft((old) => old && { ...old, entries: change(old.entries) });
  const dropEntries = (/** @type {Entry[]} */ saved) => {
    const indexes = new Set(saved.map(({ index }) => index));
    changeEntries((entries) => entries.filter(({ index }) => !indexes.has(index)));
  };
  if (!draft)
    return html`
      <section class="panel">
        <h2 tabindex="-1" ref=${heading}>${t("Add members")}</h2>
        <${Source} text=${text} setText=${setText} read=${read} />
        ${fault}
      </section>`;

  const added = draft.entries.filter(isAdded);
  const save = async () => {
    try {
      await saveEntries(added, dropEntries);
      setDraft(undefined);
      setText("");
    } catch (error) {
      // The names may have been saved all the same, and a second press would then double them.
      const mayBeSaved = /** @type {{status?: number}} */ (error).status !== 400;
      if (mayBeSaved) changeEntries((entries) => entries.map((entry) => ({ ...entry, inDoubt: true })));
      throw error;
    } finally {
      onChange();
    }
  };
  const goBack = () => {
    run(async () => setDraft(undefined));
    heading.current?.focus();
  };
  return html`
    <section class="panel" aria-busy=${busy}>
      <h2 tabindex="-1" ref=${heading}>${t("{count, plural, =0 {No names found} one {# name found} other {# names found}}", { count: draft.entries.length })}</h2>
      <${LayoutChoices} draft=${draft} choose=${(/** @type {Layout} */ chosen) => read(draft.source, chosen)} />
      <${Skipped} lines=${draft.skipped} />
      <${Entries} entries=${draft.entries} change=${changeEntries} />
      ${fault}
      <div class="button-row">
        <button class="primary" disabled=${added.length === 0} onClick=${() => run(save)}>
          ${t("{count, plural, one {Add # member} other {Add # members}}", { count: added.length })}
        </button>
        <button onClick=${goBack}>${t("Back")}</button>
      </div>
    </section>`;
}
