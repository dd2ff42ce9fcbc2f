import { hasCodeLength, roomCode } from "../app/code.js";
import { html } from "../app/html.js";
import { identity } from "../app/identity.js";
import { go } from "../app/session.js";
import { store } from "../app/store.js";
import { useState } from "../lib/hooks.js";
import { t } from "../texts.js";

/** @param {string} code @returns {string} Why it leads nowhere, if that is known. */
function faultOf(code) {
  if (!code) return t("Type the room's code, or paste its link.");
  if (!hasCodeLength(code)) return t("A room code has 6 letters and digits, like K7QW2M.");
  return code === store.route.id ? t("There is no room {code}. Check each character.", { code }) : "";
}

export function CodeForm() {
  // The count makes a second refusal in the same words appear, and be read out, again.
  const [{ fault, presses }, setRefusal] = useState({ fault: "", presses: 0 });

  /** @param {SubmitEvent & {currentTarget: HTMLFormElement}} event */
  const submit = (event) => {
    event.preventDefault();
    const field = /** @type {HTMLInputElement} */ (event.currentTarget.elements.namedItem("code"));
    const code = roomCode(field.value);
    if (!faultOf(code)) {
      identity.noteCameByCode();
      return go(`r/${code}`, { replace: store.route.page === "room" });
    }
    setRefusal({ fault: faultOf(code), presses: presses + 1 });
    field.focus();
  };
  return html`
    <form class="code-form" onSubmit=${submit}>
      <label for="code">${t("Room code")}</label>
      <div class="field-row">
        <input id="code" name="code" type="text" placeholder=${t("Code or link")} maxlength="2000" autocomplete="off"
          autocapitalize="characters" spellcheck=${false} enterkeyhint="go" aria-describedby="code-fault" />
        <button>${t("Go")}</button>
      </div>
      <div id="code-fault" aria-live="polite">${fault && html`<p key=${presses} class="fault">${fault}</p>`}</div>
    </form>`;
}
