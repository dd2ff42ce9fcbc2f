// Getting a backup, and how the daily ones are going.
import { html } from "../app/html.js";
import { base } from "../app/site.js";
import { t } from "../texts.js";
import { call } from "./api.js";
import { change } from "./fresh.js";
import { dateAndTime, Panel } from "./parts.js";

/** @import {Health} from "./types.js" */

/** The browser follows a link that works once, and so saves the file without holding it in memory. */
async function download() {
  const { url } = await call("POST", "backup");
  Object.assign(document.createElement("a"), { href: new URL(url, base).href, download: "" }).click();
}

/** @param {{backup: Health["backup"]}} props */
export function Backup({ backup: { downloadable, dir, at } }) {
  const start = () => change(download(), t("The backup is on its way to your downloads."));
  const how = downloadable
    ? html`
      <p>${t("One file with all members, results and settings. People can go on playing. Keep it private.")}</p>
      <button onClick=${start}>${t("Download a backup")}</button>
      <p class="aside">
        ${at ? t("The last backup is from {time}.", { time: dateAndTime(at) }) : t("No backup has been made since the server was started.")}
      </p>
      ${dir && html`<p class="aside">${t("Each day one is saved in {folder}.", { folder: html`<code>${dir}</code>` })}</p>`}`
    : html`<p>${t("This server keeps its data in Redis, so there is no file to download here. Ask whoever runs Redis to keep its snapshots.")}</p>`;
  return html`<${Panel} title=${t("Backup")}>${how}<//>`;
}
