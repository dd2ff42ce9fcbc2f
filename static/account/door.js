// Where a member types the key from their card.

import { useTitle } from "../app/attention.js";
import { html } from "../app/html.js";
import { identity } from "../app/identity.js";
import { isTooManyKeys, keyLength, plainKey } from "../app/member-key.js";
import { reconnect } from "../app/player.js";
import { refusalWords } from "../app/refusals.js";
import { enterAsMember } from "../app/session.js";
import { login, siteName } from "../app/site.js";
import { store, update } from "../app/store.js";
import { useLayoutEffect, useRef, useState } from "../lib/hooks.js";
import { Marquee, NameInLights } from "../parts/marquee.js";
import { t } from "../texts.js";
import { askWho } from "./ask-who.js";

/** @import {Refusal} from "../protocol.js" */

const tooManyKeys = t("Too many wrong keys have been tried. Check your card, and try again in a minute.");

/** Fails in words for a child, and then leaves the page as it was. @param {string} typed */
export async function enterWithKey(typed) {
  const key = plainKey(typed);
  if (key.length !== keyLength)
    throw new Error(
      t("A key has {length, number} letters and digits. Look at your card.", { length: keyLength }),
    );
  await askWho({ auth: key }).catch((/** @type {Partial<Refusal>} */ refusal) => {
    if (refusal.code === "bad_auth")
      throw new Error(t("That key is not right. Check each letter on your card."));
    if (isTooManyKeys(refusal)) throw new Error(tooManyKeys);
    throw refusal;
  });
  enterAsMember(key);
}

/** Where there are guests, the server turns a guest away only if they have been made a member. */
const wasMadeMember = () => Boolean(store.barred && !store.barred.ofKey && login.guests && !identity.auth);

function reason() {
  if (isTooManyKeys(store.barred ?? {})) return tooManyKeys;
  if (store.barred?.ofKey) return t("That key does not work any more. If you have a new card, type its key.");
  if (wasMadeMember()) return t("You are a member now, and keep your results. Type the key from your card.");
  if (!login.guests) return t("Only members can play here. Type the key from your card.");
  return t("Type the key from your card.");
}

function playAsGuest() {
  if (wasMadeMember()) identity.dropGuest();
  reconnect();
}

/** @param {{children?: unknown}} props Any other way in. */
export function Door({ children }) {
  useTitle("");
  const { barred, keyWanted } = store;
  const cancel = html`<button class="quiet" onClick=${() => update({ keyWanted: false })}>${t("Cancel")}</button>`;
  const asGuest = html`<button class="quiet" onClick=${playAsGuest}>${t("Play as a guest")}</button>`;
  return html`
    <div class="door">
      <${Marquee}>
        <h1><${NameInLights} name=${siteName} /></h1>
        <p role="alert">${reason()}</p>
        <${KeyForm} />
        ${keyWanted ? cancel : barred && login.guests && asGuest}
        ${children}
      <//>
    </div>`;
}

function KeyForm() {
  const field = useRef(/** @type {HTMLInputElement | null} */ (null));
  const [{ busy, fault }, setProgress] = useState({ busy: false, fault: "" });
  useLayoutEffect(() => {
    // On a phone the keyboard would cover the page.
    if (store.keyWanted || matchMedia("(pointer: fine)").matches)
      field.current?.focus({ preventScroll: true });
  }, []);

  /** @param {SubmitEvent} event */
  const submit = (event) => {
    event.preventDefault();
    if (busy) return;
    setProgress({ busy: true, fault: "" });
    enterWithKey(field.current?.value ?? "").catch((error) => {
      setProgress({ busy: false, fault: refusalWords(error) });
      field.current?.focus();
    });
  };
  return html`
    <form class="name-form" onSubmit=${submit}>
      <label for="key">${t("Your key")}</label>
      <div class="field-row">
        <input id="key" ref=${field} type="text" dir="ltr" maxlength="1000" autocomplete="off" autocorrect="off"
          autocapitalize="characters" spellcheck=${false} enterkeyhint="go" aria-describedby="key-fault" />
        <button class="primary" aria-busy=${busy}>${t("Come in")}</button>
      </div>
      <p id="key-fault" aria-live="polite">${fault}</p>
    </form>`;
}
