import { html } from "../app/html.js";
import { language, listOf as listed, t, textsOf } from "../texts.js";
import { endingOpeners } from "./ending-openers.js";

/** @import {Game} from "../api-types.js" */
/** @import {Result, Seat} from "../protocol.js" */
/** @typedef {Pick<Seat, "name"> & Partial<Seat>} Named */

/**
 * A state or a summary.
 *
 * @typedef {object} Ended
 * @property {Result[]} results
 * @property {string} reason
 * @property {(string | null)[]} out
 * @property {string} [ending]
 * @property {number[]} [teams]
 * @property {number} [aborted_by]
 * @property {boolean} [untouched]
 */

/** Labels for how a seat lost. @type {Record<string, string>} */
const forfeitWords = {
  resigned: t("by resignation"),
  timeout: t("on time"),
  removed: t("after being removed"),
};
/** Labels for a seat that is out. @type {Record<string, string>} */
export const forfeitDeeds = {
  resigned: t("resigned"),
  timeout: t("ran out of time"),
  removed: t("was removed"),
};

/** Whether a match stopped with no winner, no draw and no places, whatever its `results` say. @param {{reason?: string, untouched?: boolean}} match */
export const isVoid = ({ reason, untouched }) => untouched || reason === "aborted" || reason === "abandoned";

/** An empty seat has no result. @param {{results: Result[]}} match */
export const isDraw = ({ results }) => results.every((result) => !result || result === "draw");

/** The word, also in the letters of other scripts that look the same. */
const computerLookalike = /^(the)?[cсϲ][oоο0](m|м|μ|rn)[pрρ][uυ][tтτ][eеε]r\d*$/;

/** The server's messages start in lower case and have no full stop. @param {string} message */
export const sentence = (message) =>
  message.replace(/^./u, (first) => first.toLocaleUpperCase(language)).replace(/\P{STerm}$/u, "$&.");

/** Those of some sentences that apply, one after the other. @param {unknown[]} sentences */
export const spaced = (sentences) =>
  html`${sentences.filter(Boolean).flatMap((words, index) => (index > 0 ? [" ", words] : [words]))}`;

/** Words for screen readers only. @param {unknown} words */
export const unseen = (words) => html`<span class="sr-only">${words}</span>`;

/** What is left of a name without its case, accents, spaces and signs. @param {string} name */
const lettersOf = (name) =>
  name
    .normalize("NFKD")
    .replace(/[^\p{L}\p{N}]|\p{DI}/gu, "")
    .toLowerCase();

/** What the reader's language calls the computer. */
const computerNames = [t("Computer"), t("The computer")].map(lettersOf);

/** The names that the server gives to people. */
const fixedNames = new Map([
  ["Guest", t("Guest")],
  ["Deleted player", t("Deleted player")],
]);

/** A name, isolated so that its direction cannot reorder the words around it. @param {string} name */
export const inSentence = (name) => html`<bdi>${name}</bdi>`;

/**
 * A name as it is shown, so that a person cannot pass for the computer. The mark comes first,
 * since a narrow box cuts off a name's end.
 *
 * @param {Named} player
 * @returns {string}
 */
export function shownName({ name, bot }) {
  if (bot) return name === "Computer" ? t("Computer") : name;
  const letters = lettersOf(name);
  const passesForComputer =
    computerLookalike.test(letters) || computerNames.includes(letters.replace(/\d+$/, ""));
  return passesForComputer ? t("Person “{name}”", { name }) : (fixedNames.get(name) ?? name);
}

/** Three digits that every screen works out alike. @param {string} id */
const numberOf = (id) => 100 + [...id].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 887, 0);

/**
 * A name for each of these people, by id. Those whose names look alike get a number, as in "Guest #417".
 *
 * @param {{id: string, name: string}[]} people The last entry for an id counts.
 */
