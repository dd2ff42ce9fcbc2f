import { useLayoutEffect, useState } from "../lib/hooks.js";
import { base } from "./router.js";
import { store } from "./store.js";

/** @import {BoardModule} from "../board.js" */
/** @import {Game} from "../protocol.js" */
/** @typedef {Error & {status?: number}} LoadError */

/** @param {string} path @returns {Promise<any>} */
export async function getJSON(path) {
  const response = await fetch(new URL(path, base));
  if (!response.ok) throw Object.assign(new Error(response.statusText), { status: response.status });
  return response.json();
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
 * A game's board module, or an empty one if it has none.
 *
 * @param {Game | undefined} game
 * @returns {Promise<Partial<BoardModule<any, any>>>}
 */
export const loadBoard = async (game) => (game?.board ? import(new URL(game.board, base).href) : {});

/** @param {string} path */
function loadStyle(path) {
  const { href } = new URL(path, base);
  if ([...document.styleSheets].some((sheet) => sheet.href === href)) return undefined;
  return new Promise((resolve) => {
    const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
    link.onload = link.onerror = resolve;
    document.head.append(link);
  });
}

/**
 * A game's board once it can be drawn. One that fails to load counts as none.
 *
 * @param {Game | undefined} game
 * @returns {Partial<BoardModule<any, any>> | undefined}
 */
export function useBoard(game) {
  const { value, error } = useLoaded(game, () =>
    Promise.all([loadBoard(game), game?.style && loadStyle(game.style)]),
  );
  return error ? {} : value?.[0];
}
