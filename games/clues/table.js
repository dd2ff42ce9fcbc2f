import { owners } from "./teams.js";
import { t } from "./texts.js";
import { widthInEm } from "./width.js";

/** @import {Props} from "./board.js" */

/** The 25 words. @param {Props & {showsKey: boolean}} props */
export function Table({ html, hooks, state: { view, you, options }, move, showsKey }) {
  const widths = hooks.useMemo(() => view.words.map(widthInEm), [view.words.join()]);
  const cards = view.words.map((word, index) => {
    const shown = view.shown[index];
    const owner = shown || showsKey ? view.key[index] : null;
    return html`
      <button type="button" class="word" data-owner=${owner} data-shown=${shown}
        data-last=${view.last?.move.guess === index} style=${{ "--width": widths[index] }}
        disabled=${!you?.moves.some(({ guess }) => guess === index)} onClick=${() => move({ guess: index })}>
        <bdi lang=${options.language} translate=${false}>${word}</bdi>
        ${owner && html`<small><span aria-hidden="true">${owners[owner].shape} </span>${owners[owner].name}</small>`}
        ${shown && html`<span class="sr-only">${t("uncovered")}</span>`}
      </button>`;
  });
  return html`
    <div class="words" role="group" dir="ltr" aria-label=${t("Words")} style=${{ "--widest": Math.max(...widths) }} onKeyDown=${followArrow}>
      ${cards}
    </div>`;
}

/** Moves to the next covered word in an arrow's direction. @param {KeyboardEvent & {currentTarget: HTMLElement}} event */
function followArrow(event) {
  const columns = getComputedStyle(event.currentTarget).gridTemplateColumns.split(" ").length;
  const stride = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
  if (!stride || event.altKey || event.metaKey || event.ctrlKey) return;
  event.preventDefault();
  const cards = [...event.currentTarget.querySelectorAll("button")];
  let index = cards.indexOf(/** @type {HTMLButtonElement} */ (event.target)) + stride;
  while (cards[index]?.disabled) index += stride;
  cards[index]?.focus();
}
