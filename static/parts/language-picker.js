// Lets a visitor choose their language. The server reads the choice from a cookie.
import { html } from "../app/html.js";
import { base, languages } from "../app/site.js";
import { language, t } from "../texts.js";

const yearSeconds = 365 * 24 * 60 * 60;

/** @param {string} code */
function ownName(code) {
  const name = new Intl.DisplayNames(code, { type: "language" }).of(code) ?? code;
  return name.replace(/^./u, (first) => first.toLocaleUpperCase(code));
}

/** Reports whether the browser has kept the cookie, which it may not in another site's frame. @param {string} code */
function remember(code) {
  // biome-ignore lint/suspicious/noDocumentCookie: the oldest supported browsers have no cookieStore
  document.cookie = `lang=${code}; Path=${base.pathname}; Max-Age=${yearSeconds}; SameSite=Lax`;
  return document.cookie.split("; ").includes(`lang=${code}`);
}

/** @param {{currentTarget: HTMLSelectElement}} event */
function choose({ currentTarget: { value: code } }) {
  const address = new URL(location.href);
  if (remember(code)) address.searchParams.delete("lang");
  else address.searchParams.set("lang", code);
  history.replaceState(history.state, "", address);
  location.reload();
}

export const LanguagePicker = () => html`
  <span class="language-picker">
    <svg viewBox="0 0 24 24" aria-hidden="true">
      <circle cx="12" cy="12" r="9" />
      <path d="M3 12h18M12 3c-5 5-5 13 0 18c5-5 5-13 0-18" />
    </svg>
    <select aria-label=${t("Language")} title=${t("Language")} value=${language} onChange=${choose} translate=${false}>
      ${languages.map((code) => html`<option value=${code} lang=${code}>${ownName(code)}</option>`)}
    </select>
  </span>`;
