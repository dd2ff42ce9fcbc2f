import { html } from "../app/html.js";
import { ask } from "../app/session.js";
import { browserShelf } from "../app/storage.js";
import { store, update } from "../app/store.js";
import { useLayoutEffect, useRef } from "../lib/hooks.js";

/** @import {Chat as Line, State} from "../protocol.js" */

const phrases = ["Hello!", "Good luck!", "Nice one!", "Good game!"];
const mostSpeakers = 8;

/** @returns {string[]} */
const mutedPlayers = () => browserShelf.get("muted") ?? [];

/** @param {string} id */
function toggleMute(id) {
  const muted = mutedPlayers();
  browserShelf.set("muted", muted.includes(id) ? muted.filter((other) => other !== id) : [...muted, id]);
  update({});
}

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

/** @param {{state: State}} props */
export function Chat({ state }) {
  const inAudience = !state.you && state.phase === "playing";
  const muted = mutedPlayers();
  const lines = store.chat.filter(({ from }) => !muted.includes(from.id));
  const speakers = new Map(store.chat.map(({ from }) => [from.id, from.name]));
  speakers.delete(store.welcome?.player.id ?? "");

  // Follow new lines, unless the reader has scrolled up.
  const log = useRef(/** @type {HTMLElement | null} */ (null));
  const { scrollHeight = 0, scrollTop = 0, clientHeight = 0 } = log.current ?? {};
  useLayoutEffect(() => {
    if (scrollHeight - scrollTop - clientHeight < 40) log.current?.scrollTo(0, log.current.scrollHeight);
  }, [lines.at(-1)]);

  const mutes = [...speakers].slice(-mostSpeakers).map(
    ([id, name]) => html`
      <button key=${id} class="quiet" onClick=${() => toggleMute(id)}>
        ${muted.includes(id) ? "Unmute" : "Mute"} <bdi>${name}</bdi>
      </button>`,
  );
  return html`
    <div class="panel chat">
      <h2>Chat</h2>
      <div class="chat-log" role="log" tabindex="0" ref=${log}>${lines.map(chatLine)}</div>
      ${inAudience && html`<p class="aside">During a match only the audience reads what you say.</p>`}
      <div class="chips">${phrases.map((text) => html`<button onClick=${() => say(text)}>${text}</button>`)}</div>
      <form class="field-row" onSubmit=${submit}>
        <input type="text" dir="auto" aria-label="Chat message" placeholder="Say something" maxlength="500"
          autocomplete="off" enterkeyhint="send" />
        <button>Send</button>
      </form>
      ${mutes.length > 0 && html`<div class="chips">${mutes}</div>`}
    </div>`;
}

/** The line is its own key, so that a screen reader hears only new ones. @param {Line} line */
function chatLine(line) {
  const audience = typeof line.seat !== "number" && html`<span class="aside"> (audience)</span>`;
  return html`<p key=${line}><b><bdi>${line.from.name}</bdi></b>${audience}: <bdi>${line.text}</bdi></p>`;
}
