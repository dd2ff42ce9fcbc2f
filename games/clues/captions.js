import { teamName, teamOf, wordsLeft } from "./teams.js";

/** @import {View} from "./board.js" */

const whose = { 0: "Red’s word", 1: "Blue’s word", none: "nobody’s word", trap: "the trap" };

/** Isolated, so that a word written from the right cannot reorder its sentence. @param {string} word */
const quoted = (word) => (/[^ -\u058f]/.test(word) ? `“\u2068${word}\u2069”` : `“${word}”`);

/**
 * @param {View | undefined} before
 * @param {View} after
 * @param {string[]} names
 * @param {number} _rules
 * @param {unknown} [_step]
 * @param {number[]} [auto]
 */
export function describe(before, after, names, _rules, _step, auto) {
  const { last, words, key } = after;
  // A forfeit changes the view too, by showing the key.
  if (!last || JSON.stringify(last) === JSON.stringify(before?.last)) return "";
  const { clue, count, guess } = last.move;
  const who = `${names[last.seat]} (${teamName(teamOf(last.seat, after.teams))})`;
  if (clue) return `${who} gave the clue ${quoted(clue)} for ${count}.`;
  if (auto?.includes(last.seat)) return `The clock passed for ${who}.`;
  if (guess === undefined) return `${who} passed.`;
  return `${who} guessed ${quoted(words[guess])}: ${whose[key[guess] ?? "none"]}. ${outcome(after)}`.trim();
}

/** How the words decided the match, if they have. @param {View} view */
export function outcome(view) {
  if (view.shown[view.key.indexOf("trap")])
    return `${teamName(view.team)} fell into the trap, so ${teamName(1 - view.team)} wins.`;
  const done = [0, 1].find((team) => wordsLeft(view, team) === 0);
  return done === undefined ? "" : `All of ${teamName(done)}’s words are found, so ${teamName(done)} wins.`;
}
