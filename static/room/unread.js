import { tabStorage } from "../app/storage.js";
import { useLayoutEffect, useRef, useState } from "../lib/hooks.js";

/** @import {Chat as Line} from "../protocol.js" */

/** As many as the page's log holds. */
const kept = 200;

/**
 * Counts the lines that have come since the end of the log was last on screen. Give `end` to an
 * element there. What has been read outlasts a reload, which brings the last lines again.
 *
 * @param {Line[]} lines
 */
export function useUnread(lines) {
  const end = useRef(/** @type {Element | null} */ (null));
  const [inView, setInView] = useState(false);
  useLayoutEffect(() => {
    const observer = new IntersectionObserver((changes) =>
      setInView(changes.at(-1)?.isIntersecting ?? false),
    );
    if (end.current) observer.observe(end.current);
    return () => observer.disconnect();
  }, []);

  /** @type {string[]} */
  const read = tabStorage.get("read") ?? [];
  const fresh = lines.map(({ line }) => line).filter((key) => !read.includes(key));
  useLayoutEffect(() => {
    if (inView && fresh.length > 0) tabStorage.set("read", [...read, ...fresh].slice(-kept));
  });
  return { unread: inView ? 0 : fresh.length, end };
}
