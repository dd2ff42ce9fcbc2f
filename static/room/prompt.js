import { html } from "../app/html.js";
import { useId } from "../lib/hooks.js";

/**
 * Something that the player should answer, shown in the sign: it is in sight there, and covers no part of
 * the board. It leaves the focus alone, since the player may rather move.
 *
 * @param {{answers: Record<string, () => unknown>, children: unknown}} props
 */
export function Prompt({ answers, children }) {
  const id = useId();
  const buttons = Object.entries(answers).map(
    ([answer, act], index) =>
      html`<button class=${index === 0 ? "primary" : ""} aria-describedby=${id} onClick=${act}>${answer}</button>`,
  );
  return html`<div class="prompt"><p id=${id}>${children}</p><div class="button-row">${buttons}</div></div>`;
}
