// Keeps what the page shows up to date, and makes changes.
import { useVisible } from "../app/attention.js";
import { refusalWords } from "../app/refusals.js";
import { update } from "../app/store.js";
import { useLayoutEffect, useState } from "../lib/hooks.js";

/** @import {LoadError} from "../app/api.js" */

const everyMs = 5000;

/** Each loads one thing again. @type {Set<() => Promise<void>>} */
const loaders = new Set();

/**
 * Loads something now, after each change that the owner makes, and every few seconds while the page is in sight.
 * After a failure, and while a new key is being loaded, the last value stays.
 *
 * @template T
 * @param {unknown} key
 * @param {() => Promise<T>} load
 * @returns {{value?: T, error?: LoadError}}
 */
export function useFresh(key, load) {
  const [result, setResult] = useState(/** @type {{value?: T, error?: LoadError}} */ ({}));
  const visible = useVisible();
  useLayoutEffect(() => {
    let latest = 0;
    let timer = 0;
    const cancel = () => {
      clearTimeout(timer);
      latest++;
    };
    const loadAgain = async () => {
      cancel();
      const own = latest;
      const outcome = await load().then(
        (value) => ({ value, error: undefined }),
        (error) => ({ error }),
      );
      if (own !== latest) return;
      setResult((last) => ({ ...last, ...outcome }));
      if (visible) timer = setTimeout(loadAgain, everyMs);
    };
    loaders.add(loadAgain);
    loadAgain();
    return () => {
      loaders.delete(loadAgain);
      cancel();
    };
  }, [key, visible]);
  return result;
}

/** @param {LoadError} error */
export const sayRefusal = (error) => update({ notice: refusalWords(error) });

/**
 * Waits for a change, shows its effect, and says how it went. It reports whether the change was made.
 *
 * @param {Promise<unknown>} request
 * @param {string} [done] What to say if it was.
 */
export async function change(request, done) {
  try {
    await request;
  } catch (error) {
    sayRefusal(/** @type {LoadError} */ (error));
    return false;
  }
  await Promise.all([...loaders].map((loadAgain) => loadAgain()));
  update({ notice: done });
  return true;
}
