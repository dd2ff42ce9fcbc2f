// All of a tournament, or a slice of its table, which is too much to send to every follower.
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
 * Loads a view of the tournament until it has caught up with a `seq`: one request at a time, less often
 * for a large field, and not while the page is hidden. A slice of the table has no `rounds`.
 *
 * @param {string} path What follows `api/tournaments/`.
 * @param {number} wanted
 * @param {boolean} isBigScreen
 */
export function useWhole(path, wanted, isBigScreen) {
  const [result, setResult] = useState(/** @type {{whole?: Whole, from?: string, failed?: boolean}} */ ({}));
  const { whole, from, failed } = result;
  const [attempts, setAttempts] = useState(0);
  const notBefore = useRef(0);
  const behind = useVisible() && (from === path && whole ? whole.seq : 0) < wanted;

  useLayoutEffect(() => {
    if (!behind) return undefined;
    let current = true;
    const load = async () => {
      /** @type {Whole | undefined} */
      const loaded = await getJSON(`api/tournaments/${path}`).catch(() => undefined);
      if (!current) return;
      const gap = gapMs + gapMsForEachPlayer * (loaded?.players.length ?? 0);
      notBefore.current = performance.now() + (loaded ? gap * (isBigScreen ? 1 : unhurried) : retryMs);
      setResult(
        loaded
          ? { whole: { ...loaded, players: toldApart(loaded.players) }, from: path }
          : { ...result, failed: true },
      );
      setAttempts(attempts + 1);
    };
    const timer = setTimeout(load, notBefore.current - performance.now());
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [behind, attempts, path]);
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
