import { html } from "../app/html.js";
import { ask } from "../app/session.js";

/** @import {State} from "../protocol.js" */

/** Who sits where. @param {{state: State, player: string}} props */
export function Seats({ state, player }) {
  const { phase, seats, turn, you, score } = state;
  const keepsScore = phase === "finished" || Object.values(score).some(Boolean);
  const plates = seats.map((seat, index) => {
    const label = `Player ${index + 1}${seat?.id === player ? " (you)" : ""}`;
    if (!seat) {
      return html`
        <li class="plate free">
          <span class="plate-name">Free seat</span>
          <span class="plate-status">${label}</span>
        </li>`;
    }
    const toMove = turn.includes(index);
    const here = seat.online || seat.bot;
    const wins = score[seat.id] ?? 0;
    const canVacate = you && phase !== "playing" && (seat.bot || !here) && index !== you.seat;
    const vacate = () => ask({ type: "vacate", seat: index });
    return html`
      <li class="plate ${toMove ? "to-move" : ""}">
        <bdi class="plate-name">${seat.name}</bdi>
        ${keepsScore && html`<span class="plate-score">★ ${wins}<span class="sr-only"> in the running score</span></span>`}
        <span class="plate-status ${here ? "here" : "away"}">
          ${label}${here ? html`<span class="sr-only"> online</span>` : " · offline"}
          ${seat.ready && !seat.bot && " · ready"}
          ${toMove && html`<span class="sr-only"> to move</span>`}
        </span>
        ${canVacate && html`<button class="quiet" onClick=${vacate}>Free this seat</button>`}
      </li>`;
  });
  return html`<ul class="plates">${plates}</ul>`;
}
