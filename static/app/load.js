import { useLayoutEffect, useState } from "../lib/hooks.js";
import { getJSON } from "./api.js";
import { versioned } from "./build.js";
import { translated } from "./games.js";
import { store } from "./store.js";

/** @import {BoardModule} from "../board.js" */
/** @import {Game} from "../api-types.js" */
/** @import {LoadError} from "./api.js" */

/** Each game stays one object, so that a board on show is not loaded again when the offer changes. @type {Map<string, Game>} */
const knownGames = new Map();

/** All that the server can show, with those that it offers first, in the reader's language. @returns {Promise<Game[]>} */
export async function loadGames() {
  const { games, others = [] } = await getJSON("api/games");
  return [...games, ...others].map((given) => {
    const game = knownGames.get(given.id) ?? translated(given);
    knownGames.set(game.id, game);
    game.retired = others.includes(given);
    return game;
  });
}

/**
 * Loads something whenever the key changes. After a failure it tries again when the
 * connection comes back, or on `retry`.
 *
 * @template T
 * @param {unknown} key
 * @param {(unwanted: AbortSignal) => Promise<T>} load Its signal comes when the key changes, or the component goes.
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
    const loading = new AbortController();
    load(loading.signal).then(
      (value) => loading.signal.aborted || setResult({ key, value }),
      (error) => loading.signal.aborted || setResult({ key, error }),
    );
    return () => loading.abort();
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

/**
 * Adds a style sheet for as long as its part is on show. The server confines a sheet's selectors,
 * but names of keyframes and fonts hold for the whole page.
 *
 * @param {string} href
 * @param {AbortSignal} unwanted
 */
export const loadStyle = (href, unwanted) =>
  new Promise((onload, fail) => {
    const onerror = () => fail(new Error(`failed to fetch the style sheet ${href}`));
    const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href, onload, onerror });
    // It goes after the page's own styles, which are in the body, and before the owner's.
    document.body.insertBefore(link, document.getElementById("site-sheet"));
    unwanted.addEventListener("abort", () => link.remove());
  });

/**
 * A game's board once it can be drawn, or the `fault` that kept it from loading.
 *
 * @param {Game | undefined} game
 * @returns {(Partial<BoardModule<any, any>> & {fault?: Error}) | undefined}
 */
export function useBoard(game) {
  const { value, error } = useLoaded(game, (unwanted) =>
    Promise.all([loadBoard(game), game?.style && loadStyle(versioned(game.style), unwanted)]),
  );
  return error ? { fault: error } : value?.[0];
}
