// Asks the server what a game makes of some options.
import { getJSON } from "../app/api.js";
import { useLoaded } from "../app/load.js";
import { refusalWords } from "../app/refusals.js";
import { t } from "../texts.js";

/** @import {Game, Preview} from "../api-types.js" */
/** @import {LoadError} from "../app/api.js" */
/** @import {Options} from "../protocol.js" */
/** @typedef {{previews?: Record<string, Preview>, fault?: string}} Verdict */

/** Nothing is asked until the typing has stopped for this long. */
const pauseMs = 350;

/** A request may have 64 KiB, and needs some of that for its other fields. */
const mostBytes = 63 * 1024;

/** @param {Game} game @param {string} body @param {AbortSignal} signal @returns {Promise<Verdict>} */
async function check(game, body, signal) {
  if (new Blob([body]).size > mostBytes) return { fault: t("That is too long. The text may have 64 KB.") };
  await new Promise((resume) => setTimeout(resume, pauseMs));
  return getJSON(`api/games/${game.id}/check`, { method: "POST", body, signal }).catch(
    (/** @type {LoadError} */ error) => {
      if (error.status !== 400) throw error;
      return { fault: refusalWords(error) };
    },
  );
}

/** Its `error` is a check that could not be made, and says nothing of the options. @param {Game} game @param {Options | undefined} options */
export function useCheck(game, options) {
  const body = options ? JSON.stringify({ options }) : "";
  return useLoaded(`${game.id} ${body}`, async (unwanted) =>
    body ? check(game, body, unwanted) : undefined,
  );
}
