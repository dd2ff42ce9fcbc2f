import { html } from "../app/html.js";
import { ask } from "../app/session.js";

/** @import {Seat, State} from "../protocol.js" */

/** Who sits where. @param {{state: State, player: string}} props */
export function Seats({ state, player }) {
  const { phase, seats, turn, you, score } = state;
  const keepsScore = phase === "finished" || Object.values(score).some(Boolean);
  const plates = seats.map((seat, index) => {
    const label = html`<span class="plate-number">Player ${index + 1}${seat?.id === player && " (you)"}</span>`;
    if (!seat) return html`<li class="plate free">${label}<span class="plate-name">Free seat</span></li>`;
    const toMove = turn.includes(index);
    const wins = score[seat.id] ?? 0;
    const canVacate = you && phase !== "playing" && (seat.bot || !seat.online) && index !== you.seat;
    const vacate = () => ask({ type: "vacate", seat: index });
    return html`
      <li class="plate ${toMove ? "to-move" : ""}">
        ${label}
        ${keepsScore && html`<span class="plate-score">★ ${wins}<span class="sr-only"> in the running score</span></span>`}
        <bdi class="plate-name">${seat.name}</bdi>
        <span class="plate-status ${seat.online || seat.bot ? "here" : ""}">${status(seat, toMove)}</span>
        ${canVacate && html`<button class="quiet" onClick=${vacate}>Free this seat</button>`}
      </li>`;
  });
  return html`<ul class="plates">${plates}</ul>`;
}

/** @param {Seat} seat @param {boolean} toMove */
function status({ online, ready, bot }, toMove) {
  const doing = (toMove && "to move") || (ready && !bot && "ready");
  return [online || bot ? "online" : "offline", doing].filter(Boolean).join(" · ");
}
