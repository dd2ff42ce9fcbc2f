import { html, shownName, store } from "../main.js";
import { t } from "../texts.js";
import { fraction } from "./standings.js";

/** @import {Standing} from "../protocol.js" */
/** @import {Pairing} from "./whole.js" */
/** @typedef {{code: string, players: Map<string | null, Standing>, marked?: string}} Cast `marked` is the player to point out. */

const marks = { won: fraction(1), lost: fraction(0), draw: fraction(0.5) };
const spokenMarks = { won: t("[pairing] won"), lost: t("[pairing] lost"), draw: t("[pairing] draw") };

/** What is said beside the name of whoever lost for such a reason. @type {Record<string, string | undefined>} */
const forfeits = { no_show: t("absent"), withdrawn: t("withdrew"), removed: t("[pairing] removed") };

/** What is said beneath a pairing. @param {Partial<Pairing>} pairing */
function remark({ reason, results }) {
  if (reason === "failed") return results ? t("Drawn: the room broke") : t("Again: the room broke");
  return {
    draw: t("Again after a draw"),
    higher_seed: t("Higher seed goes on"),
    no_room: t("No room can be made"),
  }[reason ?? ""];
}

/**
 * Two names, which link to their room while it is in use, and then to the replay.
 *
 * @param {{pairing: Partial<Pairing> & {players: (string | null)[]}, cast: Cast, folded?: boolean}} props
 *   The pairing has only `players` until its round comes. If `folded`, its draws and its remark are behind a mark beside it.
 */
export function PairingCard({ pairing, cast, folded }) {
  const { players, room, matches = [], results, reason = "" } = pairing;
  const isBye = results?.length === 1;
  const lines = players.map((id, side) => {
    const player = cast.players.get(id);
    const result = results?.[side];
    if (!player) return html`<span class="side aside">${isBye ? t("bye") : "\u00a0"}</span>`;
    const missed = result === "lost" && (matches.length === 0 || reason === "no_show");
    const forfeit = result === "lost" && forfeits[reason];
    return html`
      <span class="side ${result ?? ""} ${id === cast.marked ? "marked" : ""}">
        <bdi class="seat-name" translate=${false} title=${shownName(player)}>${shownName(player)}</bdi>
        ${forfeit && html`<small>${` ${forfeit} `}</small>`}
        ${result && html`<b aria-hidden="true">${missed ? "–" : marks[result]}</b><span class="sr-only">${` ${missed ? t("did not play") : spokenMarks[result]} `}</span>`}
      </span>`;
  });

  const last = results && reason !== "no_show" && matches.at(-1);
  const earlier = (last ? matches.slice(0, -1) : matches).map(
    (match, index) =>
      html`<a href="m/${match}" data-tournament=${cast.code} aria-label=${t("Replay of draw {number, number}", { number: index + 1 })}>½</a>`,
  );
  const own = players.includes(store.welcome?.player.id ?? "");
  let card = html`<div>${lines}</div>`;
  if (last)
    card = html`<a href="m/${last}" data-tournament=${cast.code}><span class="sr-only">${t("Replay:")} </span>${lines}</a>`;
  if (room && !results)
    card = html`<${RoomLink} room=${room} code=${cast.code} own=${own}><span class="sr-only">${t("In play:")} </span>${lines}<//>`;
  const note = remark(pairing);
  const notes = html`
    ${earlier.length > 0 && html`<p class="draws">${earlier}</p>`}
    ${note && html`<p class="remark">${note}</p>`}`;
  if (!folded || (earlier.length === 0 && !note)) return html`<div class="pairing">${card}${notes}</div>`;
  return html`
    <div class="pairing">
      ${card}
      <details name="pairing-notes">
        <summary aria-label=${earlier.length > 0 ? t("Draws") : t("Note")} title=${note}>${earlier.length > 0 ? "½" : "!"}</summary>
        <div>${notes}</div>
      </details>
    </div>`;
}

/** @param {{room: string, code: string, own: boolean, children: unknown}} props */
export const RoomLink = ({ room, code, own, children }) =>
  html`<a class="in-play" href="r/${room}" data-tournament=${code} data-as=${own ? undefined : "spectator"}>${children}</a>`;
