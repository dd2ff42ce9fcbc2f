// The tournament that the connection follows.
import { rememberTournament } from "./known-tournaments.js";
import { tabStorage } from "./storage.js";
import { update } from "./store.js";

/** @import {Tournament} from "../protocol.js" */

/** The player may yet be called to a match. @param {Tournament} tournament */
export const isStillIn = ({ you, phase }) =>
  Boolean(you && !you.withdrawn && !you.out && phase !== "finished");

/** The code of the tournament that the player is in, which the tab follows from any page. @returns {string | undefined} */
export const ownTournament = () => tabStorage.get("tournament");

/** @param {Tournament} tournament */
export function noteTournament(tournament) {
  if (isStillIn(tournament)) tabStorage.set("tournament", tournament.tournament);
  else if (tabStorage.get("tournament") === tournament.tournament) tabStorage.set("tournament", undefined);
  rememberTournament(tournament);
  update({ tournament });
}

/** For a tournament that has expired, or never was. @param {string | undefined} code */
export function loseTournament(code) {
  if (tabStorage.get("tournament") === code) tabStorage.set("tournament", undefined);
  update({ tournament: undefined });
}
