// Members' cards, to print and cut out.
import { html } from "../app/html.js";
import { useLoaded } from "../app/load.js";
import { base, siteName } from "../app/site.js";
import { useState } from "../lib/hooks.js";
import { isLocal, QRCode } from "../parts/sharing.js";
import { t } from "../texts.js";
import { call } from "./api.js";

/** @typedef {{id: string, name: string, key: string}} Card */

/** A phone cannot draw thousands of QR codes at once. This many fill whole sheets. */
const batch = 200;

/** The site's name as it is now, and its front page as a phone reaches it. Keys must be shown even if the server has stopped answering. */
async function loadSite() {
  const ask = (/** @type {string} */ route) => call("GET", route).catch(() => ({}));
  const [{ name }, { address }] = await Promise.all([ask("settings"), ask("health")]);
  return { name: name || siteName, front: new URL(base.pathname, (isLocal(base) && address) || base) };
}

/** @param {{card: Card, site: {name: string, front: URL}}} props */
function MemberCard({ card, site: { name, front } }) {
  // A browser tries https when no scheme is typed.
  const address = front.href.replace(/^https:\/\/|\/$/g, "");
  return html`
    <li class="key-card">
      <p class="key-card-site" translate=${false}>${name}</p>
      <p class="key-card-name"><bdi translate=${false}>${card.name}</bdi></p>
      <${QRCode} text="${front.href}#auth=${card.key}" />
      <p class="key-card-help">${t("Scan the code, or go to this address and type your key. Keep your key secret.")}</p>
      <code class="key-card-address" translate=${false}>${address}</code>
      <code class="key-card-key" translate=${false}>${card.key}</code>
    </li>`;
}

/** While these are on show, the page prints nothing else. Children stand beside the Print button. @param {{cards: Card[], children?: unknown}} props */
export function Cards({ cards, children }) {
  const { value: site } = useLoaded("site", loadSite);
  const [chosen, choose] = useState(0);
  const starts = Array.from({ length: Math.ceil(cards.length / batch) }, (_, index) => index * batch);
  const from = chosen < cards.length ? chosen : 0;
  const batchButton = (/** @type {number} */ start) => html`
    <button aria-current=${start === from ? "true" : undefined} onClick=${() => choose(start)}>
      ${t("Cards {from, number} to {to, number}", { from: start + 1, to: Math.min(start + batch, cards.length) })}
    </button>`;
  if (!site) return html`<p class="loading">${t("Loading…")}</p>`;
  return html`
    ${isLocal(site.front) && html`<p class="fault">${t("The address on these cards works only on this computer. For phones, connect it to a network and reload this page.")}</p>`}
    ${starts.length > 1 && html`<div class="chips">${starts.map(batchButton)}</div>`}
    <div class="button-row">
      <button class="primary" onClick=${() => print()}>${t("Print cards")}</button>
      ${children}
    </div>
    <ul class="key-cards" aria-label=${t("Members’ cards")}>
      ${cards.slice(from, from + batch).map((card) => html`<${MemberCard} key=${card.key} card=${card} site=${site} />`)}
    </ul>`;
}
