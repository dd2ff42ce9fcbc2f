// Templates, in a form that survives the browser's translator.
//
// Chrome's and Edge's translators put <font> elements in place of text nodes, after which Preact would update
// nodes that have left the page. So on a translated page each text has an element of its own, which is
// replaced whenever the text changes.
import htm from "../lib/htm.js";
import { h } from "../lib/preact.js";

/** These can hold nothing but text. */
const textOnly = ["option", "textarea", "title", "text", "tspan"];

/** @param {unknown[]} children @returns {any[]} */
function wrapTexts(children) {
  /** @type {unknown[]} */
  const joined = [];
  for (const child of children) {
    if (typeof child !== "string" && typeof child !== "number") joined.push(child);
    else joined.push(`${typeof joined.at(-1) === "string" ? joined.pop() : ""}${child}`);
  }
  return joined.map((child, index) => {
    if (Array.isArray(child)) return wrapTexts(child);
    return typeof child === "string" ? child && h("font", { key: `${index} ${child}` }, child) : child;
  });
}

/** @param {any} type @param {any} props @param {any[]} children */
function translatable(type, props, ...children) {
  if (typeof type === "string")
    return h(type, props, ...(textOnly.includes(type) ? children : wrapTexts(children)));
  return h(type, props, ...children);
}

let translated = false;
const plainTemplate = htm.bind(h);
const translatableTemplate = htm.bind(translatable);

/** @type {(strings: TemplateStringsArray, ...values: unknown[]) => any} */
export function html(strings, ...values) {
  if (!translated) return plainTemplate(strings, ...values);
  const made = translatableTemplate(strings, ...values);
  return Array.isArray(made) ? wrapTexts(made) : made;
}

/**
 * Calls back once, if a translator gets to work. All that has been drawn must then be drawn anew.
 *
 * @param {Element} root
 * @param {() => void} startOver
 */
export function onTranslation(root, startOver) {
  const fonts = root.getElementsByTagName("font");
  const observer = new MutationObserver(() => {
    if (fonts.length === 0) return;
    observer.disconnect();
    translated = true;
    startOver();
  });
  observer.observe(root, { childList: true, subtree: true });
}
