import { html, shownName, store } from "../main.js";

/** @import {Standing} from "../protocol.js" */
/** @import {Pairing} from "./whole.js" */
/** @typedef {{code: string, players: Map<string | null, Standing>, marked?: string}} Cast `marked` is the player to point out. */

const marks = { won: "1", lost: "0", draw: "½" };

/** What is said beside the name of whoever lost for such a reason. @type {Record<string, string | undefined>} */
const forfeits = { no_show: "absent", withdrawn: "withdrew", removed: "removed" };

/** What is said beneath a pairing. @param {Partial<Pairing>} pairing */
function remark({ reason, results }) {
  if (reason === "failed") return results ? "Drawn: the room broke" : "Again: the room broke";
  return { draw: "Again after a draw", higher_seed: "Higher seed goes on", no_room: "No room can be made" }[
    reason ?? ""
  ];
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
    if (!player) return html`<span class="side aside">${isBye ? "bye" : "\u00a0"}</span>`;
    const missed = result === "lost" && (matches.length === 0 || reason === "no_show");
    const forfeit = result === "lost" && forfeits[reason];
    return html`
      <span class="side ${result ?? ""} ${id === cast.marked ? "marked" : ""}">
        <bdi class="seat-name" translate=${false} title=${player.name}>${shownName(player)}</bdi>
        ${forfeit && html`<small>${` ${forfeit} `}</small>`}
        ${result && html`<b aria-hidden="true">${missed ? "–" : marks[result]}</b><span class="sr-only">${missed ? " did not play " : ` ${result} `}</span>`}
      </span>`;
  });

  const last = results && reason !== "no_show" && matches.at(-1);
  const earlier = (last ? matches.slice(0, -1) : matches).map(
    (match, index) =>
      html`<a href="m/${match}" data-tournament=${cast.code} aria-label="Replay of draw ${index + 1}">½</a>`,
  );
  const own = players.includes(store.welcome?.player.id ?? "");
  let card = html`<div>${lines}</div>`;
  if (last)
    card = html`<a href="m/${last}" data-tournament=${cast.code}><span class="sr-only">Replay: </span>${lines}</a>`;
  if (room && !results)
    card = html`<${RoomLink} room=${room} code=${cast.code} own=${own}><span class="sr-only">In play: </span>${lines}<//>`;
  const note = remark(pairing);
  const notes = html`
    ${earlier.length > 0 && html`<p class="draws">${earlier}</p>`}
    ${note && html`<p class="remark">${note}</p>`}`;
  if (!folded || (earlier.length === 0 && !note)) return html`<div class="pairing">${card}${notes}</div>`;
  return html`
    <div class="pairing">
      ${card}
      <details name="pairing-notes">
        <summary aria-label=${earlier.length > 0 ? "Draws" : "Note"} title=${note}>${earlier.length > 0 ? "½" : "!"}</summary>
        <div>${notes}</div>
      </details>
    </div>`;
}

/** @param {{room: string, code: string, own: boolean, children: unknown}} props */
export const RoomLink = ({ room, code, own, children }) =>
  html`<a class="in-play" href="r/${room}" data-tournament=${code} data-as=${own ? undefined : "spectator"}>${children}</a>`;
