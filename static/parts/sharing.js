// Getting a link or a text to another device.

import { html } from "../app/html.js";
import { useLoaded } from "../app/load.js";
import { base } from "../app/site.js";
import { store } from "../app/store.js";
import { useRef, useState } from "../lib/hooks.js";
import { t } from "../texts.js";

/** Whether an address leads only to the device that it is opened on. @param {URL} url */
export const isLocal = (url) =>
  /^(localhost|.+\.localhost|127\.[\d.]+|\[::1?\]|0\.0\.0\.0)$/.test(url.hostname);

/** A link to `localhost` is of no use on another device. @param {string} path */
export function linkForOthers(path) {
  return new URL(base.pathname + path, (isLocal(base) && store.welcome?.lan_url) || base).href;
}

/** `source` is the ref of the element that shows the text, and `said` tells how it went. @param {string} text */
export function useCopy(text) {
  const source = useRef(/** @type {HTMLElement | null} */ (null));
  const [said, say] = useState("");
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(text);
      say(t("Copied."));
    } catch {
      // There is no navigator.clipboard on plain http.
      if (source.current) getSelection()?.selectAllChildren(source.current);
      say(document.execCommand("copy") ? t("Copied.") : t("It is selected for you to copy."));
    }
  };
  return { source, said, copy };
}

/** @param {{text: string}} props */
export function QRCode({ text }) {
  const { value: qr } = useLoaded(text, async () =>
    (await import("../lib/qr.js")).encode(text, { border: 3 }),
  );
  const squares = qr?.data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")));
  const size = qr?.size ?? 1;
  return html`
    <svg class="qr" role="img" aria-label=${t("QR code")} viewBox="0 0 ${size} ${size}" shape-rendering="crispEdges">
      <path d=${squares?.join("")} />
    </svg>`;
}
