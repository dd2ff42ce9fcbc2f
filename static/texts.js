// Every text that a person sees or hears goes through here. A text is written in English, as an ICU message, and that
// is its key in the catalogues. Boards import this module too, so it is never bundled with the rest of the page.
import { IntlMessageFormat } from "./lib/messageformat.js";

/** @typedef {Record<string, string>} Texts */
/** @typedef {{shell?: Texts, games?: Record<string, Texts>, site?: Texts}} Catalog */
/**
 * Gives a text in the reader's language. The result is a string, unless a value is an element or a function that makes
 * one for a tag. A word in square brackets at the start tells two meanings apart, and is not shown: "[card] Hearts".
 *
 * @typedef {(text: string, values?: Record<string, any>) => any} Translate
 */

const page = globalThis.document;

/** The page's language, such as "de". The server has chosen it. */
export const language = page?.documentElement?.lang || "en";

/** For `Intl`: the browser's own kind of that language, such as "en-GB", if it has one. */
export const locale =
  globalThis.navigator?.languages?.find((tag) => tag.startsWith(`${language}-`)) ?? language;

/** The step that each arrow key takes through a row that runs the way of reading. @type {Record<string, number | undefined>} */
export const arrowSteps =
  page?.dir === "rtl" ? { ArrowLeft: 1, ArrowRight: -1 } : { ArrowLeft: -1, ArrowRight: 1 };

const address = page?.querySelector("link#texts")?.getAttribute("href");

/** Without it the page is in English. @type {Catalog} */
const catalog = address
  ? await fetch(address)
      .then((reply) => reply.json())
      .catch(() => ({}))
  : {};

/** @type {Map<string, IntlMessageFormat>} */
const parsed = new Map();

/** @param {string} message @param {Record<string, any>} [values] */
function format(message, values) {
  if (!values) return message;
  const messageFormat = parsed.get(message) ?? new IntlMessageFormat(message, locale);
  parsed.set(message, messageFormat);
  return messageFormat.format(values);
}

/** @param {(Texts | undefined)[]} layers @param {string} text */
const find = (layers, text) => layers.find((texts) => texts && Object.hasOwn(texts, text))?.[text];

/** The texts of a game, from the folder `lang` of its board. What it lacks is looked for among the page's. @param {string} [game] @returns {Translate} */
export function textsOf(game = "") {
  const layers = [catalog.site, catalog.games?.[game], catalog.shell];
  return (text, values) => {
    try {
      const translation = find(layers, text);
      if (translation) return format(translation, values);
    } catch (error) {
      console.warn(`The translation of "${text}" cannot be used.`, error);
    }
    return format(text.replace(/^\[\w+\] /, ""), values);
  };
}

/** The page's own texts. */
export const t = textsOf();

/**
 * Such as "Ada, Lin and Sam". The result is a string if every item is shown as one.
 *
 * @param {unknown[]} items
 * @param {"conjunction" | "disjunction" | "unit"} [type]
 * @param {(item: any) => unknown} [show] Draws an item, whose text can then still decide between Spanish "y" and "e".
 * @returns {any}
 */
export function listOf(items, type = "conjunction", show = (item) => item) {
  // The page's English has no comma before "and".
  const parts = new Intl.ListFormat(language === "en" ? "en-GB" : locale, { type }).formatToParts(
    items.map((item) => (typeof item === "string" ? item : "?")),
  );
  const rest = [...items];
  const joined = parts.map(({ type, value }) => (type === "element" ? show(rest.shift()) : value));
  return joined.every((part) => typeof part === "string") ? joined.join("") : joined;
}
