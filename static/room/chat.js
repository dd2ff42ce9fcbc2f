import { html } from "../app/html.js";
import { ask } from "../app/session.js";
import { browserStorage } from "../app/storage.js";
import { store, update } from "../app/store.js";
import { useLayoutEffect, useRef } from "../lib/hooks.js";
import { inSentence } from "../parts/words.js";
import { t } from "../texts.js";
import { namesIn } from "./names.js";
import { phrases } from "./phrases.js";
import { useReporting } from "./report-loader.js";
import { useUnread } from "./unread.js";

/** @import {Chat as Line, State} from "../protocol.js" */

/** @returns {string[]} */
const mutedPlayers = () => browserStorage.get("muted") ?? [];

/** @param {string} text */
const say = (text) => ask({ type: "chat", text });

/** @param {SubmitEvent & {currentTarget: HTMLFormElement}} event */
async function submit(event) {
  event.preventDefault();
  const field = /** @type {HTMLInputElement} */ (event.currentTarget.elements[0]);
  const text = field.value.trim();
  field.value = "";
  if (text && !(await say(text))) field.value ||= text;
}

/** @param {Line} line */
const fromAudience = ({ seat }) => typeof seat !== "number";

/** The shared screen shows the chat, and has no part in it. @param {{state: State, player: string, shared: boolean}} props */
export function Chat({ state, player, shared }) {
  const nameOf = namesIn(state, store.chat);
  const muted = mutedPlayers();
  const Report = useReporting()?.Report;
  // The players can see a shared screen, and the audience spoke in private.
  const heard = store.chat.filter((line) => !(shared && line.aside));
  const lines = heard.filter(({ from }) => !muted.includes(from.id));
  const lastLines = new Map(heard.map((line) => [line.from.id, line]));

  // The state names only the latest to be barred, so their lines are dropped and not just hidden.
  useLayoutEffect(() => {
    const kept = store.chat.filter(({ from }) => !state.barred?.includes(from.id));
    if (kept.length < store.chat.length) update({ chat: kept });
  });

  // Follow new lines, unless the reader has scrolled up.
  const log = useRef(/** @type {HTMLElement | null} */ (null));
  const { scrollHeight = 0, scrollTop = 0, clientHeight = 0 } = log.current ?? {};
  const toEnd = () => log.current?.scrollTo(0, log.current.scrollHeight);
  useLayoutEffect(() => {
    if (scrollHeight - scrollTop - clientHeight < 40) toEnd();
  }, [lines.at(-1)]);
  // On a shared screen the log shrinks to make room for the invitation.
  useLayoutEffect(() => {
    const observer = new ResizeObserver(toEnd);
    if (shared && log.current) observer.observe(log.current);
    return () => observer.disconnect();
  }, [shared]);

  const { unread, end } = useUnread(lines.filter(({ from }) => from.id !== player));
  const read = () => {
    toEnd();
    log.current?.scrollIntoView({ block: "center" });
    log.current?.focus({ preventScroll: true });
  };
  const sign = html`
    <button class="primary chat-unread" onClick=${read}>${t("{n, plural, one {# new line} other {# new lines}}", { n: unread })}</button>`;

  /** @param {string} id */
  const toggleMute = (id) => {
    browserStorage.set("muted", muted.includes(id) ? muted.filter((other) => other !== id) : [...muted, id]);
    log.current?.focus({ preventScroll: true });
    update({});
  };
  /** The line is its own key, so that a screen reader hears only new ones. @param {Line} line */
  const row = (line) => {
    const { from, text } = line;
    const audience = fromAudience(line) && html`<span class="aside"> ${t("(audience)")}</span>`;
    // Tab stops once for each speaker.
    const tabindex = lastLines.get(from.id) === line ? 0 : -1;
    const mute = html`
      <button class="quiet" aria-label=${t("Mute {name}", { name: nameOf(from) })} aria-live="off"
        tabindex=${tabindex} onClick=${() => toggleMute(from.id)}>${t("Mute")}</button>`;
    const report =
      Report &&
      html`<span aria-live="off"><${Report} id=${from.id} name=${nameOf(from)} tabindex=${tabindex} /></span>`;
    return html`
      <div class="chat-line" key=${line}>
        <p><b><bdi>${nameOf(from)}</bdi></b>${audience}: <bdi>${phrases.get(text) ?? text}</bdi></p>
        ${from.id !== player && mute}
        ${from.id !== player && report}
      </div>`;
  };
  const unmutes = [...lastLines.values()]
    .filter(({ from }) => muted.includes(from.id))
    .map(
      ({ from }) => html`
        <button key=${from.id} class="quiet" onClick=${() => toggleMute(from.id)}>${t("Unmute {name}", { name: inSentence(nameOf(from)) })}</button>`,
    );
  return html`
    <div class="panel chat">
      <h2>${t("Chat")}</h2>
      <div class="chat-log" role="log" tabindex="0" ref=${log}>${lines.map(row)}<div class="chat-end" ref=${end} /></div>
      ${state.chat === "off" && html`<p class="aside">${t("Chat is off in this room.")}</p>`}
      ${state.chat !== "off" && !shared && html`<${Speak} state=${state} />`}
      ${unmutes.length > 0 && html`<div class="chips">${unmutes}</div>`}
      ${unread > 0 && !shared && sign}
    </div>`;
}

/** @param {{state: State}} props */
function Speak({ state: { you, phase, chat, host } }) {
  const readers = host
    ? t("During a match only the audience reads what you say, and the host may look.")
    : t("During a match only the audience reads what you say.");
  const form = html`
    <form class="field-row" onSubmit=${submit}>
      <input type="text" dir="auto" aria-label=${t("Chat message")} placeholder=${t("Say something")} maxlength="500"
        autocomplete="off" enterkeyhint="send" />
      <button>${t("Send")}</button>
    </form>`;
  return html`
    ${!you && phase === "playing" && html`<p class="aside">${readers}</p>`}
    <div class="chips">${[...phrases].map(([sent, read]) => html`<button onClick=${() => say(sent)}>${read}</button>`)}</div>
    ${chat === "on" ? form : html`<p class="aside">${t("This room allows only these phrases.")}</p>`}`;
}
