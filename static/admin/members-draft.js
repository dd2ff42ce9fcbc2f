// A list that the server has read, and that the owner may change before it is saved.
import { call, wholeList } from "./api.js";
import { addCards } from "./members-keys.js";

/** @typedef {{heading?: boolean, across?: boolean, columns?: number[], turn?: boolean}} Layout */
/** @typedef {{id: string, name: string, played: number}} Guest `played` is when their last match ended. */
/**
 * What the server says of a name. Namesakes have the same `folded`, and `whole` is given if the name had to be cut.
 *
 * @typedef {{name: string, whole?: string, folded?: string, member?: boolean, guests?: Guest[]}} Checked
 */
/**
 * `typed` is what the field shows, and `name` what is saved. `wanted` is the owner's choice, if they made one.
 * `guest` is the id of the guest whose results are to be kept. `inDoubt` is set once a request to save the entry has had no clear answer.
 *
 * @typedef {Checked & {index: number, typed: string, wanted?: boolean, guest?: string, inDoubt?: boolean}} Entry
 */
/** @typedef {{source: Blob, chosen: Layout, layout: Layout, samples: string[], skipped: {line: number, text: string}[], entries: Entry[]}} Draft */

/** The server refuses more than 1 MiB. A browser that is still sending would miss the reason. */
const mostSent = 2 ** 20 + 1;

/** @param {Blob} source @param {Layout} [chosen] What is not left to the server's guess. @returns {Promise<Draft>} */
export async function readDraft(source, chosen = {}) {
  const query = new URLSearchParams(Object.entries(chosen).map(([name, value]) => [name, String(value)]));
  const { names, ...understood } = await call("POST", `lists?${query}`, source.slice(0, mostSent));
  const entries = names.map((/** @type {Checked} */ checked, /** @type {number} */ index) => ({
    ...checked,
    index,
    typed: checked.name,
  }));
  return { ...understood, source, chosen, entries };
}

/** Asks the server about a name that the owner has typed. @param {string} typed @returns {Promise<Checked>} */
export async function checkName(typed) {
  const cell = new Blob([`"${typed.replaceAll('"', '""')}"`]);
  const { entries } = await readDraft(cell, { heading: false, across: false, turn: false });
  const { name, whole, folded, member, guests } = entries[0] ?? {};
  return { name: whole ? name : typed, whole, folded, member, guests };
}

/** Someone who is a member already is left out, unless the owner says otherwise. @param {Entry} entry */
export const isTicked = ({ wanted, member }) => wanted ?? !member;

/** @param {Entry} entry */
export const isAdded = (entry) => isTicked(entry) && entry.name.trim() !== "";

/**
 * Finds the entries that an earlier request saved though its answer was lost, and gives them new keys. It returns the others.
 *
 * @param {Entry[]} entries
 * @param {(saved: Entry[]) => void} onSaved
 */
async function settleDoubts(entries, onSaved) {
  const members = await wholeList("members");
  const unsaved = [];
  for (const entry of entries) {
    const at = members.findIndex(({ id, name }) =>
      entry.guest ? id === entry.guest : !entry.member && name === entry.name.trim(),
    );
    if (at < 0) {
      unsaved.push(entry);
      continue;
    }
    const [member] = members.splice(at, 1);
    addCards([{ ...member, ...(await call("POST", `members/${member.id}/key`)) }]);
    onSaved([entry]);
  }
  return unsaved;
}

/**
 * Saves the entries and keeps their cards. It tells of each step that is done, since a later one may fail.
 *
 * @param {Entry[]} entries
 * @param {(saved: Entry[]) => void} onSaved
 */
export async function saveEntries(entries, onSaved) {
  const unsaved = entries.some(({ inDoubt }) => inDoubt) ? await settleDoubts(entries, onSaved) : entries;
  const newcomers = unsaved.filter(({ guest }) => !guest);
  if (newcomers.length > 0) {
    const { members } = await call("POST", "members", { names: newcomers.map(({ name }) => name) });
    addCards(members);
    onSaved(newcomers);
  }
  for (const entry of unsaved.filter(({ guest }) => guest)) {
    addCards([await call("PUT", `members/${entry.guest}`, { name: entry.name })]);
    onSaved([entry]);
  }
}
