// What surrounds the sections of the owner's page.
import { useTitle } from "../app/attention.js";
import { html } from "../app/html.js";
import { siteName } from "../app/site.js";
import { useLayoutEffect, useReducer } from "../lib/hooks.js";
import { LanguagePicker } from "../parts/language-picker.js";
import { t } from "../texts.js";
import { LogIn } from "./login.js";
import { Members } from "./members.js";
import { logOut, takeTokenFromAddress, token } from "./token.js";

takeTokenFromAddress();
addEventListener("hashchange", takeTokenFromAddress);

function Sections() {
  useTitle(t("Members"));
  return html`
    <nav class="owner-tabs"><a href="${location.pathname}#members" aria-current="page">${t("Members")}</a></nav>
    <h1>${t("Members")}</h1>
    <${Members} />`;
}

export function App() {
  const [, redraw] = useReducer((/** @type {number} */ count) => count + 1, 0);
  useLayoutEffect(() => addEventListener("token", redraw), []);
  return html`
    <header class="valance">
      <nav aria-label=${siteName}>
        <a class="wordmark long" href="./" target="_blank" translate=${false}>${siteName}</a>
        <${LanguagePicker} />
        ${token() && html`<button onClick=${logOut}>${t("Log out")}</button>`}
      </nav>
    </header>
    <main class="owner">${token() ? html`<${Sections} />` : html`<${LogIn} />`}</main>`;
}
