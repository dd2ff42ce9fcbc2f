import { useVisible } from "../app/attention.js";
import { ask, outcomeOf, request } from "../app/session.js";
import { update } from "../app/store.js";
import { useLayoutEffect, useRef, useState } from "../lib/hooks.js";
import { isCrowd } from "../parts/plates.js";
import { t } from "../texts.js";
import { sayReady } from "./deals.js";

/** @import {State} from "../protocol.js" */

/** How many of this page's requests to sit out are on their way. */
let pausing = 0;

/** Sits out at a continuous table, or comes back. @param {boolean} on */
export async function sitOut(on) {
  pausing += Number(on);
  await ask({ type: "pause", on });
  pausing -= Number(on);
}

/**
 * A player's part in a match: saying `ready` when it is due, moving, and playing again.
 *
 * @param {State} state
 * @param {string} player
 * @param {boolean} continuous
 * @param {Partial<import("../board.js").BoardModule<any, any>>} [board]
 */
export function usePlay(state, player, continuous, board) {
  const { phase, you, seats, match, commit } = state;
  const once = useOnce();
  const visible = useVisible();
  const ready = () => once(commit, () => outcomeOf(sayReady(state, player, request), "wrong_phase"));

  // Someone who starts over never sees the end of the match that they gave up.
  const [abandoned, setAbandoned] = useState("");
  const startingOver = phase === "finished" && abandoned === match;
  const shown = useRef(state);
  if (!startingOver) shown.current = state;

  useLayoutEffect(() => {
    if (!you || phase === "playing" || seats[you.seat]?.ready || seats[you.seat]?.choosing) return;
    const newcomer = !state.played.some(({ id }) => id === player);
    // A crowd starts at the host's word, and one phone that is locked by then must not hold it up.
    const allHere = visible && (!seats.includes(null) || isCrowd(state));
    // At a continuous table `ready` brings the next match's salt, but it would also end a pause.
    if (continuous) {
      if (!seats[you.seat]?.paused && pausing === 0) ready();
    } else if (startingOver) ready().then((granted) => granted === false && setAbandoned(""));
    else if (newcomer && (allHere || state.days > 0 || (state.quick && phase === "waiting"))) ready();
  }, [state, visible, continuous]);

  /** Lets the board word a reason that its game has built from parts. @param {{game?: string, text?: string}} refusal */
  const reword = (refusal) => {
    if (refusal.game && refusal.text) refusal.text = board?.sayReason?.(refusal.text) ?? refusal.text;
    throw refusal;
  };

  /** @param {unknown} move */
  const move = (move) => {
    update({ notice: undefined }); // it may be the reason why the last one was refused
    if (!you) return undefined;
    const send = () => request({ type: "move", n: you.n, move }).catch(reword);
    return once(`move ${you.n}`, () => outcomeOf(send(), "stale_move", "wrong_phase"));
  };

  const again = async () => {
    const alone = seats.every((seat, index) => seat?.bot || index === you?.seat);
    if (phase !== "playing") return ready();
    if (!alone || abandoned === match) return;
    if (state.untouched) return update({ notice: t("This game is new already.") });
    setAbandoned(match);
    if (!(await ask({ type: "resign" }, "wrong_phase"))) setAbandoned("");
  };

  return { shown: shown.current, move, again: you && !state.arranged && !continuous ? again : undefined };
}

/** Runs a request unless one with the same key is still on its way. */
function useOnce() {
  const pending = useRef(new Set()).current;
  return async (/** @type {string} */ key, /** @type {() => Promise<boolean>} */ request) => {
    if (pending.has(key)) return undefined;
    pending.add(key);
    return request().finally(() => pending.delete(key));
  };
}
