// How the seats are laid out, in a room and in a replay.
import { html } from "../app/html.js";

/** @typedef {{seats: unknown[], teams?: number[]}} Room */

/** With more seats than this, the plates are small. */
const few = 6;

/** @param {{room: Room, children: unknown}} props */
export function Plates({ room: { seats, teams }, children }) {
  const kinds = [
    seats.length <= 2 && "pair",
    seats.length > few && "many",
    seats.length > 2 && new Set(teams).size === 2 && "two-teams",
  ];
  return html`<ul class="plates ${kinds.filter(Boolean).join(" ")}">${children}</ul>`;
}

/** The style that puts a plate with those of its team. @param {number} seat @param {Room} room */
export const sideOf = (seat, { teams }) => teams && { "--side": teams[seat] === teams[0] ? "1" : "2" };
