// The tournament that the connection follows.
import { rememberTournament } from "./known-tournaments.js";
import { tournamentOf } from "./route.js";
import { tabStorage } from "./storage.js";
import { store, update } from "./store.js";

/** @import {Tournament} from "../protocol.js" */

/** The player may yet be called to a match. @param {Tournament} tournament */
export const isStillIn = ({ you, phase }) =>
  Boolean(you && !you.withdrawn && !you.out && phase !== "finished");

/** The code of the tournament that the player is in, which the tab follows from any page. @returns {string | undefined} */
export const ownTournament = () => tabStorage.get("tournament");

/** The tab's player has missed matches, as with a locked phone, and may come back in. @param {Tournament} tournament */
export const mayReturn = ({ tournament, you, can_enter, barred }) =>
  Boolean(you?.absent && can_enter && !barred) && tournament === ownTournament();

/**
 * An arena pairs whoever follows it. So the tab does not while it is hidden, nor from the start of a match until
 * the player has seen its result.
 */
export function isResting() {
  const { tournament, route, state } = store;
  if (tournament?.format !== "arena" || !isStillIn(tournament)) return false;
  if (tournament.tournament !== (tournamentOf(route) || ownTournament())) return false;
  return document.hidden || Boolean(state?.tournament && state.you && state.phase !== "waiting");
}

/** What is left of a countdown in the tournament's latest message. */
export const secondsUntil = (ms = 0) =>
  Math.max(0, Math.ceil((ms - (performance.now() - store.tournamentAt)) / 1000));

/** @param {Tournament} tournament */
export function noteTournament(tournament) {
  const code = tournament.tournament;
  if (isStillIn(tournament)) tabStorage.set("tournament", code);
  else if (ownTournament() === code && !mayReturn(tournament)) tabStorage.set("tournament", undefined);
  rememberTournament(tournament);
  update({ tournament, tournamentAt: performance.now() });
}

/** For a tournament that has expired, or never was. @param {string | undefined} code */
export function loseTournament(code) {
  if (tabStorage.get("tournament") === code) tabStorage.set("tournament", undefined);
  update({ tournament: undefined });
}
