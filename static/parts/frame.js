// What surrounds every page.

import { soundIsOn, toggleSound, useVisible } from "../app/attention.js";
import { versioned } from "../app/build.js";
import { lastGame } from "../app/games.js";
import { html } from "../app/html.js";
import { checkConnection } from "../app/player.js";
import { inPath } from "../app/route.js";
import { login, logo, siteName } from "../app/site.js";
import { store, update } from "../app/store.js";
import { useEffect } from "../lib/hooks.js";
import { t } from "../texts.js";
import { LanguagePicker } from "./language-picker.js";
import { sentence } from "./words.js";

/** @import {Game} from "../api-types.js" */

const noticeMs = 10_000;
const longName = 7;

/** @type {Partial<Record<import("../connection.js").Status, string>>} */
const troubles = {
  open: "",
  dropped: t("Reconnecting…"),
  restarting: t("The server is restarting. Reconnecting…"),
  full: t("The server is full. Reconnecting…"),
  stalled: t("The server is busy. Trying again…"),
};

/** @param {{games: Game[]}} props */
export function Header({ games }) {
  const { name, welcome, state } = store;
  const isStranger = !login.guests && !welcome;
  const game = isStranger ? undefined : (state?.game ?? lastGame(games)?.id);
  const sound = soundIsOn();
  const toggle = () => {
    toggleSound();
    update({});
  };
  return html`
    <header class="valance">
      <nav>
        <a class="wordmark ${logo || siteName.length > longName ? "long" : ""}" href="./" translate=${false}>
          ${logo && html`<img src=${versioned(logo)} alt="" />`}${siteName}
        </a>
        ${game && html`<a href="l/${game}">${t("Leaderboard")}</a>`}
        ${name && welcome && html`<a href="p/${inPath(welcome.player.id)}">${t("History")}</a>`}
        <${LanguagePicker} />
        <button aria-label=${t("Sound")} title=${t("Sound")} aria-pressed=${String(sound)} onClick=${toggle}>
          <svg viewBox="0 0 24 24" aria-hidden="true">
            <path d="M3 9v6h4l5 4V5L7 9z" />
            <path d=${sound ? "M16 9a4 4 0 0 1 0 6m3-9a8 8 0 0 1 0 12" : "M16 9.5l5 5m0-5l-5 5"} />
          </svg>
        </button>
      </nav>
    </header>`;
}

/** Trouble with the connection, and the last refusal. */
export function Notices() {
  const { status, notice } = store;
  const dismiss = () => update({ notice: undefined });
  const visible = useVisible();
  useEffect(() => {
    const timer = notice && visible ? setTimeout(dismiss, noticeMs) : undefined;
    return () => clearTimeout(timer);
  }, [notice, visible]);
  const retry = status !== "stalled" && html`<button onClick=${checkConnection}>${t("Try now")}</button>`;
  return html`
    <div class="notices" aria-live="polite">
      ${troubles[status] && html`<p class="trouble"><span>${troubles[status]}</span>${retry}</p>`}
      ${notice && html`<p><span>${sentence(notice)}</span><button onClick=${dismiss}>${t("Dismiss")}</button></p>`}
    </div>`;
}
