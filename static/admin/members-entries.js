// The names of a list that is not saved yet, each with what the owner should know about it.
import { html } from "../app/html.js";
import { useId, useMemo, useRef } from "../lib/hooks.js";
import { inSentence, isolated } from "../parts/words.js";
import { locale, t } from "../texts.js";
import { checkName, isAdded, isTicked } from "./members-draft.js";
import { Tick } from "./members-layout.js";

/** @import {Entry, Guest} from "./members-draft.js" */
/** @typedef {(change: (entries: Entry[]) => Entry[]) => void} Change */

/** How long typing must pause before the server is asked about the name. */
const pauseMs = 250;

/** @param {Entry} entry @param {boolean} hasNamesake */
function notesOn({ name, whole, member }, hasNamesake) {
  return [
    whole &&
      t("“{whole}” is too long. It will be “{name}”.", { whole: isolated(whole), name: isolated(name) }),
    member && t("A member has this name already. Tick it only if this is someone else."),
    hasNamesake &&
      t("This name is in the list more than once. Change one, so that people can tell them apart."),
  ].filter(Boolean);
}

/** @param {{entry: Entry, hasNamesake: boolean, change: Change}} props */
function EntryRow({ entry, hasNamesake, change }) {
  const notesId = useId();
  const pause = useRef(/** @type {ReturnType<typeof setTimeout> | undefined} */ (undefined));
  // One key press must not draw thousands of rows again.
  return useMemo(() => {
    /** @param {(old: Entry) => Partial<Entry>} edit */
    const editEntry = (edit) =>
      change((entries) => entries.map((old) => (old.index === entry.index ? { ...old, ...edit(old) } : old)));
    const check = async (/** @type {string} */ typed) => {
      const checked = await checkName(typed).catch(() => undefined); // saving checks the name again
      editEntry((old) => (checked && old.typed === typed ? withChosenGuest(checked, old) : {}));
    };
    const type = (/** @type {{currentTarget: HTMLInputElement}} */ { currentTarget: { value } }) => {
      editEntry(() => ({ typed: value, name: value, whole: undefined, folded: undefined, member: false }));
      clearTimeout(pause.current);
      pause.current = setTimeout(check, pauseMs, value);
    };
    /** A guest can become only one member. @param {string} id @param {boolean} on */
    const keepResults = (id, on) => {
      change((entries) => entries.map((old) => (old.guest === id ? { ...old, guest: undefined } : old)));
      if (on) editEntry(() => ({ guest: id }));
    };
    const offer = (/** @type {Guest} */ { id, name, played }) => html`
      <${Tick} checked=${entry.guest === id} onChange=${(/** @type {boolean} */ on) => keepResults(id, on)}>
        ${t("Keep the results of the guest {name} (last played {date})", {
          name: html`<a href="p/${id}" target="_blank">${inSentence(name)}</a>`,
          date: new Date(played).toLocaleDateString(locale, { dateStyle: "medium" }),
        })}
      <//>`;
    return html`
      <li>
        <input type="checkbox" checked=${isTicked(entry)} aria-label=${t("Add {name}", { name: entry.name })}
          onChange=${() => editEntry((old) => ({ wanted: !isTicked(old) }))} />
        <input type="text" dir="auto" autocomplete="off" spellcheck=${false} value=${entry.typed} onInput=${type}
          aria-label=${t("Name {number, number}", { number: entry.index + 1 })} aria-describedby=${notesId} />
        <div id=${notesId}>${notesOn(entry, hasNamesake).map((note) => html`<p class="member-note">${note}</p>`)}</div>
        ${isTicked(entry) && entry.guests?.map(offer)}
      </li>`;
  }, [entry, hasNamesake]);
}

/** The guest whom the owner chose stays on offer, though the member is to have another name. @param {Partial<Entry>} checked @param {Entry} old */
function withChosenGuest(checked, old) {
  return old.guest ? { ...checked, guests: old.guests } : checked;
}

/** @param {{entries: Entry[], change: Change}} props */
export function Entries({ entries, change }) {
  /** @type {Map<string | undefined, number>} */
  const bearers = new Map();
  for (const { folded } of entries.filter(isAdded)) bearers.set(folded, (bearers.get(folded) ?? 0) + 1);
  const hasNamesake = (/** @type {Entry} */ entry) =>
    Boolean(entry.folded) && isAdded(entry) && Number(bearers.get(entry.folded)) > 1;
  const namesakes = entries.filter(hasNamesake).length;
  const cut = entries.filter((entry) => entry.whole && isAdded(entry)).length;
  const members = entries.filter((entry) => entry.member && !isTicked(entry)).length;
  const warnings = [
    members > 0 &&
      t(
        "{count, plural, one {# is a member already, and is left out.} other {# are members already, and are left out.}}",
        { count: members },
      ),
    namesakes > 0 && t("Namesakes in this list: {count, number}.", { count: namesakes }),
    cut > 0 &&
      t(
        "{count, plural, one {# name is too long, and is cut short.} other {# names are too long, and are cut short.}}",
        { count: cut },
      ),
  ].filter(Boolean);
  return html`
    <ul class="member-entries">
      ${entries.map((entry) => html`<${EntryRow} key=${entry.index} entry=${entry} hasNamesake=${hasNamesake(entry)} change=${change} />`)}
    </ul>
    <div role="status">${warnings.map((warning) => html`<p class="member-note">${warning}</p>`)}</div>`;
}
