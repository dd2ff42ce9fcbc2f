import { embedder } from "../framed/where.js";
import { base } from "./site.js";

// Two servers under different paths of one site must not share a token, nor may two embedders.
const prefix = `parlor${base.pathname}${embedder && `@${embedder}/`}`;

/** JSON in web storage. Where that is blocked or full, a value lasts as long as the page. */
export class JSONStorage {
  #open;
  /** @type {Map<string, any>} */ #unsaved = new Map();

  /** @param {() => Storage} open */
  constructor(open) {
    this.#open = open;
  }

  /** @param {string} key @returns {any} */
  get(key) {
    if (this.#unsaved.has(key)) return this.#unsaved.get(key);
    try {
      return JSON.parse(this.#open()[prefix + key]);
    } catch {
      return undefined;
    }
  }

  /** Whether a value would outlast the page. */
  get works() {
    this.set("probe", true);
    const saved = this.lasts("probe");
    this.set("probe", undefined);
    return saved;
  }

  /** Whether what was last set for a key will outlast the page. @param {string} key */
  lasts(key) {
    return this.#unsaved.get(key) === undefined;
  }

  /** Undefined removes the key. @param {string} key @param {unknown} value */
  set(key, value) {
    try {
      if (value === undefined) this.#open().removeItem(prefix + key);
      else this.#open().setItem(prefix + key, JSON.stringify(value));
      this.#unsaved.delete(key);
    } catch {
      this.#unsaved.set(key, value);
    }
  }

  /** @param {string} start @returns {string[]} The keys that start so. */
  keys(start) {
    const keys = new Set(this.#unsaved.keys());
    try {
      for (const key of Object.keys(this.#open()))
        if (key.startsWith(prefix)) keys.add(key.slice(prefix.length));
    } catch {
      // The unsaved values are all there is.
    }
    return [...keys].filter((key) => key.startsWith(start));
  }
}

export const browserStorage = new JSONStorage(() => localStorage);
export const tabStorage = new JSONStorage(() => sessionStorage);
