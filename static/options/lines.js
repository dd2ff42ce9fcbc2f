// The editor of an option that is lines of text, and those lines as the game has understood them.
import { html } from "../app/html.js";
import { refusalWords } from "../app/refusals.js";
import { useId, useLayoutEffect, useRef, useState } from "../lib/hooks.js";
import { isolated } from "../parts/words.js";
import { language, listOf, locale, t, textsOf } from "../texts.js";
import { textOf } from "./file.js";
import { isRemembered } from "./remembered.js";

/** @import {Game, Preview, TypedOption} from "../api-types.js" */
/** @import {Field} from "./form.js" */
/** @typedef {Field & {text: string, kept: boolean, checked: ReturnType<typeof import("./check.js").useCheck>}} Props */

/** @param {Props & {onClose: () => void}} props */
export function LinesEditor({ onClose, ...props }) {
  const { game, option, text } = props;
  const id = useId();
  const dialog = useRef(/** @type {HTMLDialogElement | null} */ (null));
  useLayoutEffect(() => dialog.current?.showModal(), []);
  // The screen may be a projector.
  const [covered, setCovered] = useState(Boolean(option.secret && text.trim()));
  const cover = html`
    <p>${t("This is secret from the players. Show it only if they cannot see this screen.")}</p>
    <div class="button-row"><button type="button" onClick=${() => setCovered(false)}>${t("Show")}</button></div>`;
  // Escape closes the dialog, and not what is around it too.
  const keepKeys = (/** @type {Event} */ event) => event.stopPropagation();
  return html`
    <dialog class="lines-editor" aria-labelledby=${id} ref=${dialog} onClose=${onClose} onKeyDown=${keepKeys}>
      <div class="lines-top">
        <h2 id=${id}>${textsOf(game.id)(option.label)}</h2>
        <button type="button" class="primary" onClick=${() => dialog.current?.close()}>${t("Done")}</button>
      </div>
      <div class="lines-body">${covered ? cover : html`<${Editor} ...${props} titleID=${id} />`}</div>
    </dialog>`;
}

/** Those in the reader's language, if there are any. @param {TypedOption} option */
function examplesOf({ examples = [] }) {
  const own = examples.filter((example) => !example.language || example.language === language);
  return own.length > 0 ? own : examples;
}

/** @param {Props & {titleID: string}} props */
function Editor({ game, option, text, kept, checked, set, titleID }) {
  const own = textsOf(game.id);
  const area = useRef(/** @type {HTMLTextAreaElement | null} */ (null));
  useLayoutEffect(() => area.current?.focus(), []);
  const [fileFault, setFileFault] = useState("");
  const [replaced, setReplaced] = useState(/** @type {string[]} */ ([]));
  /** @param {string} next @param {string[]} [earlier] What "Undo" will bring back, the latest first. */
  const change = (next, earlier = replaced) => {
    setFileFault("");
    setReplaced(earlier);
    set(next);
  };
  const replace = (/** @type {string} */ next) => change(next, text ? [text, ...replaced] : replaced);
  /** @param {{currentTarget: HTMLInputElement}} event */
  const readFile = ({ currentTarget: field }) => {
    const file = field.files?.[0];
    field.value = ""; // so that the same file can be chosen again, once it is mended
    if (file) textOf(file).then(replace, (error) => setFileFault(error.message));
  };
  const type = (/** @type {{currentTarget: HTMLTextAreaElement}} */ event) =>
    change(event.currentTarget.value, []);
  /** @param {string} words @param {() => void} act */
  const button = (words, act) => html`<button key=${words} type="button" onClick=${act}>${words}</button>`;
  const empty = kept
    ? t("What was given before stays, unless you give something new.")
    : t("While this is empty, the game uses its own.");

  return html`
    ${option.help && html`<p id="${titleID}-help">${own(option.help)}</p>`}
    <textarea ref=${area} rows="7" dir="auto" wrap="off" spellcheck=${false} autocomplete="off" value=${text} onInput=${type}
      aria-labelledby=${titleID} aria-describedby=${option.help && `${titleID}-help`} aria-invalid=${Boolean(checked.value?.fault)} />
    <div class="chips">
      <label class="lines-file">${t("Choose a file")}<input class="sr-only" type="file" onChange=${readFile} /></label>
      ${examplesOf(option).map((example) => button(own(example.label), () => replace(example.text)))}
      ${(text || kept) && button(t("Use the game’s own"), () => replace(""))}
      ${replaced.length > 0 && button(t("Undo"), () => change(replaced[0], replaced.slice(1)))}
    </div>
    ${fileFault && html`<p class="fault" role="alert">${fileFault}</p>`}
    ${!isRemembered(game, option.name) && html`<p class="aside">${t("This browser cannot store the text, so it lasts only until you close the page.")}</p>`}
    <div role="status">${text.trim() ? html`<${Verdict} option=${option} checked=${checked} />` : html`<p class="aside">${empty}</p>`}</div>
    <${Understood} game=${game} preview=${checked.value?.previews?.[option.name]} />`;
}

/** @param {Pick<Props, "option" | "checked">} props */
function Verdict({ option, checked: { value, error, retry } }) {
  if (error)
    return html`
      <p class="fault">
        ${t("The text could not be checked.")} ${refusalWords(error)} <button type="button" onClick=${retry}>${t("Check again")}</button>
      </p>`;
  if (!value) return html`<p class="aside">${t("Checking…")}</p>`;
  if (value.fault) return html`<p class="fault">${value.fault}</p>`;
  const count = value.previews?.[option.name]?.count ?? 0;
  return html`<p class="lines-good">✓ ${t("Understood: {count, number}", { count })}</p>`;
}

/** @param {{game: Game, preview?: Preview}} props */
function Understood({ game, preview }) {
  if (!preview) return null;
  const { heading, columns, rows, repeats = [] } = preview;
  const own = textsOf(game.id);
  const width = Math.max(1, ...rows.map(({ cells }) => cells.length));
  const labels = Array.from({ length: width }, (_, index) => columns?.[index]);
  const repeated = repeats.map(({ line, cells }) =>
    t("{text} (line {line, number})", { text: isolated(cells[0]), line }),
  );
  const lines = rows.map(
    ({ line, cells }) => html`
      <tr><th scope="row">${line.toLocaleString(locale)}</th>${labels.map((_, index) => html`<td dir="auto">${cells[index]}</td>`)}</tr>`,
  );
  return html`
    ${heading && html`<p class="aside">${t("Set aside as a heading: {heading}", { heading: html`<s dir="auto">${heading.join(" · ")}</s>` })}</p>`}
    ${repeats.length > 0 && html`<p class="aside">${t("Left out, as they are there already: {repeats}", { repeats: listOf(repeated, "unit") })}</p>`}
    <div class="lines-table" role="group" aria-label=${t("As understood")} tabindex="0">
      <table>
        <thead><tr><th scope="col">${t("Line")}</th>${labels.map((label) => (label ? html`<th scope="col">${own(label)}</th>` : html`<td />`))}</tr></thead>
        <tbody>${lines}</tbody>
      </table>
    </div>`;
}
