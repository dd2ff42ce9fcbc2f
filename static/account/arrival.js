// Making this device another's player, by a link, a code or a recovery key.

import { setAddress } from "../app/address.js";
import { corrected } from "../app/code.js";
import { html } from "../app/html.js";
import { identity } from "../app/identity.js";
import { looksLikeKey } from "../app/member-key.js";
import { refusalWords } from "../app/refusals.js";
import { startOver } from "../app/session.js";
import { login } from "../app/site.js";
import { store } from "../app/store.js";
import { useLayoutEffect, useRef, useState } from "../lib/hooks.js";
import { isolated } from "../parts/words.js";
import { Question } from "../room/question.js";
import { t } from "../texts.js";
import { askWho } from "./ask-who.js";
import { enterWithKey } from "./door.js";
import { tokenIn } from "./key.js";

/** @import {Refusal} from "../protocol.js" */
/** @import {StoredPlayer} from "../app/identity.js" */
/** @typedef {{take: () => Promise<StoredPlayer>, name?: string, doubt?: string}} Way Taking a code uses it up. */

const codeLength = 10;

export function Arrival() {
  const field = useRef(/** @type {HTMLInputElement | null} */ (null));
  const [asked, setAsked] = useState(/** @type {Way | undefined} */ (undefined));
  const [{ busy, fault }, setProgress] = useState({ busy: false, fault: "" });

  /** @param {() => Promise<unknown>} work */
  const attempt = async (work) => {
    setProgress({ busy: true, fault: "" });
    let fault = "";
    await work().catch((error) => {
      fault = refusalWords(error);
      field.current?.focus();
    });
    setProgress({ busy: false, fault });
  };

  /** @param {string} text */
  const begin = (text) =>
    attempt(async () => {
      if (login.keys && looksLikeKey(text)) return enterWithKey(text);
      const way = await wayIn(text);
      await identity.syncCookie().catch(() => {}); // which may know of a player on this device
      if (identity.stored.name || way.doubt) setAsked(way);
      else await arrive(way);
    });

  useLayoutEffect(() => {
    if (location.hash) begin(location.hash);
  }, [store.route.entry]);

  /** @param {SubmitEvent} event */
  const submit = (event) => {
    event.preventDefault();
    if (!busy) begin(field.current?.value ?? "");
  };
  const close = () => {
    setAsked(undefined);
    dropFragment();
    field.current?.focus();
  };
  const answers = { [t("Yes, switch")]: () => asked && attempt(() => arrive(asked)) };
  return html`
    ${asked && html`<${Question} words=${warning(asked)} answers=${answers} close=${close} />`}
    <form class="code-form" onSubmit=${submit}>
      <label for="arrival">${t("Code from another device, or recovery key")}</label>
      <div class="field-row">
        <input id="arrival" ref=${field} type="text" maxlength="1000" autocomplete="off" autocorrect="off"
          autocapitalize="characters" spellcheck=${false} enterkeyhint="go" aria-describedby="arrival-fault" />
        <button aria-busy=${busy}>${t("Use it")}</button>
      </div>
      <div id="arrival-fault" aria-live="polite">${fault && html`<p class="fault">${fault}</p>`}</div>
    </form>`;
}

/** @param {Way} way */
function warning({ name, doubt = "" }) {
  const present = identity.stored.name;
  if (!present) return `${doubt} ${t("Switch to them anyway?")}`;
  const names = { present: html`<bdi>${present}</bdi>`, next: html`<bdi>${name}</bdi>` };
  const question = name
    ? t("This device plays as {present}. Switch to {next}?", names)
    : t("This device plays as {present}. Switch to the other player?", names);
  const cost = t(
    "The matches and ratings of the two are not merged. To come back to {present} later, cancel and keep the recovery key first.",
    { present: html`<bdi>${present}</bdi>` },
  );
  return html`${doubt} ${question} ${cost}`;
}

/** A code stays in the address until it has been acted on, so that a reload does not lose it. */
const dropFragment = () => location.hash && setAddress(location.pathname, { replace: true });

/** @param {Way} way */
async function arrive({ take }) {
  const who = await take().finally(dropFragment);
  identity.become(who);
  startOver(
    who.name
      ? t("You now play as {name} on this device.", { name: isolated(who.name) })
      : t("Your key has been taken."),
  );
}

/** @param {string} text @returns {Promise<Way>} */
async function wayIn(text) {
  const token = tokenIn(text);
  if (token) return wayByKey(token);
  const code = corrected(text.normalize("NFKC").replace(/.*#|[^\p{L}\p{N}#]/gu, ""));
  if (code.length === codeLength) return { take: () => askWho({ link: code }) };
  throw new Error(
    code.length < 2 * codeLength
      ? t("A code has {length, number} letters and digits, and a recovery key has 30.", {
          length: codeLength,
        })
      : t("That recovery key has a mistake in it. Check each character."),
  );
}

/** @param {string} token @returns {Promise<Way>} */
async function wayByKey(token) {
  if (token === identity.stored.token)
    throw new Error(t("That is the key of the player who is on this device."));
  const { name } = await askWho({ token }).catch((/** @type {Partial<Refusal>} */ refusal) => {
    if (refusal.erased) throw new Error(t("That key's player has been deleted."));
    if (refusal.code !== "bad_name") throw refusal;
    return { name: "" };
  });
  const doubt = t(
    "That key's player has no matches here. They may have been deleted, or be from another site.",
  );
  return { take: async () => ({ token, name }), name, doubt: name ? "" : doubt };
}
