import { html } from "../app/html.js";
import { login } from "../app/site.js";
import { t } from "../texts.js";

/** The site's log-in, with the way back to this page. */
export function loginLink() {
  const link = new URL(login.url, location.href);
  link.searchParams.set("return_to", location.origin + location.pathname + location.search);
  return link.href;
}

/** Its target makes the browser follow it, even to a path under the page's own. @param {{kind: string}} props */
export const LoginLink = ({ kind }) =>
  login.url && html`<a class=${kind} href=${loginLink()} target="_self">${t("Log in")}</a>`;
