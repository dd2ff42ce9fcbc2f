import { useLayoutEffect, useState } from "../lib/hooks.js";
import { versioned } from "./build.js";
import { auth, login } from "./login.js";
import { base } from "./router.js";
import { store } from "./store.js";

/** @import {BoardModule} from "../board.js" */
/** @import {Game} from "../protocol.js" */
/** @typedef {Error & {status?: number}} LoadError */

/** How long a browser may take to ask where a download should go. */
const savingMs = 60_000;
const noAnswer = { message: "The server did not answer. Please try again." };

/** @type {() => void} */
let logInRefused = () => {};

/** @param {() => void} listener Called when a route refuses the log-in. */
export function onLogInRefused(listener) {
  logInRefused = listener;
}

/**
 * Fetches from the API, with the log-in where there are no guests. It fails with words that a visitor can be shown.
 *
 * @param {string} path
 * @param {RequestInit} [how]
 */
export async function fetchAPI(path, how) {
  const headers = bearer(login.guests ? undefined : auth());
  const response = await fetch(new URL(path, base), { headers, ...how }).catch(() => undefined);
  if (response?.ok) return response;
  if (response?.status === 401) logInRefused();
  const { message } = { ...noAnswer, ...(await response?.json().catch(() => ({}))) };
  throw Object.assign(new Error(message), { status: response?.status });
}

/** @param {string} path @param {RequestInit} [how] @returns {Promise<any>} */
export async function getJSON(path, how) {
  const response = await fetchAPI(path, how);
  return response.status === 204 ? undefined : response.json();
}

/** Saves a file of the API. A plain link would not bring the log-in. @param {HTMLAnchorElement} link */
export async function download(link) {
  const response = await fetchAPI(link.href);
  const name = response.headers.get("Content-Disposition")?.match(/filename="(.+)"/)?.[1];
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download: name ?? link.download }).click();
  setTimeout(() => URL.revokeObjectURL(href), savingMs);
}

/** All that the server can show, with those that it offers first. @returns {Promise<Game[]>} */
export async function loadGames() {
  const { games, others = [] } = await getJSON("api/games");
  return [...games, ...others.map((/** @type {Game} */ game) => ({ ...game, retired: true }))];
}

/** The headers of a route under `api/me`. A site's cookie needs none. @param {string | undefined} token @returns {HeadersInit} */
export const bearer = (token) => (token ? { Authorization: `Bearer ${token}` } : {});

/** For `catch`, where there may well be no such thing. @param {LoadError} error */
export function unlessMissing(error) {
  if (error.status !== 404) throw error;
}

/**
 * Loads something whenever the key changes. After a failure it tries again when the
 * connection comes back, or on `retry`.
 *
 * @template T
 * @param {unknown} key
 * @param {() => Promise<T>} load
 * @returns {{value?: T, error?: LoadError, retry: () => void}}
 */
export function useLoaded(key, load) {
  const [result, setResult] = useState(/** @type {{key?: unknown, value?: T, error?: LoadError}} */ ({}));
  const [attempt, setAttempt] = useState(0);
  const retry = () => {
    setResult({});
    setAttempt(attempt + 1);
  };
  useLayoutEffect(() => {
    let wanted = true;
    load().then(
      (value) => wanted && setResult({ key, value }),
      (error) => wanted && setResult({ key, error }),
    );
    return () => {
      wanted = false;
    };
  }, [key, attempt]);
  useLayoutEffect(() => {
    if (result.error) retry();
  }, [store.welcome]);
  return result.key === key ? { ...result, retry } : { retry };
}

/**
 * Loads a file from its versioned address, or else from its plain one, which is all that a node of the
 * first release has.
 *
 * @template T
 * @param {string} path
 * @param {(href: string) => Promise<T>} load
 */
const loadFile = (path, load) => load(versioned(path)).catch(() => load(new URL(path, base).href));

/**
 * A game's board module, or an empty one if it has none.
 *
 * @param {Game | undefined} game
 * @returns {Promise<Partial<BoardModule<any, any>>>}
 */
export const loadBoard = async (game) => (game?.board ? loadFile(game.board, (href) => import(href)) : {});

/** @type {Set<string>} */
const stylesLoaded = new Set();

/** @param {string} href */
export async function loadStyle(href) {
  if (stylesLoaded.has(href)) return;
  // It goes after the page's own styles, which are in the body.
  await new Promise((onload, onerror) => {
    document.body.append(
      Object.assign(document.createElement("link"), { rel: "stylesheet", href, onload, onerror }),
    );
  });
  stylesLoaded.add(href);
}

/**
 * A game's board once it can be drawn. One that fails to load counts as none.
 *
 * @param {Game | undefined} game
 * @returns {Partial<BoardModule<any, any>> | undefined}
 */
export function useBoard(game) {
  const { value, error } = useLoaded(game, () =>
    Promise.all([loadBoard(game), game?.style && loadFile(game.style, loadStyle).catch(() => {})]),
  );
  return error ? {} : value?.[0];
}
