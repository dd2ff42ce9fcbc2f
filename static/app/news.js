// Puts in the store what the server says that calls for nothing to be sent.

import { withChanges } from "../lobby/changes.js";
import { t } from "../texts.js";
import { noteTournament } from "./following.js";
import { store, update } from "./store.js";

/** @import {Chat, Message, Place} from "../protocol.js" */

const chatKept = 200;

/** @param {Message} message */
export function noteNews(message) {
  switch (message.type) {
    case "lobby":
      return update({ lobby: message });
    case "lobby_changes":
      return update({ lobby: withChanges(store.lobby, message.changes) });
    case "places":
      return placesChanged(message.places);
    case "tournament":
      return noteTournament(message);
    case "linked":
      return update({ usedLink: message.code });
    case "chat":
      return heard(message);
  }
}

/** @param {Place[]} places */
function placesChanged(places) {
  const running = store.places?.filter(({ your_turn, attended }) => your_turn && !attended) ?? [];
  const lost = places.find(
    ({ room, out, attended }) => out === "timeout" && !attended && running.some((was) => was.room === room),
  );
  if (lost) update({ notice: t("You ran out of time in room {code}.", { code: lost.room }) });
  update({ places, placesAt: performance.now() });
}

/** Every return to a room brings its last lines again. @param {Chat} chat */
function heard(chat) {
  if (store.chat.some(({ line }) => line === chat.line)) return;
  update({ chat: [...store.chat, chat].slice(-chatKept) });
}
