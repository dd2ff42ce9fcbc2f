import { html } from "../app/html.js";
import { roomCode } from "../app/router.js";
import { go } from "../app/session.js";

/** @param {SubmitEvent & {currentTarget: HTMLFormElement}} event */
function submit(event) {
  event.preventDefault();
  const code = roomCode(String(new FormData(event.currentTarget).get("code")));
  if (code) go(`r/${code.slice(0, 64)}`);
}

export const CodeForm = () => html`
  <form class="code-form" onSubmit=${submit}>
    <label for="code">Room code</label>
    <div class="field-row">
      <input id="code" name="code" type="text" placeholder="Code or link" required autocomplete="off"
        autocapitalize="characters" spellcheck=${false} enterkeyhint="go" />
      <button>Go</button>
    </div>
  </form>`;