export function distinctNames(people) {
  /** @type {Map<string, [id: string, name: string][]>} */
  const alike = new Map();
  for (const [id, name] of new Map(people.map((person) => [person.id, shownName(person)]))) {
    const key = lettersOf(name.replace(/\s*(#\d+|\(\d+\))$/, "")) || name;
    alike.set(key, [...(alike.get(key) ?? []), [id, name]]);
  }
  /** @type {Map<string, string>} */
  const names = new Map();
  for (const namesakes of alike.values()) {
    const taken = new Set();
    for (const [id, name] of namesakes.sort()) {
      let number = numberOf(id);
      while (taken.has(number)) number++;
      taken.add(number);
      names.set(id, namesakes.length > 1 ? `${name} #${number}` : name);
    }
  }
  return names;
}

/** A name for each seat. Namesakes get their seat's number. @param {(Named | null | undefined)[]} players */
export function seatNames(players) {
  const names = players.map((player, seat) =>
    player?.name ? shownName(player) : t("Player {number}", { number: seat + 1 }),
  );
  return names.map((name, seat) =>
    names.indexOf(name) === names.lastIndexOf(name) ? name : `${name} (${seat + 1})`,
  );
}

/**
 * What a seat is called: the board's label for it, or else its number and team.
 *
 * @param {number} seat
 * @param {{seats: unknown[], teams?: number[]}} room
 * @param {Partial<import("../board.js").BoardModule<any, any>>} [board]
 */
export const seatLabel = (seat, { seats, teams }, board) =>
  board?.seatLabel?.(seat, seats.length, teams) ??
  (teams
    ? t("Player {number} · team {team}", { number: seat + 1, team: teams[seat] + 1 })
    : t("Player {number}", { number: seat + 1 }));

/** For a sentence that is plain text. Only scripts from Hebrew on can reorder their neighbours. @param {string} name */
export const isolated = (name) => (/[^ -\u058f]/.test(name) ? `\u2068${name}\u2069` : name);

/** More names than this would fill a phone's screen. */
const mostNames = 11;

/** "Ada, Lin and Sam", each name isolated so that its direction cannot reorder the rest. A crowd is cut short. @param {string[]} names */
export function listOf(names) {
  const shown =
    names.length > mostNames
      ? [...names.slice(0, 3), t("{n, number} others", { n: names.length - 3 })]
      : names;
  return listed(shown, "conjunction", inSentence);
}

/** @param {Named[]} players */
export const nameList = (players) => listOf(players.filter(({ empty }) => !empty).map(shownName));

/**
 * The words that follow one seat's result: such as "on time" if it lost by a forfeit, and otherwise none.
 *
 * @param {Ended} match
 * @param {number} seat
 */
export const ownReason = (match, seat) =>
  (match.results[seat] === "lost" && forfeitWords[match.out[seat] ?? ""]) || "";

/** The game's English phrase for how a match ended, if it has one. @param {Ended} match @param {Game | undefined} game */
const endingPhrase = ({ ending }, game) =>
  ending ? (game?.endings?.[ending] ?? `by ${ending.replaceAll("_", " ")}`) : "";

/**
 * A label for how a match ended, if not by a forfeit: "by checkmate", "by agreement", "aborted", "abandoned" or nothing.
 *
 * @param {Ended} match
 * @param {Game | undefined} game
 * @returns {string}
 */
export function endingWords(match, game) {
  if (match.reason === "aborted") return t("aborted");
  if (match.reason === "abandoned") return t("abandoned");
  if (match.reason === "agreed") return t("by agreement");
  return textsOf(game?.id)(endingPhrase(match, game));
}

/** Each kind of forfeit in a match, with those who are out by it. @param {string[]} names @param {Ended} match */
const forfeits = (names, { out, untouched }) =>
  (untouched ? [] : ["resigned", "timeout", "removed"])
    .map((kind) => ({ kind, who: names.filter((_, seat) => out[seat] === kind) }))
    .filter(({ who }) => who.length > 0)
    .map(({ kind, who }) => ({ kind, values: { out: listOf(who), n: who.length } }));

/**
 * A sentence for each kind of forfeit in a match, such as "Ada and Lin resigned".
 *
 * @param {string[]} names
 * @param {Ended} match
 */
export const whoForfeited = (names, match) =>
  forfeits(names, match).map(({ kind, values }) => {
    if (kind === "resigned") return t("{out} {n, plural, other {resigned}}", values);
    if (kind === "timeout") return t("{out} {n, plural, other {ran}} out of time", values);
    return t("{out} {n, plural, one {was} other {were}} removed", values);
  });

/**
 * Such as "Ada wins on time". It gives the match's reason only if that holds for all who lost.
 *
 * @param {Named[]} players
 * @param {Ended} match
 * @param {Game | undefined} game
 */
export function verdict(players, match, game) {
  const { results, reason, out } = match;
  const everyone = seatNames(players);
  if (isVoid(match)) return voidVerdict(everyone, match);
  if (isDraw(match)) return drawVerdict(everyone, match, game);

  const result = results.includes("won") ? "won" : "lost";
  const names = everyone.filter((_, seat) => results[seat] === result);
  const sides = new Set(match.teams?.filter((_, seat) => results[seat] === result));
  const several = sides.size === 1 && names.length > 3 ? "team" : "several";
  /** @type {Subject} */
  const subject = {
    who: names.length > 1 ? several : "one",
    names: listOf(several === "team" ? [names[0]] : names),
  };

  const forfeit = forfeits(everyone, match).find(({ kind }) => kind === reason);
  const shared = results.every((result, seat) => result !== "lost" || out[seat] === reason);
  if (forfeit && shared)
    return (result === "won" ? winByForfeit : lossByForfeit)(reason, { ...subject, ...forfeit.values });
  const plain =
    result === "won"
      ? t("{who, select, one {{names} wins} team {{names}’s team wins} other {{names} win}}", subject)
      : t("{who, select, one {{names} loses} team {{names}’s team loses} other {{names} lose}}", subject);
  return withEnding(plain, endingOpeners[result][subject.who], subject, match, game);
}

/** Whom a verdict is about. A team goes by the name of its first player. @typedef {{who: "one" | "several" | "team", names: unknown}} Subject */

/** @param {string} reason @param {Subject} values */
function winByForfeit(reason, values) {
  if (reason === "resigned")
    return t(
      "{who, select, one {{names} wins} team {{names}’s team wins} other {{names} win}} by resignation",
      values,
    );
  if (reason === "timeout")
    return t(
      "{who, select, one {{names} wins} team {{names}’s team wins} other {{names} win}} on time",
      values,
    );
  return t(
    "{who, select, one {{names} wins} team {{names}’s team wins} other {{names} win}}, as {out} {n, plural, one {was} other {were}} removed",
    values,
  );
}

/** @param {string} reason @param {Subject} values */
function lossByForfeit(reason, values) {
  if (reason === "resigned")
    return t(
      "{who, select, one {{names} loses} team {{names}’s team loses} other {{names} lose}} by resignation",
      values,
    );
  if (reason === "timeout")
    return t(
      "{who, select, one {{names} loses} team {{names}’s team loses} other {{names} lose}} on time",
      values,
    );
  return t(
    "{who, select, one {{names} loses} team {{names}’s team loses} other {{names} lose}} after being removed",
    values,
  );
}

/** @param {string[]} names @param {Ended} match @param {Game | undefined} game */
function drawVerdict(names, match, game) {
  const [{ kind, values } = {}] = forfeits(names, match);
  if (kind === "resigned") return t("It is a draw, though {out} {n, plural, other {resigned}}", values);
  if (kind === "timeout") return t("It is a draw, though {out} {n, plural, other {ran}} out of time", values);
  if (kind === "removed")
    return t("It is a draw, though {out} {n, plural, one {was} other {were}} removed", values);
  if (match.reason === "agreed") return t("It is a draw by agreement");
  return withEnding(t("It is a draw"), endingOpeners.draw.everyone, {}, match, game);
}

/**
 * The game's own sentence for its ending. Where its texts have none, its phrase goes beside the plain result.
 *
 * @param {unknown} result
 * @param {string} opener
 * @param {object} values
 * @param {Ended} match
 * @param {Game | undefined} game
 */
function withEnding(result, opener, values, match, game) {
  const phrase = endingPhrase(match, game);
  if (!phrase) return result;
  const own = textsOf(game?.id);
  const key = `${opener} ${phrase}`;
  if (own(key) !== key) return own(key, values);
  return t("{result} {ending}", { result, ending: own(phrase) });
}

/** @param {string[]} names @param {Ended} match */
function voidVerdict(names, { reason, untouched, aborted_by }) {
  if (untouched) return t("The match was left unplayed, and does not count");
  if (aborted_by !== undefined)
    return t("The match was aborted, as {name} did not play", { name: inSentence(names[aborted_by]) });
  return reason === "aborted" ? t("The match was aborted") : t("The match was abandoned");
}
