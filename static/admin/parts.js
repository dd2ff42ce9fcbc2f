// What several sections draw.
import { html } from "../app/html.js";
import { refusalWords } from "../app/refusals.js";
import { useId, useState } from "../lib/hooks.js";
import { isolated, shownName } from "../parts/words.js";
import { locale, t, textsOf } from "../texts.js";
import { noteName } from "./names.js";

/** @import {LoadError} from "../app/api.js" */
/** @import {Person, Settings} from "./types.js" */

const rowsAtOnce = 50;

/** The address of a section. A bare fragment would lead to the page's base. @param {string} section */
export const addressOf = (section) => `${location.pathname}${location.search}#${section}`;

/** @param {number} ms */
export const dateAndTime = (ms) =>
  new Date(ms).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" });

/** @param {Person} person */
export const plainName = (person) => isolated(person.name ? shownName(person) : t("Name not known"));

/** @param {Settings} settings @param {string} id @returns {string} */
export const gameTitle = ({ all_games }, id) =>
  textsOf(id)(all_games.find((game) => game.id === id)?.title ?? id);

/** A name that leads to what can be done about its player. @param {{person: Person}} props */
export function PersonLink({ person }) {
  noteName(person);
  const name = html`<bdi translate=${false}>${plainName(person)}</bdi>`;
  if (person.bot || !person.id || /^deleted\d*$/.test(person.id)) return name;
  return html`<a href=${addressOf(`player/${encodeURIComponent(person.id)}`)}>${name}</a>`;
}

/** @param {{title: string, children: unknown}} props */
export function Panel({ title, children }) {
  const id = useId();
  return html`<section class="panel" aria-labelledby=${id}><h2 id=${id}>${title}</h2>${children}</section>`;
}

/** Stands for what has yet to come. @param {{error?: LoadError}} props */
export const Awaited = ({ error }) =>
  error
    ? html`<p class="owner-alarm" role="alert">${refusalWords(error)}</p>`
    : html`<p class="loading">${t("Loading…")}</p>`;

/** A list that may have thousands of rows. @param {{children: unknown[], none: string, kind?: string}} props */
export function Rows({ children, none, kind = "listings" }) {
  const [count, setCount] = useState(rowsAtOnce);
  if (children.length === 0) return html`<p class="owner-none">${none}</p>`;
  return html`
    <ul class=${kind}>${children.slice(0, count)}</ul>
    ${children.length > count && html`<button onClick=${() => setCount(count + rowsAtOnce)}>${t("Show more")}</button>`}`;
}

/** Hands a field's text to a function. @param {(text: string) => void} take */
export const withValue = (take) => (/** @type {{currentTarget: HTMLInputElement}} */ event) =>
  take(event.currentTarget.value);

/** Handles a form in the page. @param {() => void} act */
export const onSubmit = (act) => (/** @type {Event} */ event) => {
  event.preventDefault();
  act();
};
