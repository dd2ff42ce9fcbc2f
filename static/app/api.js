// Requests to the server's HTTP API.

import { t } from "../texts.js";
import { base } from "./site.js";

/** @typedef {Error & {status?: number}} LoadError */
/** @typedef {{auth: () => string | undefined, onRefused: () => void}} LogIn */

/** How long a browser may take to ask where a download should go. */
const savingMs = 60_000;
const noAnswer = { message: t("The server did not answer. Please try again.") };

/** @type {LogIn | undefined} */
let logIn;

/** Says which `auth` every request carries, and what to do when a route refuses it. @param {LogIn} given */
export function setLogIn(given) {
  logIn = given;
}

/** A site's cookie needs no header. @param {string | undefined} token @returns {HeadersInit} */
export const bearer = (token) => (token ? { Authorization: `Bearer ${token}` } : {});

/** Fails with an error for `refusalWords`. @param {string} path @param {RequestInit} [how] */
export async function fetchAPI(path, how) {
  const headers = bearer(logIn?.auth());
  const response = await fetch(new URL(path, base), { headers, ...how }).catch(() => undefined);
  if (response?.ok) return response;
  if (response?.status === 401) logIn?.onRefused();
  const { message, ...refusal } = { ...noAnswer, ...(await response?.json().catch(() => ({}))) };
  throw Object.assign(new Error(message), refusal, { status: response?.status });
}

/** @param {string} path @param {RequestInit} [how] @returns {Promise<any>} */
export async function getJSON(path, how) {
  const response = await fetchAPI(path, how);
  return response.status === 204 ? undefined : response.json();
}

/** For `catch`, where there may well be no such thing. @param {LoadError} error */
export function unlessMissing(error) {
  if (error.status !== 404) throw error;
}

/** Saves a file of the API. A plain link would not bring the log-in. @param {{href: string, download: string}} link @param {RequestInit} [how] */
export async function download(link, how) {
  const response = await fetchAPI(link.href, how);
  const name = response.headers.get("Content-Disposition")?.match(/filename="(.+)"/)?.[1];
  const href = URL.createObjectURL(
    await response.blob().catch(() => Promise.reject(new Error(noAnswer.message))),
  );
  Object.assign(document.createElement("a"), { href, download: name ?? link.download }).click();
  setTimeout(() => URL.revokeObjectURL(href), savingMs);
}
