// What a member leaves behind in a browser. A class shares its tablets, so it all goes when the member does.
import { forgetDeals } from "../room/deals.js";
import { browserStorage, tabStorage } from "./storage.js";

export const traces = {
  /** @param {string} player */
  forgetInBrowser(player) {
    forgetDeals(player);
    for (const key of ["finished", "game", "muted", "tournaments", ...browserStorage.keys("choices/")])
      browserStorage.set(key, undefined);
    // While it is "on", push/device.js has a subscription to end.
    if (browserStorage.get("push") === "off") browserStorage.set("push", undefined);
  },

  forgetInTab() {
    for (const key of ["bookmarks", "read", "tournament"]) tabStorage.set(key, undefined);
  },
};
