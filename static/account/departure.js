// What takes this device's player elsewhere: a code for now, and a key for later.

import { html } from "../app/html.js";
import { useLoaded } from "../app/load.js";
import { request } from "../app/player.js";
import { refusalWords } from "../app/refusals.js";
import { base, siteName } from "../app/site.js";
import { store } from "../app/store.js";
import { clockFace, useSeconds } from "../app/time.js";
import { linkForOthers, QRCode, useCopy } from "../parts/sharing.js";
import { t } from "../texts.js";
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
  const again = html`<button onClick=${retry}>${t("New code")}</button>`;
  if (!value && !error) return null;
  const used = value?.code === store.usedLink;
  if (!value || used || left === 0) {
    const spent = used
      ? t("The code has been used. Your other device now plays as you.")
      : t("The code has run out.");
    const words = error ? refusalWords(error) : spent;
    return html`<div class="invite"><div class="invite-words"><p role="alert">${words}</p>${again}</div></div>`;
  }
  return html`
    <div class="invite">
      <${QRCode} text=${url} />
      <div class="invite-words">
        <p>${t("Scan this with your other device, or open {site} there, choose “Played before?” and type:", { site: siteName })}</p>
        <p class="secret" translate=${false}>${grouped(value.code)}</p>
        <p class="invite-link" ref=${source} translate=${false}>${url}</p>
        <div class="button-row"><button onClick=${copy}>${t("Copy link")}</button>${again}</div>
        <p class="aside">
          ${t("It works once, for {time} more. Whoever uses it plays as you.", { time: html`<span role="timer">${clockFace(left)}</span>` })}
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
  const heading = t("Your {site} recovery key:", { site: siteName });
  const advice = t("Type it at {address}", { address: linkForOthers("me") });
  const note = `${heading}\n\n${key}\n\n${advice}\n`;
  const file = `data:text/plain;charset=utf-8,${encodeURIComponent(note)}`;
  if (error) {
    return html`
      <div class="invite"><div class="invite-words"><p role="alert">${refusalWords(error)}</p><button onClick=${retry}>${t("Try again")}</button></div></div>`;
  }
  if (!kept) return null;
  return html`
    <div class="invite">
      <div class="invite-words">
        <p class="secret" ref=${source} translate=${false}>${key}</p>
        <div class="button-row">
          <button onClick=${copy}>${t("Copy key")}</button>
          <a class="button" href=${file} download="parlor-key-${base.hostname}.txt">${t("Save as a file")}</a>
        </div>
        <p class="aside">
          ${t("Keep it somewhere safe. It brings you back on any device, and whoever has it can play as you for good.")}
          <span aria-live="polite"> ${said}</span>
        </p>
      </div>
    </div>`;
}
