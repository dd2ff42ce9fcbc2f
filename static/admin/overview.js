// The first thing that the owner sees.
import { html } from "../app/html.js";
import { base } from "../app/site.js";
import { useState } from "../lib/hooks.js";
import { isLocal, QRCode, useCopy } from "../parts/sharing.js";
import { t } from "../texts.js";
import { call } from "./api.js";
import { Backup } from "./backup.js";
import { useFresh } from "./fresh.js";
import { addressOf, Panel } from "./parts.js";
import { countOf } from "./reports.js";
import { token } from "./token.js";

/** @import {Health, Server, Settings} from "./types.js" */

/** The share of the disk at which the server's log warns too. */
const nearlyFull = 0.8;
const plentyBytes = 10 * 2 ** 30;

/** The front page, as another device reaches it. @param {Health} health */
const addressForPhones = ({ address }) => new URL(base.pathname, (isLocal(base) && address) || base);

/** What should not wait. @param {Server} props */
function Alarms({ health: { ready, space, backup }, reported }) {
  const isFull =
    space?.total && space.used > nearlyFull * space.total && space.total - space.used < plentyBytes;
  const alarms = [
    !ready && t("The server cannot save moves just now. Its log says why."),
    backup.error && html`${t("The last backup failed.")} <code>${backup.error}</code>`,
    isFull && t("The server is running out of space. Free some, or keep results for a shorter time."),
    reported.reports.length > 0 &&
      html`<a href=${addressOf("reports")}>${t("{n, plural, one {# report is} other {{count} reports are}} waiting for you.", { n: reported.reports.length, count: countOf(reported) })}</a>`,
  ];
  return alarms.map((words) => words && html`<p class="owner-alarm" role="alert">${words}</p>`);
}

/** @param {{address: URL}} props */
function Address({ address }) {
  const { source, said, copy } = useCopy(address.href);
  const hint = isLocal(address)
    ? t("This address works only on this computer. For phones, the server must be reachable on a network.")
    : t("Players scan the code, or type the address.");
  return html`
    <div class="panel invite">
      <${QRCode} text=${address.href} />
      <div class="invite-words">
        <h2>${t("Play here")}</h2>
        <a class="invite-link owner-address" ref=${source} href=${address.href} target="_blank">${address.href}</a>
        <div class="button-row"><button onClick=${copy}>${t("Copy link")}</button></div>
        <p class="aside" aria-live="polite">${said || hint}</p>
      </div>
    </div>`;
}

/** For a server that has no members yet. @param {{settings: Settings}} props */
function NextSteps({ settings }) {
  const { value } = useFresh("members", () => call("GET", "members"));
  if (!value || value.members.length > 0) return null;
  const linkTo = (/** @type {string} */ section) => ({
    a: (/** @type {unknown} */ words) => html`<a href=${addressOf(section)}>${words}</a>`,
  });
  return html`
    <${Panel} title=${t("Next steps")}>
      <ol class="owner-steps">
        <li>${t("<a>Name your site</a>, or set it up for a class with one press.", linkTo("settings"))}</li>
        <li>${t("<a>Paste your list of names</a>, and print a card for each person.", linkTo("members"))}</li>
        <li>${t("Hand out the cards. Each has a code to scan and a key to type.")}</li>
      </ol>
      <p class="aside">${settings.members_only ? t("Only members can come in.") : t("For now, anyone who has the address can play.")}</p>
    <//>`;
}

/** @param {Server} props */
function Figures({ health: { ready, connections, rooms, nodes, space, version }, reported }) {
  const figures = [
    [t("State"), ready ? t("Working") : t("Not working")],
    [t("Connections"), connections],
    [t("Open rooms"), rooms],
    !reported.error && [t("Reports"), countOf(reported)],
    space?.total && [t("Space used"), t("{share, number, percent}", { share: space.used / space.total })],
    nodes > 1 && [t("Servers"), nodes],
    [t("Version"), html`<code>${version}</code>`],
  ];
  return html`
    <${Panel} title=${t("Health")}>
      <dl class="owner-figures">${figures.map((row) => row && html`<div><dt>${row[0]}</dt><dd>${row[1]}</dd></div>`)}</dl>
    <//>`;
}

/** @param {{address: URL}} props */
function OwnPhone({ address }) {
  const [isShown, show] = useState(false);
  const link = new URL(`admin#token=${encodeURIComponent(token() ?? "")}`, address);
  return html`
    <${Panel} title=${t("This page on your phone")}>
      <p>${t("Whoever scans this code can do all that you can. Show it only when nobody else sees your screen.")}</p>
      <button aria-expanded=${String(isShown)} onClick=${() => show(!isShown)}>${isShown ? t("Hide my code") : t("Show my code")}</button>
      ${isShown && html`<div class="button-row"><${QRCode} text=${link.href} /></div>`}
    <//>`;
}

/** @param {Server} server */
export function Overview(server) {
  const address = addressForPhones(server.health);
  return html`
    <${Alarms} ...${server} />
    <${Address} address=${address} />
    <div class="owner-columns">
      <${NextSteps} settings=${server.settings} />
      <${Figures} ...${server} />
      <${Backup} backup=${server.health.backup} />
      <${OwnPhone} address=${address} />
    </div>`;
}
