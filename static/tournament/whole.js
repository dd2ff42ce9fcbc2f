// All of a tournament, which is too much to send to every follower.
import { useLayoutEffect, useRef, useState } from "../lib/hooks.js";
import { getJSON, useVisible } from "../main.js";
import { entrantName } from "./standings.js";

/** @import {Result, Standing, Tournament} from "../protocol.js" */
/** @typedef {{players: [string, string | null], slot: number, room?: string, matches: string[], results?: Result[], reason?: string}} Pairing */
/** @typedef {Tournament & {players: Standing[], rounds: Pairing[][]}} Whole */

const gapMs = 700;
const gapMsForEachPlayer = 2;
/** How many times longer the gap is for everyone but a big screen. */
const unhurried = 3;
const retryMs = 3000;

/**
 * Loads the tournament until it has caught up with a `seq`: one request at a time, less often
 * for a large field, and not while the page is hidden.
 *
 * @param {string} code
 * @param {number} wanted
 * @param {boolean} isBigScreen
 */
export function useWhole(code, wanted, isBigScreen) {
  const [{ whole, failed }, setResult] = useState(/** @type {{whole?: Whole, failed?: boolean}} */ ({}));
  const [attempts, setAttempts] = useState(0);
  const notBefore = useRef(0);
  const behind = useVisible() && (whole?.seq ?? 0) < wanted;

  useLayoutEffect(() => {
    if (!behind) return undefined;
    let current = true;
    const load = async () => {
      /** @type {Whole | undefined} */
      const loaded = await getJSON(`api/tournaments/${code}`).catch(() => undefined);
      if (!current) return;
      const gap = gapMs + gapMsForEachPlayer * (loaded?.players.length ?? 0);
      notBefore.current = performance.now() + (loaded ? gap * (isBigScreen ? 1 : unhurried) : retryMs);
      setResult(
        loaded ? { whole: { ...loaded, players: toldApart(loaded.players) } } : { whole, failed: true },
      );
      setAttempts(attempts + 1);
    };
    const timer = setTimeout(load, notBefore.current - performance.now());
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [behind, attempts]);
  return { whole, failed };
}

/** Gives everyone a name to show. Namesakes get their seed after theirs. @param {Standing[]} players */
function toldApart(players) {
  const bearers = new Map();
  for (const { name } of players) bearers.set(name, (bearers.get(name) ?? 0) + 1);
  return players.map((one) => ({
    ...one,
    name: bearers.get(one.name) > 1 ? `${entrantName(one)} (${one.seed})` : one.name || entrantName(one),
  }));
}
