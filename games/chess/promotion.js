import { drawPiece } from "./pieces.js";
import { pieceOf } from "./position.js";
import { t } from "./texts.js";
import { kindNames } from "./words.js";

/**
 * Asks what a pawn becomes. `choose` gets the piece's letter, or "" if the move is called off.
 *
 * @param {import("./board.js").Kit & {seat: number, choose: (kind: string) => void}} props
 */
export function Promotion({ html, hooks, seat, choose }) {
  const dialog = hooks.useRef(/** @type {HTMLDialogElement | null} */ (null));
  hooks.useLayoutEffect(() => dialog.current?.show(), []);

  // Closing gives the focus back to the square or the field that had it.
  const close = (kind = "") => {
    dialog.current?.close();
    choose(kind);
  };
  /** @param {KeyboardEvent} event */
  const press = (event) => {
    if (event.key === "Escape") close();
    event.stopPropagation();
  };
  const choices = [..."qrbn"].map(
    (kind) => html`
      <button type="button" class="choice" onClick=${() => close(kind)}>
        ${drawPiece(html, pieceOf(kind, seat))}${kindNames[kind].replace(/./, (first) => first.toUpperCase())}
      </button>`,
  );
  return html`
    <dialog class="promotion" aria-label=${t("Promote the pawn")} ref=${dialog} onKeyDown=${press}>
      ${choices}
      <button type="button" onClick=${() => close()}>${t("Cancel")}</button>
    </dialog>`;
}
