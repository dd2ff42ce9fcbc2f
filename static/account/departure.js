// What takes this device's player elsewhere: a code for now, and a key for later.

import { html } from "../app/html.js";
import { useLoaded } from "../app/load.js";
import { request } from "../app/player.js";
import { base, siteName } from "../app/site.js";
import { store } from "../app/store.js";
import { clockFace, useSeconds } from "../app/time.js";
import { linkForOthers, QRCode, useCopy } from "../parts/sharing.js";
import { sentence } from "../parts/words.js";
import { grouped, keyOf } from "./key.js";

const codeLifeMs = 5 * 60_000;

export function LinkCode() {
  // A new socket gets a new code, since the last one may have been used unheard.
  const { value, error, retry } = useLoaded(store.welcome, async () => {
    const ends = Date.now() + codeLifeMs;
    const reply = await request({ type: "link" });
    return { code: reply.code, ends };
  });
  const left = useSeconds(() => Math.max(0, Math.floor(((value?.ends ?? 0) - Date.now()) / 1000)));
  const url = linkForOthers(`me#${value?.code}`);
  const { source, said, copy } = useCopy(url);
  const again = html`<button onClick=${retry}>New code</button>`;
  if (!value && !error) return null;
  const used = value?.code === store.usedLink;
  if (!value || used || left === 0) {
    const spent = used
      ? "The code has been used. Your other device now plays as you."
      : "The code has run out.";
    const words = error ? sentence(error.message) : spent;
    return html`<div class="invite"><div class="invite-words"><p role="alert">${words}</p>${again}</div></div>`;
  }
  return html`
    <div class="invite">
      <${QRCode} text=${url} />
      <div class="invite-words">
        <p>Scan this with your other device, or open ${siteName} there, choose “Played before?” and type:</p>
        <p class="secret" translate=${false}>${grouped(value.code)}</p>
        <p class="invite-link" ref=${source} translate=${false}>${url}</p>
        <div class="button-row"><button onClick=${copy}>Copy link</button>${again}</div>
        <p class="aside">
          It works once, for <span role="timer">${clockFace(left)}</span> more. Whoever uses it plays as you.
          <span aria-live="polite"> ${said}</span>
        </p>
      </div>
    </div>`;
}

/** @param {{token: string}} props */
export function RecoveryKey({ token }) {
  const key = keyOf(token);
  // The key holds no name, so the server must keep that.
  const {
    value: kept,
    error,
    retry,
  } = useLoaded(token, async () => {
    await request({ type: "ping" }); // a device that has just woken learns the latest name first
    return request({ type: "rename", name: store.name });
  });
  const { source, said, copy } = useCopy(key);
  const note = `Your ${siteName} recovery key:\n\n${key}\n\nType it at ${linkForOthers("me")}\n`;
  const file = `data:text/plain;charset=utf-8,${encodeURIComponent(note)}`;
  if (error) {
    return html`
      <div class="invite"><div class="invite-words"><p role="alert">${sentence(error.message)}</p><button onClick=${retry}>Try again</button></div></div>`;
  }
  if (!kept) return null;
  return html`
    <div class="invite">
      <div class="invite-words">
        <p class="secret" ref=${source} translate=${false}>${key}</p>
        <div class="button-row">
          <button onClick=${copy}>Copy key</button>
          <a class="button" href=${file} download="parlor-key-${base.hostname}.txt">Save as a file</a>
        </div>
        <p class="aside">
          Keep it somewhere safe. It brings you back on any device, and whoever has it can play as you for good.
          <span aria-live="polite"> ${said}</span>
        </p>
      </div>
    </div>`;
}
