// A copy of the browser's player in a cookie that the server sets, which outlasts Safari's clearing of script storage.
import { bearer, getJSON } from "./load.js";
import { browserShelf } from "./storage.js";

/** @import {Identity} from "./identity.js" */

const route = "api/me/device/player";

/** A cookie has a limited life, and can be cleared by itself. */
const renewMs = 24 * 3600_000;

/**
 * What the cookie holds, if storage has no note of that, as on a first visit or after a clearing.
 *
 * @returns {Promise<Identity | undefined>}
 */
export async function readUnknownCookie() {
  if (browserShelf.get("cookie")) return undefined;
  const kept = await getJSON(route, { method: "POST" });
  if (!browserShelf.get("cookie")) browserShelf.set("cookie", {});
  return kept;
}

/** Asks the server only if the cookie may be out of date. @param {Identity} who */
export async function writeCookie({ token, name = "" }) {
  const last = browserShelf.get("cookie");
  if (last?.token === token && last?.name === name && Math.abs(Date.now() - last.at) < renewMs) return;
  await getJSON(`${route}?name=${encodeURIComponent(name)}`, { method: "PUT", headers: bearer(token) });
  browserShelf.set("cookie", { token, name, at: Date.now() });
}

export async function dropCookie() {
  await getJSON(route, { method: "DELETE" });
  browserShelf.set("cookie", {});
}
