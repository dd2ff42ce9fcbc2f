import { html } from "../app/html.js";
import { useId, useLayoutEffect, useRef, useState } from "../lib/hooks.js";
import { t } from "../texts.js";

/** @typedef {{words: unknown, answers: Record<string, () => unknown>}} Asked */

/**
 * A button for a costly act. It opens a question beneath itself, with these answers and t("Cancel").
 * The question is not modal, since the match and its clock go on.
 *
 * @param {Asked & {children: unknown, label?: string, kind?: string, disabled?: boolean, tabindex?: number}} props
 */
export function AskFirst({ children, label, kind = "quiet", disabled, tabindex, ...asked }) {
  const [open, setOpen] = useState(false);
  const button = useRef(/** @type {HTMLElement | null} */ (null));
  const close = () => {
    setOpen(false);
    button.current?.focus({ preventScroll: true });
  };
  return html`
    <button class=${kind} ref=${button} aria-label=${label} aria-expanded=${String(open)} disabled=${disabled}
      tabindex=${tabindex} onClick=${() => setOpen(!open)}>${children}</button>
    ${open && !disabled && html`<${Question} ...${asked} close=${close} />`}`;
}

/** @param {Asked & {close: () => void}} props */
export function Question({ words, answers, close }) {
  const id = useId();
  const cancel = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => cancel.current?.focus(), []);
  const buttons = Object.entries(answers).map(([answer, act]) => {
    const choose = () => {
      close();
      act();
    };
    return html`<button class="primary" onClick=${choose}>${answer}</button>`;
  });
  const closeOnEscape = (/** @type {KeyboardEvent} */ { key }) => key === "Escape" && close();
  return html`
    <div class="question" role="alertdialog" aria-labelledby=${id} onKeyDown=${closeOnEscape}>
      <p id=${id}>${words}</p>
      <div class="button-row">${buttons}<button ref=${cancel} onClick=${close}>${t("Cancel")}</button></div>
    </div>`;
}
