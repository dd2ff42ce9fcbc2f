// How the seats are laid out, in a room and in a replay.
import { html } from "../app/html.js";

/** @typedef {{seats: unknown[], teams?: number[]}} Room */

/** With more seats than this, the plates are small. */
const few = 6;

/** Whether a room has so many seats that only the people in them are shown. @param {Room} room */
export const isCrowd = ({ seats }) => seats.length > 16;

/** @param {{room: Room, small?: boolean, children: unknown}} props `small` plates leave the board a phone's whole screen. */
export function Plates({ room, small, children }) {
  const { seats, teams } = room;
  const kinds = [
    seats.length <= 2 && !small && "pair",
    (seats.length > few || small) && "many",
    small && "under-board",
    isCrowd(room) && "crowd",
    seats.length > 2 && new Set(teams).size === 2 && "two-teams",
  ];
  return html`<ul class="plates ${kinds.filter(Boolean).join(" ")}">${children}</ul>`;
}

/** The style that puts a plate with those of its team. @param {number} seat @param {Room} room */
export const sideOf = (seat, { teams }) => teams && { "--side": teams[seat] === teams[0] ? "1" : "2" };
