// The server's copy of a member's key, in a cookie that outlasts Safari's clearing of script storage.
// No other module reads or writes the key "key-cookie", which notes whose key the cookie has.
import { bearer } from "./api.js";

/** @import {getJSON} from "./api.js" */
/** @import {JSONStorage} from "./storage.js" */

const route = "api/me/device/key";

/** A cookie has a limited life, and can be cleared by itself. */
export const renewCookieMs = 24 * 3600_000;

export class KeyCookie {
  #browser;
  #getJSON;
  /** One write at a time, so that the cookie ends as the last one left it. */
  #writes = Promise.resolve();

  /** @param {JSONStorage} browser @param {typeof getJSON} fetchJSON */
  constructor(browser, fetchJSON) {
    this.#browser = browser;
    this.#getJSON = fetchJSON;
  }

  /** Reads the cookie only if storage has no note of it, as after a clearing. @returns {Promise<string | undefined>} */
  async recall() {
    if (this.#browser.get("key-cookie")) return undefined;
    const kept = await this.#getJSON(route, { method: "POST" });
    if (!this.#browser.get("key-cookie")) this.#browser.set("key-cookie", kept?.key ? { id: "unknown" } : {});
    return kept?.key;
  }

  /**
   * Makes the cookie hold a member's key, or none. After a failure, the next call tries again.
   *
   * @param {{id: string, key: string}} [member]
   */
  hold(member) {
    this.#writes = this.#writes.then(() => this.#write(member)).catch(() => {});
    return this.#writes;
  }

  /** @param {{id: string, key: string}} [member] */
  async #write(member) {
    const note = this.#browser.get("key-cookie");
    if (member) {
      if (note?.id === member.id && Math.abs(Date.now() - note.at) < renewCookieMs) return;
      this.#browser.set("key-cookie", { id: "unknown" }); // in case the answer is lost
      await this.#getJSON(route, { method: "PUT", headers: bearer(member.key) });
      this.#browser.set("key-cookie", { id: member.id, at: Date.now() });
    } else if (note?.id) {
      this.outdate();
      await this.#getJSON(route, { method: "DELETE", keepalive: true });
      this.#browser.set("key-cookie", {});
    }
  }

  /** Notes that the cookie may hold a key that is no longer wanted, so that it is never read, and is written again. */
  outdate() {
    this.#browser.set("key-cookie", { id: "unknown" });
  }
}
