import { html } from "../app/html.js";
import { privacyURL } from "../app/site.js";
import { t } from "../texts.js";

/** It opens in a tab of its own, so that nobody leaves a match by it. */
export const PrivacyLink = () =>
  privacyURL &&
  html`<a class="privacy-link" href=${privacyURL} target="_blank" rel="noopener">${t("Privacy")}</a>`;
