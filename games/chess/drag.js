/** @import {Kit} from "./board.js" */

/** A press that wanders less than this is a tap. */
const slackPx = 5;

/** @param {EventTarget | null} target */
const buttonOf = (target) =>
  /** @type {HTMLElement | null | undefined} */ (
    /** @type {Element | null} */ (target)?.closest("[data-square]")
  );

/**
 * Gives the board's listeners for dragging a piece by mouse, finger or pen. Taps are left to `click`,
 * which keyboards and screen readers send too. The piece follows the pointer without a render.
 *
 * @param {Kit["hooks"]} hooks
 * @param {{lift: (square: string) => void, drop: (from: string, to?: string) => void}} hand
 */
export function useDrag({ useRef }, { lift, drop }) {
  const press = useRef(
    /** @type {{button: HTMLElement, piece: SVGElement, x: number, y: number} | undefined} */ (undefined),
  );
  const dragged = useRef(false);

  const release = () => {
    press.current?.piece.classList.remove("dragged");
    press.current?.piece.style.removeProperty("translate");
    press.current = undefined;
  };

  return {
    /** @param {PointerEvent} event */
    onPointerDown(event) {
      // Another button or finger calls off a drag.
      if (press.current) return release();
      dragged.current = false;
      const button = buttonOf(event.target);
      const piece = button?.matches(".movable") && button.querySelector("svg");
      if (!button || !piece || event.button !== 0) return;
      press.current = { button, piece, x: event.clientX, y: event.clientY };
      button.setPointerCapture(event.pointerId);
    },

    /** @param {PointerEvent} event */
    onPointerMove({ clientX, clientY }) {
      if (!press.current) return;
      const { button, piece, x, y } = press.current;
      if (!dragged.current) {
        if (Math.hypot(clientX - x, clientY - y) < slackPx) return;
        dragged.current = true;
        piece.classList.add("dragged");
        lift(button.dataset.square ?? "");
      }
      const { left, top, width, height } = button.getBoundingClientRect();
      piece.style.translate = `${clientX - left - width / 2}px ${clientY - top - height / 2}px`;
    },

    /** @param {PointerEvent} event */
    onPointerUp({ clientX, clientY }) {
      const from = press.current?.button.dataset.square;
      release();
      if (from && dragged.current)
        drop(from, buttonOf(document.elementFromPoint(clientX, clientY))?.dataset.square);
    },

    onPointerCancel: release,

    /** @param {MouseEvent} event */
    onContextMenu(event) {
      if (press.current) event.preventDefault();
      release();
    },

    /** The click that ends a drag is no tap. @param {MouseEvent} event */
    onClickCapture(event) {
      if (dragged.current && event.detail > 0) event.stopPropagation();
      dragged.current = false;
    },
  };
}
