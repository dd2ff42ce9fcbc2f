// Which tournament the connection follows.
import { tabShelf } from "./storage.js";
import { store, update } from "./store.js";

/** @import {Tournament} from "../protocol.js" */

/** The player may yet be called to a match. @param {Tournament} tournament */
export const isStillIn = ({ you, phase }) =>
  Boolean(you && !you.withdrawn && !you.out && phase !== "finished");

/** The code of the tournament whose page or room is on show. */
export const tournamentOnShow = () =>
  store.route.page === "tournament" ? store.route.id : store.route.tournament;

/** Away from a tournament, the tab goes on following the one that its player is in. @returns {string | undefined} */
export const tournamentToFollow = () => tournamentOnShow() || tabShelf.get("tournament");

/** @param {Tournament} tournament */
export function noteTournament(tournament) {
  if (isStillIn(tournament)) tabShelf.set("tournament", tournament.tournament);
  else if (tabShelf.get("tournament") === tournament.tournament) tabShelf.set("tournament", undefined);
  update({ tournament });
}

/** For a tournament that has expired, or never was. @param {string | undefined} code */
export function loseTournament(code) {
  if (tabShelf.get("tournament") === code) tabShelf.set("tournament", undefined);
  update({ tournament: undefined });
}
