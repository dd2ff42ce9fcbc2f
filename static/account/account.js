// What a player can do about themselves, on their own page.

import { bearer, download } from "../app/api.js";
import { html } from "../app/html.js";
import { identity } from "../app/identity.js";
import { erased } from "../app/player.js";
import { refusalWords } from "../app/refusals.js";
import { fetchOwn, startOver } from "../app/session.js";
import { store, update } from "../app/store.js";
import { useState } from "../lib/hooks.js";
import { HaveKey } from "../parts/name-form.js";
import { Switch } from "../push/offer.js";
import { forgetDeals } from "../room/deals.js";
import { AskFirst } from "../room/question.js";
import { t } from "../texts.js";
import { Arrival } from "./arrival.js";
import { LinkCode, RecoveryKey } from "./departure.js";
import { LogOut } from "./log-out.js";
import { Unlisted } from "./unlisted.js";

/** @import {Welcome} from "../protocol.js" */

/** A member has no token, and so nothing to take to another device. @param {{welcome: Welcome}} props */
export function Devices({ welcome: { token } }) {
  const [open, setOpen] = useState("");
  if (!token) return null;
  /** @type {Record<string, unknown>} */
  const ways = {
    [t("Play on another device")]: html`<${LinkCode} />`,
    [t("Recovery key")]: html`<${RecoveryKey} token=${token} />`,
  };
  const buttons = Object.keys(ways).map(
    (way) => html`
      <button aria-expanded=${String(open === way)} onClick=${() => setOpen(open === way ? "" : way)}>${way}</button>`,
  );
  return html`
    <section class="panel account" aria-labelledby="devices">
      <h2 id="devices">${store.name ? t("Your devices") : t("Played before?")}</h2>
      ${
        store.name
          ? html`<div class="button-row">${buttons}</div>${ways[open]}`
          : html`<p>${t("On the device that you played on, open “History” and press “Play on another device”.")}</p>`
      }
      <${Arrival} />
      <${HaveKey} />
    </section>`;
}

/** @param {{welcome: Welcome}} props */
export function WaysOut({ welcome: { token, player } }) {
  const leave = async () => {
    await identity.forget();
    forgetDeals(player.id);
    startOver(t("This device has forgotten you."));
  };
  /** @param {Error} error */
  const report = (error) => update({ notice: refusalWords(error) });
  const forget = () => leave().catch(report);
  const save = () =>
    download(
      { href: "api/me/export", download: "my-data.json" },
      { headers: bearer(identity.credential) },
    ).catch(report);
  const erase = () =>
    fetchOwn("api/me", { method: "DELETE" })
      .then(() => store.welcome?.player.id === player.id && erased()) // unless the socket has told of it first
      .catch(report);

  const forgetting = t(
    "Forget {name} on this device? Your matches and ratings stay on the server, but only your recovery key or another device can bring you back.",
    { name: html`<bdi>${store.name}</bdi>` },
  );
  const erasing = t(
    "Delete your history, ratings and standings, for all your devices? You leave every room, which resigns any match, and past matches will say “Deleted player”. This cannot be undone.",
  );
  const keyLost = identity.key && t("Your key stops working too.");
  return html`
    <${Switch} />
    <section class="panel account" aria-labelledby="data">
      <h2 id="data">${t("Your data")}</h2>
      <${Unlisted} />
      <div class="button-row">
        ${token && html`<${AskFirst} kind="" words=${forgetting} answers=${{ [t("Yes, forget")]: forget }}>${t("Forget this device")}<//>`}
        ${identity.auth && html`<${LogOut} kind="" />`}
        <button onClick=${save}>${t("Download my data")}</button>
        <${AskFirst} kind="" words=${keyLost ? `${erasing} ${keyLost}` : erasing} answers=${{ [t("Yes, delete")]: erase }}>${t("Delete my data")}<//>
      </div>
    </section>`;
}
