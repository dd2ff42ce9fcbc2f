import { html } from "../app/html.js";
import { identity } from "../app/identity.js";
import { startOver } from "../app/session.js";
import { forgetDeals } from "../room/deals.js";
import { t } from "../texts.js";

function logOut() {
  if (identity.welcome) forgetDeals(identity.welcome.player.id);
  identity.logOut();
  startOver(t("You have logged out on this device."));
}

/** @param {{kind: string}} props */
export const LogOut = ({ kind }) => html`<button class=${kind} onClick=${logOut}>${t("Log out")}</button>`;
