// The keys that have been made and not yet put away. The server cannot show a key again,
// so this tab keeps them through a reload or a change of section, and asks before it closes.
import { html } from "../app/html.js";
import { tabStorage } from "../app/storage.js";
import { useLayoutEffect, useReducer, useRef } from "../lib/hooks.js";
import { AskFirst } from "../room/question.js";
import { t } from "../texts.js";
import { Cards } from "./cards.js";

/** @import {Card} from "./cards.js" */

/** @returns {Card[]} */
const kept = () => tabStorage.get("cards") ?? [];

/** @param {Card[]} cards @param {boolean} [areNew] */
function keep(cards, areNew = false) {
  tabStorage.set("cards", cards.length > 0 ? cards : undefined);
  dispatchEvent(new CustomEvent("cards", { detail: areNew }));
}

/** Each card takes the place of its member's earlier one. @param {Card[]} cards */
export function addCards(cards) {
  const ids = new Set(cards.map(({ id }) => id));
  keep([...cards, ...kept().filter(({ id }) => !ids.has(id))], true);
}

/** @param {string} id @param {string} name */
export const renameCard = (id, name) =>
  keep(kept().map((card) => (card.id === id ? { ...card, name } : card)));

/** @param {string} id */
export const dropCard = (id) => keep(kept().filter((card) => card.id !== id));

addEventListener("beforeunload", (event) => {
  if (kept().length > 0) event.preventDefault();
});

export function NewCards() {
  const [, redraw] = useReducer((/** @type {number} */ count) => count + 1, 0);
  const heading = useRef(/** @type {HTMLElement | null} */ (null));
  const wantsFocus = useRef(false);
  useLayoutEffect(() => {
    const hear = (/** @type {Event} */ event) => {
      wantsFocus.current ||= /** @type {CustomEvent} */ (event).detail;
      redraw(0);
    };
    addEventListener("cards", hear);
    return () => removeEventListener("cards", hear);
  }, []);
  useLayoutEffect(() => {
    if (wantsFocus.current) heading.current?.focus();
    wantsFocus.current = false;
  });
  const cards = kept();
  if (cards.length === 0) return null;
  return html`
    <section class="panel">
      <h2 tabindex="-1" ref=${heading}>${t("{count, plural, one {# card} other {# cards}} to print", { count: cards.length })}</h2>
      <p>${t("Keys are shown only this once. Print the cards or save them as a PDF before you close this tab.")}</p>
      <${Cards} cards=${cards}>
        <${AskFirst} kind="" words=${t("Have you printed or saved every card? These keys cannot be shown again.")}
          answers=${{ [t("Hide the keys")]: () => keep([]) }}>${t("Done")}<//>
      <//>
    </section>`;
}
