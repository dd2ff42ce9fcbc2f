// Where the visitor was on each page of this tab's history, for Back, Forward and reload.
import { useLayoutEffect, useRef, useState } from "../lib/hooks.js";
import { tabStorage } from "./storage.js";
import { store } from "./store.js";

/** As many entries as a browser keeps. */
const kept = 50;
const takingOver = ["wheel", "pointerdown", "keydown"];

/** By history entry, the latest last. @type {() => Map<string, Record<string, any>>} */
const bookmarks = () => new Map(tabStorage.get("bookmarks") ?? []);

/** @param {string} entry @param {Record<string, unknown>} changes */
function mark(entry, changes) {
  const all = bookmarks();
  const bookmark = { ...all.get(entry), ...changes };
  all.delete(entry);
  tabStorage.set("bookmarks", [...all, [entry, bookmark]].slice(-kept));
}

/** What the latest page to have this key keeps under it. @param {string} key */
export const lastBookmarked = (key) =>
  [...bookmarks().values()].findLast((bookmark) => key in bookmark)?.[key];

/**
 * Like `useState`, for JSON that is still there when the visitor returns to the page.
 *
 * @template T
 * @param {string} key
 * @param {T} initial
 * @returns {[T, (value: T) => void]}
 */
export function useBookmarked(key, initial) {
  const [value, setValue] = useState(() => bookmarks().get(store.route.entry)?.[key] ?? initial);
  /** @param {T} value */
  const set = (value) => {
    mark(store.route.entry, { [key]: value });
    setValue(value);
  };
  return [value, set];
}

/**
 * Starts a new page at its top, and a known one where it was left. The browser's own attempt
 * would come before the page has loaded what it shows.
 *
 * @param {string} address
 */
export function useScrollKeeper(address) {
  const { entry } = store.route;
  const shown = useRef({ entry, arrived: false }).current;
  const note = () => shown.arrived && mark(shown.entry, { scroll: scrollY });
  // Read before the update, while the last page is still there.
  if (shown.entry !== entry) note();
  shown.entry = entry;

  useLayoutEffect(() => {
    history.scrollRestoration = "manual";
    const wanted = bookmarks().get(entry)?.scroll ?? 0;
    const growth = new ResizeObserver(approach);
    function approach() {
      scrollTo(0, wanted);
      if (Math.abs(scrollY - wanted) < 1) arrive();
    }
    function arrive() {
      shown.arrived = true;
      growth.disconnect();
      for (const event of takingOver) removeEventListener(event, arrive);
    }
    shown.arrived = false;
    growth.observe(document.body);
    for (const event of takingOver) addEventListener(event, arrive, { passive: true });
    addEventListener("pagehide", note);
    approach();
    return () => {
      arrive();
      removeEventListener("pagehide", note);
    };
  }, [address]);
}
