// The list of moves, and stepping back through it.

import { arrowSteps } from "../../static/texts.js";
import { written } from "./letters.js";
import { t } from "./texts.js";
import { sideNames, spoken } from "./words.js";

/** @import {Kit} from "./board.js" */
/** @typedef {Kit & {san: string[], ply: number, seek?: (ply: number) => void}} Props A replay has no `seek`. */

/** @param {Props} props */
export function Scoresheet({ html, hooks, san, ply, seek }) {
  const sheet = hooks.useRef(/** @type {HTMLElement | null} */ (null));
  hooks.useLayoutEffect(() => {
    const list = sheet.current;
    const current = /** @type {HTMLElement | null} */ (list?.querySelector("[aria-current]"));
    if (!list || !current) return list?.scrollTo(0, 0);
    if (list.querySelector(":focus")) current.focus({ preventScroll: true });
    // Unlike scrollIntoView, this leaves the page where it is.
    list.scrollTo(current.offsetLeft - list.clientWidth / 2, current.offsetTop - list.clientHeight / 2);
  }, [ply, san.length]);

  const entry = (/** @type {number} */ index) => {
    if (index >= san.length) return null;
    const current = index + 1 === ply ? "step" : undefined;
    if (!seek) return html`<span aria-current=${current}>${written(san[index])}</span>`;
    return html`
      <button type="button" aria-current=${current} aria-description=${spoken(san[index])}
        tabindex=${index + 1 === Math.max(ply, 1) ? 0 : -1} onClick=${() => seek(index + 1)}>${written(san[index])}</button>`;
  };
  const lines = Array.from(
    { length: Math.ceil(san.length / 2) },
    (_, line) => html`<li><small>${line + 1}.</small> ${entry(2 * line)} ${entry(2 * line + 1)}</li>`,
  );
  return html`<ol class="scoresheet" dir="ltr" aria-label=${t("Moves")} translate=${false} tabindex=${seek ? undefined : 0} ref=${sheet}>${lines}</ol>`;
}

/** @param {Props & {flip: () => void}} props */
export function Steps({ html, hooks, san, ply, seek, flip }) {
  hooks.useLayoutEffect(() => {
    /** @param {KeyboardEvent} event */
    const press = (event) => {
      const step = arrowSteps[event.key];
      const typing = /** @type {Element} */ (event.target).matches("input, select, textarea");
      if (step && !typing && !event.altKey && !event.ctrlKey && !event.metaKey) seek?.(ply + step);
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  });

  /** Buttons at either end stay enabled, so that focus is never dropped. @param {string} label @param {string} shape @param {() => void} act */
  const control = (label, shape, act, urgent = false) => html`
    <button type="button" data-repeats class=${urgent ? "primary" : ""} aria-label=${label} title=${label} onClick=${act}>
      <svg viewBox="0 0 24 24" aria-hidden="true"><path d=${shape} /></svg>
    </button>`;
  const behind = ply < san.length;
  const moment =
    ply === 0
      ? t("The starting position")
      : t("Move {n}, {side}: {move}", {
          n: Math.ceil(ply / 2),
          side: sideNames[(ply - 1) % 2],
          move: spoken(san[ply - 1]),
        });
  return html`
    <div class="steps">
      ${control(t("Flip the board"), "M8 19V5M4 9l4-4 4 4M16 5v14M12 15l4 4 4-4", flip)}
      ${
        seek && [
          control(t("Starting position"), "M7 6v12M18 6l-7 6 7 6", () => seek(0)),
          control(t("Previous move"), "M15 6l-7 6 7 6", () => seek(ply - 1)),
          control(t("Next move"), "M9 6l7 6-7 6", () => seek(ply + 1)),
          control(t("Current position"), "M17 6v12M6 6l7 6-7 6", () => seek(san.length), behind),
        ]
      }
      <p class="sr-only" aria-live="polite">${behind && moment}</p>
    </div>`;
}
