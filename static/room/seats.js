import { html } from "../app/html.js";
import { show } from "../app/router.js";
import { ask } from "../app/session.js";
import { store } from "../app/store.js";
import { clockFace, useSeconds } from "../app/time.js";
import { shownName } from "../parts/words.js";
import { secondsLeft, secondsToFree, serverHasHosts, usePowers } from "./powers.js";

/** @import {Seat, State} from "../protocol.js" */

/** Who sits where. @param {{state: State, player: string}} props */
export function Seats({ state, player }) {
  const { phase, seats, turn, you, score, teams, host } = state;
  const { changesSeats } = usePowers(state, player);
  const keepsScore = phase === "finished" || Object.values(score).some(Boolean);
  const picksSeat =
    phase !== "playing" && serverHasHosts() && !state.quick && store.name && store.route.as !== "host";

  const plates = seats.map((seat, index) => {
    const team = teams ? ` · team ${teams[index] + 1}` : "";
    const label = `Player ${index + 1}${seat?.id === player ? " (you)" : ""}${team}`;
    if (!seat) {
      const sit = html`
        <button class="quiet" aria-label="Sit here, as player ${index + 1}" onClick=${() => sitAt(state.room, index)}>
          Sit here
        </button>`;
      return html`
        <li class="plate free">
          <span class="plate-name">Free seat</span>
          <span class="plate-status">${label}</span>
          ${picksSeat && sit}
        </li>`;
    }
    const toMove = turn.includes(index);
    const here = seat.online || seat.bot;
    const wins = score[seat.id] ?? 0;
    const vacate = html`
      <${AfterWait} seconds=${() => (seat.bot ? 0 : secondsToFree(seat))} act=${() => ask({ type: "vacate", seat: index })}>
        Free this seat
      <//>`;
    return html`
      <li class="plate ${toMove ? "to-move" : ""}">
        <bdi class="plate-name">${shownName(seat)}</bdi>
        ${keepsScore && html`<span class="plate-score">★ ${wins}<span class="sr-only"> in the running score</span></span>`}
        <span class="plate-status ${here ? "here" : "away"}">
          ${label}${seat.id === host && " · host"}${here ? html`<span class="sr-only"> online</span>` : " · offline"}
          ${seat.ready && !seat.bot && " · ready"}
          ${toMove && html`<span class="sr-only"> to move</span>`}
        </span>
        ${changesSeats && (seat.bot || !here) && index !== you?.seat && vacate}
      </li>`;
  });
  return html`<ul class="plates">${plates}</ul>`;
}

/** @param {string} room @param {number} seat */
async function sitAt(room, seat) {
  if (await ask({ type: "join", room, seat })) show(`r/${room}`, { replace: true });
}

/** Lets the other players go on without someone who is gone and holds up the match. @param {{seat: Seat}} props */
export const RemoveAbsent = ({ seat }) => html`
  <${AfterWait} kind="" seconds=${() => secondsLeft(seat.removable_ms ?? 0)} act=${() => ask({ type: "remove", player: seat.id })}>
    Remove <bdi>${shownName(seat)}</bdi>
  <//>`;

/**
 * A button that counts down to when the server will grant its request.
 *
 * @param {{seconds: () => number, act: () => void, kind?: string, children: unknown}} props
 */
function AfterWait({ seconds, act, kind = "quiet", children }) {
  const left = useSeconds(seconds);
  return html`
    <button class=${kind} disabled=${left > 0} onClick=${act}>
      ${children}${left > 0 && html`<span key=${left}> in ${clockFace(left)}</span>`}
    </button>`;
}
