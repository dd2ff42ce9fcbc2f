import { squares } from "./position.js";

/** @import {Kit} from "./board.js" */
/** @import {Position} from "./position.js" */

const slideMs = 160;
/** Castling changes the most squares that one move can. */
const mostChanged = 4;

/**
 * Slides pieces to their new squares when the position changes by a move, forwards or back.
 * Gives a function to call with the square on which a piece is dropped, since that one is there already.
 *
 * @param {Kit["hooks"]} hooks
 * @param {Position} position
 * @param {(square: string) => HTMLElement} buttonAt
 */
export function useSlide({ useRef, useLayoutEffect }, position, buttonAt) {
  const shown = useRef(position);
  const dropped = useRef("");
  useLayoutEffect(() => {
    const [before, placed] = [shown.current, dropped.current];
    shown.current = position;
    dropped.current = "";
    const changed = squares.filter((square) => before[square] !== position[square]);
    if (changed.length > mostChanged || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    for (const to of changed.filter((square) => position[square] && square !== placed)) {
      const from = changed.find((square) => before[square] === position[to]);
      if (!from) continue;
      const [start, end] = [from, to].map((square) => buttonAt(square).getBoundingClientRect());
      const frames = { translate: [`${start.x - end.x}px ${start.y - end.y}px`, "0 0"], zIndex: [2, 2] };
      buttonAt(to).querySelector("svg")?.animate(frames, { duration: slideMs, easing: "ease-out" });
    }
  });
  return (/** @type {string} */ square) => {
    dropped.current = square;
  };
}
