import { html } from "../app/html.js";
import { identity } from "../app/identity.js";
import { cancelNaming, rename, whenNamed } from "../app/naming.js";
import { login } from "../app/site.js";
import { store, update } from "../app/store.js";
import { useLayoutEffect, useRef } from "../lib/hooks.js";
import { t } from "../texts.js";
import { sentence } from "./words.js";

const field = () => /** @type {HTMLInputElement | null} */ (document.getElementById("name"));

/**
 * Does something for which a player needs a name, asking for one first if need be.
 *
 * @param {() => void} action
 */
export function withName(action) {
  if (store.name) return action();
  whenNamed(action);
  if (field()?.value.trim()) return field()?.form?.requestSubmit();
  update({ naming: { typed: "", hint: t("First, what shall we call you?") } });
}

/** Leads to the door, on a server that has members. */
export const HaveKey = () =>
  login.keys &&
  html`<button type="button" class="quiet" onClick=${() => update({ keyWanted: true })}>${t("I have a key")}</button>`;

/** It stays until the server has taken the name. @param {{action: string}} props The words on its button. */
export function NameForm({ action }) {
  const { name, naming } = store;
  const form = useRef(/** @type {HTMLFormElement | null} */ (null));
  useLayoutEffect(() => {
    if (!naming) return;
    field()?.focus();
    field()?.select();
  }, [naming]);
  useLayoutEffect(() => {
    // On a phone the keyboard would cover the page.
    if (matchMedia("(pointer: fine)").matches) field()?.focus({ preventScroll: true });
    const own = form.current;
    return () => {
      if (own?.contains(document.activeElement)) own.closest("main")?.focus({ preventScroll: true });
    };
  }, []);

  /** @param {SubmitEvent} event */
  const submit = (event) => {
    event.preventDefault();
    const typed = field()?.value.trim();
    if (!typed) return update({ naming: { typed: "", hint: t("Any name will do.") } });
    rename(typed);
  };
  return html`
    <form class="name-form" ref=${form} onSubmit=${submit}>
      <label for="name">${t("Your name")}</label>
      <div class="field-row">
        <input id="name" type="text" dir="auto" maxlength="256" autocomplete="nickname" enterkeyhint="go"
          aria-describedby="name-hint" defaultValue=${naming?.typed} />
        <button class="primary">${action}</button>
        ${name && html`<button type="button" onClick=${cancelNaming}>${t("Cancel")}</button>`}
      </div>
      <p id="name-hint" aria-live="polite">${naming?.hint && sentence(naming.hint)}</p>
      ${!identity.auth && html`<${HaveKey} />`}
    </form>`;
}
