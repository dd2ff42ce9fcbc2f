// What players have reported, with what was said.
import { html } from "../app/html.js";
import { useRef } from "../lib/hooks.js";
import { phrases } from "../room/phrases.js";
import { AskFirst } from "../room/question.js";
import { t } from "../texts.js";
import { call } from "./api.js";
import { BanPlayer } from "./bans.js";
import { change } from "./fresh.js";
import { Awaited, dateAndTime, PersonLink, plainName, Rows } from "./parts.js";
import { CloseRoom } from "./rooms.js";

/** @import {Report, Server} from "./types.js" */

/** The page asks only for the newest reports, so "50+" is as far as it counts. @param {Server["reported"]} reported */
export const countOf = ({ reports, next }) => `${reports.length}${next ? "+" : ""}`;

/** @param {Report} report */
function Evidence({ lines, typed = [], about }) {
  if (lines.length + typed.length === 0)
    return html`<p class="aside">${t("Nothing was said. The report may be about the name.")}</p>`;
  /** @param {string} heading @param {string} text @param {boolean} isReported */
  const line = (heading, text, isReported) => html`
    <li class=${isReported ? "reported" : ""}><bdi>${heading}</bdi><p dir="auto">${text}</p></li>`;
  return html`
    <ol class="owner-lines" translate=${false}>
      ${lines.map(({ from, text }) => line(plainName(from), phrases.get(text) ?? text, from.id === about.id))}
      ${typed.map((text) => line(t("{name}, in a move", { name: plainName(about) }), text, true))}
    </ol>`;
}

/** @param {Report} report */
function Entry(report) {
  const { id, at, room, by, about } = report;
  const dismiss = () =>
    change(call("DELETE", `reports/${encodeURIComponent(id)}`), t("The report is dismissed."));
  const names = { by: html`<${PersonLink} person=${by} />`, about: html`<${PersonLink} person=${about} />` };
  return html`
    <li class="panel">
      <h2>${t("{by} reported {about}", names)}</h2>
      <p class="aside">${dateAndTime(at)} · <code>${room}</code></p>
      <${Evidence} ...${report} />
      <div class="owner-actions">
        <${BanPlayer} person=${about} />
        <${CloseRoom} room=${room} />
        <${AskFirst} kind="" words=${t("Dismiss this report? What was said is deleted with it.")}
          answers=${{ [t("Yes, dismiss")]: dismiss }}>${t("[report] Dismiss")}<//>
      </div>
    </li>`;
}

/** The newest come first, but one that arrives while the list is being read comes last. @param {Server} props */
export function Reports({ reported: { reports, next, error } }) {
  const newestAtFirst = useRef(Math.max(0, ...reports.map(({ at }) => at))).current;
  if (error) return html`<${Awaited} error=${error} />`;
  const earlier = reports.filter(({ at }) => at <= newestAtFirst);
  const later = reports.filter(({ at }) => at > newestAtFirst).reverse();
  return html`
    <${Rows} kind="owner-reports" none=${t("There are no reports.")}>
      ${[...earlier, ...later].map((report) => html`<${Entry} key=${report.id} ...${report} />`)}
    <//>
    ${next && html`<p class="aside">${t("More reports will show once you have dismissed these.")}</p>`}
    <p class="aside">${t("Only you see reports. Each is kept for 30 days. Press a name to rename or erase that player.")}</p>`;
}
