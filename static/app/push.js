// The first page's part in notifications. The rest, in `push`, is loaded only by a browser that has turned them on.
import { isFramed } from "../framed/where.js";
import { useEffect } from "../lib/hooks.js";
import { useVisible } from "./attention.js";
import { browserStorage } from "./storage.js";
import { store } from "./store.js";

/** Keeps the subscription with its player, and clears the notification of the page on show. */
export function usePush() {
  const { welcome, barred, route, notice } = store;
  useEffect(() => {
    // A log-out with no network shows only in its notice.
    if (!isFramed && browserStorage.get("push") === "on")
      import("../push/device.js").then(({ follow }) => follow()).catch(() => {}); // or at the next change
  }, [welcome, barred, route, notice, useVisible()]);
}
