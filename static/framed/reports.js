// Tells the page around the frame what happens in the room.
import { identity } from "../app/identity.js";
import { reconnect, request } from "../app/player.js";
import { store } from "../app/store.js";
import { useLayoutEffect, useRef } from "../lib/hooks.js";
import { tell } from "./embedder.js";
import { frame, takeSettings } from "./frame.js";

/** @import {State} from "../protocol.js" */

/** @param {{code: string, message?: string}} failure */
export const tellError = ({ code, message = `the player is out of the room: ${code}` }) =>
  tell({ type: "error", code, message });

/** @param {State} state @returns {import("../embed.js").MatchResult} */
function resultOf({ room, match, game, played, results, points, reason }) {
  const seat = played.findIndex(({ id }) => id === store.welcome?.player.id);
  return { room, match, game, players: played, results, result: results[seat], points, reason };
}

/** Draws nothing. */
export function Reports() {
  const { state, ending, welcome } = store;
  const { player } = identity.backup;
  const ended = state?.phase === "finished" && state.match;
  useLayoutEffect(() => player && tell({ type: "player", player }), [JSON.stringify(player)]);
  useLayoutEffect(() => state && tell({ type: "room", room: state.room }), [state?.room]);
  useLayoutEffect(() => (ended ? tell({ type: "result", result: resultOf(state) }) : undefined), [ended]);
  useLayoutEffect(() => ending && tellError(ending), [ending]);
  useLayoutEffect(() => {
    const { name } = frame.settings;
    if (welcome && name && name !== identity.name && identity.mayRename)
      request({ type: "rename", name }).catch((error) => error.code === "closed" || tellError(error));
  }, [welcome?.player.id]);
  useFreshAuth();
  return null;
}

/** A token that has expired gets one successor before its refusal counts. */
function useFreshAuth() {
  const { barred, welcome } = store;
  const renewed = useRef(false);
  if (welcome) renewed.current = false;
  useLayoutEffect(() => {
    if (!barred) return;
    if (barred.code !== "bad_auth" || !identity.auth || renewed.current) return tellError(barred);
    renewed.current = true;
    takeSettings().then(reconnect);
  }, [barred]);
}
