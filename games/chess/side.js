import { listOf } from "../../static/texts.js";
import { drawPiece } from "./pieces.js";
import { kindOf, seatOf, worthOf } from "./position.js";
import { t } from "./texts.js";
import { kindNames, roll, sideNames } from "./words.js";

/**
 * What a colour has captured, and by how many pawns' worth it leads.
 *
 * @param {import("./board.js").Kit & {stand: import("./position.js").Stand, seat: number, edge: string}} props
 */
export function Side({ html, stand: { position, taken }, seat, edge }) {
  const spoils = taken
    .filter((piece) => seatOf(piece) !== seat)
    .sort((a, b) => worthOf(b) - worthOf(a) || a.localeCompare(b));
  const lead = Object.values(position).reduce(
    (sum, piece) => sum + worthOf(piece) * (seatOf(piece) === seat ? 1 : -1),
    0,
  );
  const pieces = listOf(
    spoils.map((piece) => kindNames[kindOf(piece)]),
    "unit",
  );
  const captured = pieces ? t("Captured: {pieces}", { pieces }) : t("Captured: nothing");
  return html`
    <div class="side ${edge}" role="group" aria-label=${sideNames[seat]}>
      <i class=${seat === 0 ? "white" : "black"} />
      <p class="spoils">
        <span role="img" aria-label=${captured}>${spoils.map((piece) => html`<span>${drawPiece(html, piece)}</span>`)}</span>
        ${lead > 0 && html`<b dir="ltr">+${lead}</b>`}
      </p>
      <p class="sr-only">${t("On the board: {pieces}", { pieces: roll(position, seat) })}</p>
    </div>`;
}
