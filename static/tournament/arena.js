// An arena once it has begun. It has too many pairings to load, so the page asks for a slice of its table at most.
import { useState } from "../lib/hooks.js";
import { Choice, html, Invite, store } from "../main.js";
import { t } from "../texts.js";
import { UntilEnd } from "./countdown.js";
import { charts } from "./formats.js";
import { FindPlayer, StillPlaying } from "./results.js";
import { Columns, MarksKey, Standings } from "./standings.js";
import { partSize, placeRanges } from "./table.js";
import { useWhole } from "./whole.js";

/** @import {Tournament} from "../protocol.js" */

/** With more rows, two columns leave room for larger letters than one. */
const mostInOneColumn = 12;
/** So many fit beneath the QR code. The table marks everyone who is playing. */
const matchesListed = 3;

/**
 * @param {{tournament: Tournament, isHost: boolean, big: boolean, asked: boolean, children: unknown}} props
 *   `asked` is true if a small screen is to have the table. The child is the visitor's own part.
 */
export function Arena({ tournament, isHost, big, asked, children }) {
  const { tournament: code, name, phase, can_enter } = tournament;
  const running = phase === "running";
  return html`
    <div class="arena">
      ${running && html`<${UntilEnd} tournament=${tournament} />`}
      ${children}
      ${big || asked ? html`<${LiveTable} tournament=${tournament} isHost=${isHost} big=${big} />` : html`<${Leaders} tournament=${tournament} />`}
      ${big && can_enter && html`<${Invite} code=${code} path="t/${code}" title=${name} />`}
      ${running && html`<${StillPlaying} tournament=${tournament} most=${matchesListed} />`}
    </div>`;
}

/** The first ten, and the visitor beneath them. @param {{tournament: Tournament}} props */
function Leaders({ tournament: { leaders, you, phase } }) {
  const players = you && !leaders.some(({ id }) => id === you.id) ? [...leaders, you] : leaders;
  return html`
    <div class="arena-table">
      <${Standings} caption=${t("Leaders")} players=${players} marked=${you?.id} arena />
      ${phase === "running" && html`<${MarksKey} />`}
    </div>`;
}

/** @param {{tournament: Tournament, isHost: boolean, big: boolean}} props */
function LiveTable({ tournament: { tournament: code, seq, entered, phase, leaders }, isHost, big }) {
  const [part, setPart] = useState(0);
  const [sought, setSought] = useState("");
  const { whole, failed } = useWhole(`${code}/table?from=${part * partSize}&limit=${partSize}`, seq, big);
  const players = whole?.players ?? leaders;
  const parts = placeRanges(entered).map((label, value) => ({ value, label }));
  const columns = players.length > mostInOneColumn ? 2 : 1;
  return html`
    <div class="arena-table">
      <div class="arena-columns columns-${columns}" style=${{ "--rows": Math.ceil(players.length / columns) }}>
        <${Columns} players=${players} most=${mostInOneColumn} marked=${sought || store.welcome?.player.id} arena />
      </div>
      ${failed && html`<p class="fault" role="alert">${charts.table.failed}</p>`}
      <div class="ticket-choices">
        ${phase === "running" && html`<${MarksKey} />`}
        ${parts.length > 1 && html`<${Choice} label=${t("Show")} choices=${parts} value=${part} pick=${setPart} />`}
        ${whole && isHost && html`<${FindPlayer} whole=${whole} sought=${sought} isHost pick=${setSought} />`}
      </div>
    </div>`;
}
