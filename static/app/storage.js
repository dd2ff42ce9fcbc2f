import { base } from "./router.js";

// Two servers under different paths of one site must not share a token.
const prefix = `parlor${base.pathname}`;

/** JSON in web storage. Where that is blocked or full, a value lasts as long as the page. */
class Shelf {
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
    const saved = !this.#unsaved.has("probe");
    this.set("probe", undefined);
    return saved;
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

  /** @param {string} start @returns {any[]} The values whose keys start so. */
  all(start) {
    const keys = new Set(this.#unsaved.keys());
    try {
      for (const key of Object.keys(this.#open()))
        if (key.startsWith(prefix)) keys.add(key.slice(prefix.length));
    } catch {
      // The unsaved values are all there is.
    }
    return [...keys].flatMap((key) => (key.startsWith(start) ? (this.get(key) ?? []) : []));
  }
}

export const browserShelf = new Shelf(() => localStorage);
export const tabShelf = new Shelf(() => sessionStorage);
