// The members that there are.
import { html } from "../app/html.js";
import { useLoaded } from "../app/load.js";
import { refusalWords } from "../app/refusals.js";
import { useLayoutEffect, useMemo, useRef, useState } from "../lib/hooks.js";
import { distinctNames, inSentence } from "../parts/words.js";
import { AskFirst } from "../room/question.js";
import { locale, t } from "../texts.js";
import { call, wholeList } from "./api.js";
import { addCards, dropCard, renameCard } from "./members-keys.js";
import { useWork } from "./members-work.js";
import { addressOf, onSubmit, withValue } from "./parts.js";

/** @typedef {{id: string, name: string}} Member */

const pageLength = 50;
const alphabet = new Intl.Collator(locale, { numeric: true });

/** Every member, by name. The old list stays on show while `reload` gets the new one. */
export function useMembers() {
  const [round, setRound] = useState({});
  const { value, error } = useLoaded(round, async () =>
    (await wholeList("members")).sort((a, b) => alphabet.compare(a.name, b.name)),
  );
  const latest = useRef(/** @type {Member[] | undefined} */ (undefined));
  latest.current = value ?? latest.current;
  return { members: latest.current, error, reload: () => setRound({}) };
}

/** Without case or accents. @param {string} text */
const searchable = (text) => text.normalize("NFKD").replaceAll(/\p{M}/gu, "").toLowerCase().trim();

/** @param {{name: string, save: (name: string) => void, cancel: () => void}} props */
function RenameForm({ name, save, cancel }) {
  const [typed, setTyped] = useState(name);
  const field = useRef(/** @type {HTMLInputElement | null} */ (null));
  useLayoutEffect(() => field.current?.focus(), []);
  return html`
    <form class="member-rename" onSubmit=${onSubmit(() => save(typed))}>
      <input type="text" dir="auto" required ref=${field} aria-label=${t("New name")} value=${typed}
        onInput=${withValue(setTyped)} />
      <button class="primary">${t("Save")}</button>
      <button type="button" onClick=${cancel}>${t("Cancel")}</button>
    </form>`;
}

/** @param {{member: Member, shown: string, reload: () => void, onRemoved: () => void}} props */
function MemberRow({ member: { id, name }, shown, reload, onRemoved }) {
  const { run, fault } = useWork();
  const [renaming, setRenaming] = useState(false);
  const renameButton = useRef(/** @type {HTMLElement | null} */ (null));
  const path = `members/${id}`;
  const closeForm = () => {
    setRenaming(false);
    renameButton.current?.focus();
  };
  const rename = (/** @type {string} */ typed) =>
    run(async () => {
      await call("PATCH", path, { name: typed });
      renameCard(id, typed);
      closeForm();
      reload();
    });
  const newKey = () => run(async () => addCards([{ id, name, ...(await call("POST", `${path}/key`)) }]));
  const remove = () =>
    run(async () => {
      await call("DELETE", path);
      dropCard(id);
      onRemoved();
      reload();
    });
  const holes = { name: inSentence(shown) };
  return html`
    <li aria-label=${shown}>
      <p><a href=${addressOf(`player/${id}`)}><bdi translate=${false}>${shown}</bdi></a></p>
      <button ref=${renameButton} aria-expanded=${String(renaming)} onClick=${() => setRenaming(!renaming)}>${t("Rename")}</button>
      <${AskFirst} kind="" words=${t("Give {name} a new key? Their old card stops working, and they are logged out.", holes)}
        answers=${{ [t("Make a new key")]: newKey }}>${t("New key")}<//>
      <${AskFirst} kind="" words=${t("Remove {name}? Their card stops working. Their results stay until they are erased.", holes)}
        answers=${{ [t("Remove member")]: remove }}>${t("Remove")}<//>
      ${renaming && html`<${RenameForm} name=${name} save=${rename} cancel=${closeForm} />`}
      ${fault}
    </li>`;
}

/** @param {ReturnType<typeof useMembers>} props */
export function MemberList({ members, error, reload }) {
  const [sought, setSought] = useState("");
  const [most, setMost] = useState(pageLength);
  const heading = useRef(/** @type {HTMLElement | null} */ (null));
  const names = useMemo(() => distinctNames(members ?? []), [members]);
  const failure =
    error &&
    html`
      <p class="fault" role="alert">${refusalWords(error)}</p>
      <button onClick=${reload}>${t("Try again")}</button>`;
  if (!members) return failure || html`<p class="loading">${t("Loading…")}</p>`;
  const part = searchable(sought);
  const found = members.filter(({ name }) => searchable(name).includes(part));
  const page = found.slice(0, most);
  const focusHeading = () => heading.current?.focus({ preventScroll: true });
  const row = (/** @type {Member} */ member) =>
    html`<${MemberRow} key=${member.id} member=${member} shown=${names.get(member.id)} reload=${reload} onRemoved=${focusHeading} />`;
  return html`
    <section class="panel">
      <h2 tabindex="-1" ref=${heading}>${t("{count, plural, =0 {No members yet} one {# member} other {# members}}", { count: members.length })}</h2>
      ${failure}
      ${
        members.length > 0 &&
        html`
          <label class="member-field">
            ${t("Find a member")}
            <input type="text" dir="auto" autocomplete="off" value=${sought} onInput=${withValue(setSought)} />
          </label>
          <ul class="listings member-rows">${page.map(row)}</ul>
          <p class="aside" role="status">${found.length === 0 && t("No member has that name.")}</p>`
      }
      ${found.length > most && html`<button onClick=${() => setMost(2 * most)}>${t("Show more")}</button>`}
    </section>`;
}
