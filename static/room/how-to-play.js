import { html } from "../app/html.js";
import { useErrorBoundary, useLayoutEffect, useRef, useState } from "../lib/hooks.js";
import { t } from "../texts.js";

/** @import {BoardModule} from "../board.js" */
/** @import {Game} from "../api-types.js" */
/** @import {State} from "../protocol.js" */
/** @typedef {{state: State, game: Game, board: Partial<BoardModule<any, any>>}} Props */

/** A button that opens the game's rules over the room. @param {Props} props */
export function HowToPlay(props) {
  const [open, setOpen] = useState(false);
  if (!props.board.howToPlay && !props.game.summary) return null;
  return html`
    <button class="how-to-play-button" aria-haspopup="dialog" onClick=${() => setOpen(true)}>${t("How to play")}</button>
    ${open && html`<${Sheet} ...${props} onClose=${() => setOpen(false)} />`}`;
}

/** @param {Props & {onClose: () => void}} props */
function Sheet({ onClose, ...props }) {
  const [fault] = useErrorBoundary((error) => reportError(error));
  const dialog = useRef(/** @type {HTMLDialogElement | null} */ (null));
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const close = () => dialog.current?.close();
  // Only the backdrop is the dialog's own: its children cover the rest.
  const closeOutside = (/** @type {Event} */ event) => event.target === dialog.current && close();
  return html`
    <dialog class="how-to-play" aria-labelledby="how-to-play-title" ref=${dialog} onClose=${onClose} onClick=${closeOutside}>
      <div class="how-to-play-top">
        <h2 id="how-to-play-title">${t("How to play {game}", { game: props.game.title })}</h2>
        <button onClick=${close}>${t("Close")}</button>
      </div>
      <div class="how-to-play-text" role="group" aria-label=${t("Rules")} tabindex="0">
        <${Rules} ...${props} board=${fault ? {} : props.board} />
      </div>
    </dialog>`;
}

/** A game that brings no rules has its summary. @param {Props} props */
function Rules({ state, game, board }) {
  const parts = board.howToPlay?.(state.options, state.rules) ?? [game.summary];
  return parts.map((part) =>
    Array.isArray(part) ? html`<ul>${part.map((item) => html`<li>${item}</li>`)}</ul>` : html`<p>${part}</p>`,
  );
}
