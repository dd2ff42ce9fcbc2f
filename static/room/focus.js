import { useLayoutEffect, useRef } from "../lib/hooks.js";

/**
 * Keeps the keyboard's focus on the stage. When the focused button is disabled or goes, focus rests
 * on the board, and returns to that button or its nearest neighbour when there is a move to make.
 * Between matches it rests just before the buttons that say what to do now.
 *
 * @param {boolean} yourTurn
 * @param {boolean} playing
 */
export function useFocusKeeper(yourTurn, playing) {
  const stage = useRef(/** @type {HTMLElement | null} */ (null));
  const last = useRef(/** @type {Element | null} */ (null));
  const find = (/** @type {string} */ selector) =>
    /** @type {HTMLElement | null | undefined} */ (stage.current?.querySelector(selector));

  const playedLast = useRef(playing);
  const wasPlaying = playedLast.current;
  playedLast.current = playing;

  // Read before the update, since a removed element takes the focus with it.
  const focused = document.activeElement;
  const onStage = stage.current?.contains(focused) && !focused?.closest(".wings");
  const rests = focused?.matches(".board-frame, .now");
  if (onStage && !rests) last.current = focused;

  useLayoutEffect(() => {
    const board = find(".board-frame");
    const usable = focused?.isConnected && !focused.matches(":disabled");
    if (!board || !onStage || (usable && !rests)) return;
    if (!playing) {
      if (!usable || wasPlaying) find(".now")?.focus({ preventScroll: true });
      return;
    }
    const buttons = yourTurn ? [...board.querySelectorAll("button")] : [];
    const index = buttons.indexOf(/** @type {HTMLButtonElement} */ (last.current));
    const around = [...buttons.slice(Math.max(index, 0)), ...buttons].filter(
      (button) => !button.matches(":disabled, [aria-disabled=true]"),
    );
    const neighbour = around.find((button) => button.parentElement === last.current?.parentElement);
    (neighbour ?? around[0] ?? board).focus({ preventScroll: true });
  });
  return stage;
}
