// Talks with the page that has made this frame with `mountRoom`. The browser has checked that the server allows that page.
import { embedder } from "./where.js";

/** @import {FrameMessage, Start} from "../embed.js" */

/** It does nothing in a plain frame. @param {FrameMessage} message */
export function tell(message) {
  if (embedder) parent.postMessage(message, embedder);
}

/** @returns {Promise<Start>} */
export function askForSettings() {
  return new Promise((resolve) => {
    addEventListener("message", function receive({ source, origin, data }) {
      if (source !== parent || origin !== embedder || data?.type !== "start") return;
      removeEventListener("message", receive);
      resolve(data);
    });
    tell({ type: "hello" });
  });
}
