import { html } from "../app/html.js";
import { useState } from "../lib/hooks.js";
import { t } from "../texts.js";
import { onSubmit, withValue } from "./parts.js";
import { logIn, tokenInLink, wasRefused } from "./token.js";

/** Asks for the token, or for the link that has it. */
export function LogIn() {
  const [typed, setTyped] = useState("");
  const submit = onSubmit(() => logIn(tokenInLink(typed) || typed.trim()));
  // It is no password field, which a shared browser would offer to remember.
  return html`
    <form class="panel interlude" onSubmit=${submit}>
      <h1>${t("The owner’s page")}</h1>
      ${wasRefused && html`<p class="fault" role="alert">${t("That token is not this server’s. If the server has been started again, it may have made a new one.")}</p>`}
      <label class="owner-field">
        ${t("Owner’s link or admin token")}
        <input type="text" required pattern=".*\\S.*" autocomplete="off" autocapitalize="none" spellcheck=${false} value=${typed}
          onInput=${withValue(setTyped)} />
      </label>
      <button class="primary">${t("Log in")}</button>
      <p class="aside">${t("The link is in the window where the server was started. If someone else started it, ask them for its admin token.")}</p>
    </form>`;
}
