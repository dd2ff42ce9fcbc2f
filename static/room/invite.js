import { html } from "../app/html.js";
import { useLoaded } from "../app/load.js";
import { base } from "../app/router.js";
import { store } from "../app/store.js";
import { useRef, useState } from "../lib/hooks.js";

/** A link to `localhost` is of no use on another device. @param {string} code */
function inviteLink(code) {
  const local = /^(localhost|.+\.localhost|127\.[\d.]+|\[::1?\]|0\.0\.0\.0)$/.test(base.hostname);
  return new URL(`${base.pathname}r/${code}`, (local && store.welcome?.lan_url) || base).href;
}

/** @param {{code: string, title: string}} props */
export function Invite({ code, title }) {
  const url = inviteLink(code);
  const link = useRef(/** @type {HTMLElement | null} */ (null));
  const [said, say] = useState("");

  const copy = async () => {
    try {
      await navigator.clipboard.writeText(url);
      say("Copied.");
    } catch {
      // There is no navigator.clipboard on plain http.
      if (link.current) getSelection()?.selectAllChildren(link.current);
      say(document.execCommand("copy") ? "Copied." : "The link is selected for you to copy.");
    }
  };
  const share = () => navigator.share({ title: `${title} on Parlor`, url }).catch(() => {}); // they backed out

  return html`
    <div class="panel invite">
      <${QRCode} text=${url} />
      <div class="invite-words">
        <h2>Admit one</h2>
        <p class="invite-code">${code}</p>
        <a class="invite-link" ref=${link} href=${url} target="_blank">${url}</a>
        <div class="button-row">
          <button class="primary" onClick=${copy}>Copy link</button>
          ${"share" in navigator && html`<button onClick=${share}>Share</button>`}
        </div>
        <p class="aside" aria-live="polite">${said || "Send the link, or scan it with a phone."}</p>
      </div>
    </div>`;
}

/** @param {{text: string}} props */
function QRCode({ text }) {
  const { value: qr } = useLoaded(text, async () =>
    (await import("../lib/qr.js")).encode(text, { border: 3 }),
  );
  const squares = qr?.data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")));
  const size = qr?.size ?? 1;
  return html`
    <svg class="qr" role="img" aria-label="QR code" viewBox="0 0 ${size} ${size}" shape-rendering="crispEdges">
      <path d=${squares?.join("")} />
    </svg>`;
}
