// Requests to the admin API.
import { bearer, getJSON } from "../app/api.js";
import { noteRefusal, token } from "./token.js";

/** @import {LoadError} from "../app/api.js" */

/** A header is made of bytes, and the server reads a token as UTF-8. @param {string} text */
const asBytes = (text) => String.fromCharCode(...new TextEncoder().encode(text));

/**
 * Gives the answer's JSON, if it has any. It fails with an error for `refusalWords`.
 *
 * @param {string} method
 * @param {string} path Such as "/admin/members". It is looked for under the server's mount, and "/admin/" may be left out.
 * @param {unknown} [body] A Blob goes as it is, and anything else as JSON.
 * @returns {Promise<any>}
 */
export async function call(method, path, body) {
  const sent = token();
  try {
    return await getJSON(path.replace(/^\/?(admin\/)?/, "admin/"), {
      method,
      headers: bearer(asBytes(sent ?? "")),
      body: body instanceof Blob ? body : JSON.stringify(body),
    });
  } catch (error) {
    if (/** @type {LoadError} */ (error).status === 401 && sent && sent === token()) noteRefusal();
    throw error;
  }
}

/**
 * Every page of a list.
 *
 * @param {string} list Such as "members", which names both the route and the field of its answer.
 * @returns {Promise<any[]>}
 */
export async function wholeList(list) {
  const entries = [];
  let cursor = "";
  do {
    const page = await call("GET", `${list}?${new URLSearchParams({ cursor })}`);
    entries.push(...(page[list] ?? []));
    cursor = page.next;
  } while (cursor);
  return entries;
}
