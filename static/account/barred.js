// What stands in place of a page when the server has not let the visitor in.

import "../main.js"; // so that the server keeps all of the first page in one file, which compresses better
import { useTitle, useVisible } from "../app/attention.js";
import { html } from "../app/html.js";
import { identity } from "../app/identity.js";
import { reconnect } from "../app/player.js";
import { refusalWords } from "../app/refusals.js";
import { hasSiteLogIn, login, siteName } from "../app/site.js";
import { useLayoutEffect } from "../lib/hooks.js";
import { Marquee } from "../parts/marquee.js";
import { HaveKey, NameForm } from "../parts/name-form.js";
import { language, t } from "../texts.js";
import { Door } from "./door.js";
import { LogOut } from "./log-out.js";
import { LoginLink, loginLink } from "./login-link.js";

export { Door };

const readingMs = 1200;

function playAsGuest() {
  identity.logOut();
  reconnect();
}

/** @param {import("../app/store.js").Barring} refusal */
export function Barred(refusal) {
  const { code } = refusal;
  if (code === "forbidden") {
    return html`
      <${Screen} title=${t("You cannot play here")} words=${refusalWords(refusal)}>
        <${Retry} />
        ${identity.key && html`<${LogOut} kind="" />`}
      <//>`;
  }
  if (refusal.ofKey || !hasSiteLogIn || (login.guests && !identity.auth))
    return html`<${Door}><${LoginLink} kind="aside" /><//>`;
  if (code === "bad_name") return html`<${Naming} />`;
  return html`<${LogIn} why=${whyRefused(refusal)} />`;
}

/** The server's reason is in English only, so other readers get the general words. @param {{code: string, message: string}} refusal */
function whyRefused(refusal) {
  if (refusal.code !== "bad_auth") return t("Your log-in was refused: the token is too long.");
  if (!/^en\b/.test(language)) return refusalWords(refusal);
  return t("Your log-in was refused: {reason}.", { reason: refusal.message });
}

function Naming() {
  useTitle(t("Welcome"));
  return html`
    <${Marquee}>
      <h1 class="marquee-caption">${t("Welcome! What shall we call you?")}</h1>
      <${NameForm} action=${t("Let's play")} />
    <//>`;
}

/** @param {{why: string}} props */
function LogIn({ why }) {
  const sending = useVisible() && identity.maySendToLogIn;
  useLayoutEffect(() => {
    const send = () => {
      identity.noteSentToLogIn();
      location.replace(loginLink());
    };
    const timer = sending ? setTimeout(send, readingMs) : undefined;
    return () => clearTimeout(timer);
  }, [sending]);
  const words = [
    identity.auth ? why : t("You need an account to play on {site}.", { site: siteName }),
    sending && t("Taking you to the log-in…"),
    !login.url && t("Log in on the site that sent you here, and open this page from there."),
  ];
  return html`
    <${Screen} title=${identity.auth ? t("Log in again") : t("Log in to play")} words=${words.filter(Boolean).join(" ")}>
      ${login.url ? html`<${LoginLink} kind="button primary" />` : html`<${Retry} />`}
      <${HaveKey} />
      ${login.guests && html`<button onClick=${playAsGuest}>${t("Play as a guest")}</button>`}
    <//>`;
}

const Retry = () => html`<button onClick=${() => location.reload()}>${t("Try again")}</button>`;

/** @param {{title: string, words: string, children: unknown}} props */
function Screen({ title, words, children }) {
  useTitle(title);
  return html`
    <div class="panel interlude">
      <div role="alert"><h1>${title}</h1><p>${words}</p></div>
      ${children}
    </div>`;
}
