import { html } from "../app/html.js";
import { identity } from "../app/identity.js";
import { t } from "../texts.js";

/** Tells a visitor who came by a code why others do not see them. */
export const Unlisted = () =>
  !identity.listed &&
  html`<p class="aside">${t("You came by a code, so your name stays off the list of who is online until you play in public.")}</p>`;
