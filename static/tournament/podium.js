import { html, Marquee, NameInLights, shownName } from "../main.js";
import { t } from "../texts.js";

/** @import {Standing, Tournament} from "../protocol.js" */

/** More could not be read from across a room. */
const mostOnAStep = 4;

/** @param {{tournament: Tournament, players: Standing[]}} props The players are in order of rank, and may be only the leaders. */
export function Podium({ tournament: { entered, format }, players }) {
  const placed = players.filter((player) => !player.unplaced && player.rank <= 3);
  if (placed.length === 0) return html`<p class="aside">${t("Nobody earned a place on the podium.")}</p>`;
  const cutShort = players.length < entered && format !== "knockout" && players.at(-1)?.rank;
  const steps = [1, 2, 3].map((rank) => {
    const sharers = placed.filter((player) => player.rank === rank);
    if (sharers.length === 0) return null;
    const names = sharers
      .slice(0, mostOnAStep)
      .map((one) => html`<${NameInLights} name=${shownName(one)} />`);
    const more = sharers.length - mostOnAStep;
    return html`
      <li class="rank-${rank} ${sharers.length > 1 ? "shared" : ""}">
        <span class="podium-step">${t("{rank, selectordinal, one {#st} two {#nd} few {#rd} other {#th}}", { rank })}</span>
        <div>${names}${more > 0 && t("and {count, number} more", { count: more })}${rank === cutShort && t("and any who tied")}</div>
      </li>`;
  });
  return html`<${Marquee}><ol class="podium" aria-label=${t("Podium")}>${steps}</ol><//>`;
}
