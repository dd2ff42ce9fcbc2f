// The tournaments whose codes this browser has had.
import { browserStorage } from "./storage.js";

/** @import {Tournament} from "../protocol.js" */
/** @typedef {Pick<Tournament, "tournament" | "name">} Known */

const kept = 100;

/** The latest first. @returns {Known[]} */
export const knownTournaments = () => browserStorage.get("tournaments") ?? [];

/** @param {string} code */
const allBut = (code) => knownTournaments().filter(({ tournament }) => tournament !== code);

/** @param {Known} known */
export function rememberTournament({ tournament, name }) {
  if (knownTournaments()[0]?.tournament === tournament) return;
  browserStorage.set("tournaments", [{ tournament, name }, ...allBut(tournament)].slice(0, kept));
}

/** @param {string} code */
export const forgetTournament = (code) => browserStorage.set("tournaments", allBut(code));
