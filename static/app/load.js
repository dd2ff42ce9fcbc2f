import { useLayoutEffect, useState } from "../lib/hooks.js";
import { getJSON } from "./api.js";
import { versioned } from "./build.js";
import { store } from "./store.js";

/** @import {BoardModule} from "../board.js" */
/** @import {Game} from "../api-types.js" */
/** @import {LoadError} from "./api.js" */

/** All that the server can show, with those that it offers first. @returns {Promise<Game[]>} */
export async function loadGames() {
  const { games, others = [] } = await getJSON("api/games");
  return [...games, ...others.map((/** @type {Game} */ game) => ({ ...game, retired: true }))];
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
export const loadBoard = async (game) => (game?.board ? import(versioned(game.board)) : {});

/** @type {Set<string>} */
const stylesLoaded = new Set();

/** @param {string} href */
export async function loadStyle(href) {
  if (stylesLoaded.has(href)) return;
  // It goes after the page's own styles, which are in the body.
  await new Promise((onload, fail) => {
    const onerror = () => fail(new Error(`failed to fetch the style sheet ${href}`));
    document.body.append(
      Object.assign(document.createElement("link"), { rel: "stylesheet", href, onload, onerror }),
    );
  });
  stylesLoaded.add(href);
}

/**
 * A game's board once it can be drawn, or the `fault` that kept it from loading.
 *
 * @param {Game | undefined} game
 * @returns {(Partial<BoardModule<any, any>> & {fault?: Error}) | undefined}
 */
export function useBoard(game) {
  const { value, error } = useLoaded(game, () =>
    Promise.all([loadBoard(game), game?.style && loadStyle(versioned(game.style))]),
  );
  return error ? { fault: error } : value?.[0];
}
