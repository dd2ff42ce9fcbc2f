// A move between the press and the server's answer. The shell marks it, so that no board has to.
import { html } from "../app/html.js";
import { store } from "../app/store.js";
import { useEffect, useLayoutEffect, useRef, useState } from "../lib/hooks.js";
import { t } from "../texts.js";

/** @import {State} from "../protocol.js" */
/** @typedef {{turn: string, move: unknown, button: Element | null}} Sent */

const slowMs = 500;

/**
 * Gives the move that is under way, a `move` that takes note of it, and a listener for presses on the board.
 *
 * @param {State} state
 * @param {(move: unknown) => unknown} send Settles once the move is granted or refused.
 */
export function useUnderway({ match, phase, you }, send) {
  const turn = `${match} ${phase} ${you?.n}`;
  const [sent, setSent] = useState(/** @type {Sent | undefined} */ (undefined));
  const underway = sent?.turn === turn ? sent : undefined;

  const pressed = useRef(/** @type {Element | null} */ (null));
  const notePress = (/** @type {{target: Element}} */ { target }) => {
    pressed.current = target.closest("button");
  };
  useLayoutEffect(() => {
    underway?.button?.setAttribute("aria-busy", "true");
    return () => underway?.button?.removeAttribute("aria-busy");
  }, [underway]);

  /** @param {unknown} choice */
  const move = async (choice) => {
    if (underway) return;
    const own = { turn, move: choice, button: pressed.current };
    pressed.current = null;
    setSent((first) => (first?.turn === turn ? first : own));
    await send(choice);
    setSent((latest) => (latest === own ? undefined : latest));
  };
  return { sending: underway?.move, move, notePress };
}

/** Says why a move has not shown yet. Most are answered before this has anything to say. */
export function Underway() {
  const [slow, setSlow] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setSlow(true), slowMs);
    return () => clearTimeout(timer);
  }, []);
  if (store.status !== "open") return html`<p class="underway">${t("Your move is waiting to be sent")}</p>`;
  return slow && html`<p class="underway">${t("Sending your move…")}</p>`;
}
