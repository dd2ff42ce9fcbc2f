import { teamName, teamOf, wordsLeft } from "./teams.js";
import { t } from "./texts.js";

/** @import {Owner, View} from "./board.js" */

/** What a guess has uncovered. @param {Owner} owner @param {{name: string, team: string, word: string}} values */
function guessed(owner, values) {
  if (owner === "trap") return t("{name} ({team}) guessed “{word}”: the trap.", values);
  if (owner === "none") return t("{name} ({team}) guessed “{word}”: nobody’s word.", values);
  return t("{name} ({team}) guessed “{word}”: {owner}’s word.", {
    ...values,
    owner: teamName(Number(owner)),
  });
}

/** Isolated, so that a word written from the right cannot reorder its sentence. @param {string} word */
const isolated = (word) => (/[^ -\u058f]/.test(word) ? `\u2068${word}\u2069` : word);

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
  const who = { name: names[last.seat], team: teamName(teamOf(last.seat, after.teams)) };
  if (clue)
    return t("{name} ({team}) gave the clue “{word}” for {count}.", { ...who, word: isolated(clue), count });
  if (auto?.includes(last.seat)) return t("The clock passed for {name} ({team}).", who);
  if (guess === undefined) return t("{name} ({team}) passed.", who);
  return `${guessed(key[guess] ?? "none", { ...who, word: isolated(words[guess]) })} ${outcome(after)}`.trim();
}

/** How the words decided the match, if they have. @param {View} view */
export function outcome(view) {
  if (view.shown[view.key.indexOf("trap")])
    return t("{loser} fell into the trap, so {winner} wins.", {
      loser: teamName(view.team),
      winner: teamName(1 - view.team),
    });
  const done = [0, 1].find((team) => wordsLeft(view, team) === 0);
  return done === undefined
    ? ""
    : t("All of {team}’s words are found, so {team} wins.", { team: teamName(done) });
}

/** The server's reasons that quote a word. @param {string} reason */
export function sayReason(reason) {
  const word = reason.match(/^“(.*)”/)?.[1];
  if (!word) return undefined;
  return reason.endsWith("uncovered")
    ? t("“{word}” is already uncovered.", { word })
    : t("“{word}” is still on the table, so it cannot be the clue.", { word });
}
