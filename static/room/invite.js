import { html } from "../app/html.js";
import { siteName } from "../app/site.js";
import { linkForOthers, QRCode, useCopy } from "../parts/sharing.js";
import { t } from "../texts.js";

/** @param {{code: string, title: string, path?: string}} props */
export function Invite({ code, title, path = `r/${code}` }) {
  const url = linkForOthers(path);
  const { source, said, copy } = useCopy(url);
  const share = () =>
    navigator.share({ title: t("{title} on {site}", { title, site: siteName }), url }).catch(() => {}); // they backed out

  return html`
    <div class="panel invite">
      <${QRCode} text=${url} />
      <div class="invite-words">
        <h2>${t("Invite someone")}</h2>
        <p class="invite-code">${code}</p>
        <a class="invite-link" ref=${source} href=${url} target="_blank">${url}</a>
        <div class="button-row">
          <button class="primary" onClick=${copy}>${t("Copy link")}</button>
          ${"share" in navigator && html`<button onClick=${share}>${t("Share")}</button>`}
        </div>
        <p class="aside" aria-live="polite">${said || t("Send the link, or scan it with a phone.")}</p>
      </div>
    </div>`;
}
