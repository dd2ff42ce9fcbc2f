// A list that is kept up to date must not move under a finger.
import { useRef } from "../lib/hooks.js";

/** How long the page must be left alone before a list closes up. */
const restMs = 30_000;

let lastUsed = Date.now();
for (const event of ["pointerdown", "pointermove", "keydown", "scroll"]) {
  addEventListener(event, () => {
    lastUsed = Date.now();
  });
}

/**
 * Keeps each entry in its place while the page is in use. One that has gone is marked so, and a new one comes last.
 *
 * @template T
 * @param {T[]} entries
 * @param {(entry: T) => string} keyOf
 * @returns {(T & {gone?: boolean})[]}
 */
export function useSteady(entries, keyOf) {
  const shown = useRef(/** @type {Map<string, T & {gone?: boolean}>} */ (new Map())).current;
  const present = new Map(entries.map((entry) => [keyOf(entry), entry]));
  const isAtRest = Date.now() - lastUsed > restMs && !document.activeElement?.closest("li");
  for (const [key, entry] of shown) {
    if (present.has(key)) continue;
    if (isAtRest) shown.delete(key);
    else shown.set(key, { ...entry, gone: true });
  }
  for (const [key, entry] of present) shown.set(key, { ...entry, gone: false });
  return [...shown.values()];
}
