import { html } from "../app/html.js";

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

/** @type {Record<string, string>} */
export const forfeitWords = {
  resigned: "by resignation",
  timeout: "on time",
  removed: "after being removed",
};
/** @type {Record<string, string>} */
export const forfeitDeeds = { resigned: "resigned", timeout: "ran out of time", removed: "was removed" };
/** @type {Record<string, string>} */
const sharedDeeds = { ...forfeitDeeds, removed: "were removed" };

/** Whether a match stopped with no winner, no draw and no places, whatever its `results` say. @param {{reason?: string, untouched?: boolean}} match */
export const isVoid = ({ reason, untouched }) => untouched || reason === "aborted" || reason === "abandoned";

/** The word, also in the letters of other scripts that look the same. */
const computerLookalike = /^(the)?[cсϲ][oоο0](m|м|μ|rn)[pрρ][uυ][tтτ][eеε]r\d*$/;

/** The server's messages start in lower case and have no full stop. @param {string} message */
export const sentence = (message) =>
  message.replace(/^./, (first) => first.toUpperCase()).replace(/([^.!?])$/, "$1.");

/** What is left of a name without its case, accents, spaces and signs. @param {string} name */
const lettersOf = (name) =>
  name
    .normalize("NFKD")
    .replace(/[^\p{L}\p{N}]|\p{DI}/gu, "")
    .toLowerCase();

/**
 * A name as it is shown, so that a person cannot pass for the computer. The mark comes first,
 * since a narrow box cuts off a name's end.
 *
 * @param {Named} player
 */
export function shownName(player) {
  const passesForComputer = computerLookalike.test(lettersOf(player.name)) && !player.bot;
  return passesForComputer ? `Person “${player.name}”` : player.name;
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
  const names = players.map((player, seat) => (player?.name ? shownName(player) : `Player ${seat + 1}`));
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
  `Player ${seat + 1}${teams ? ` · team ${teams[seat] + 1}` : ""}`;

/** For a sentence that is plain text. Only scripts from Hebrew on can reorder their neighbours. @param {string} name */
export const isolated = (name) => (/[^ -\u058f]/.test(name) ? `\u2068${name}\u2069` : name);

/** "Ada, Lin and Sam", each name isolated so that its direction cannot reorder the rest. @param {string[]} names */
export const listOf = (names) =>
  names.map((name, index) => {
    const separator = index === names.length - 1 ? " and " : ", ";
    return html`${index > 0 && separator}<bdi>${name}</bdi>`;
  });

/** @param {Named[]} players */
export const nameList = (players) => listOf(players.map(shownName));

/**
 * The words that follow one seat's result: such as "on time" if it lost by a forfeit, and otherwise none.
 *
 * @param {Ended} match
 * @param {number} seat
 */
export const ownReason = (match, seat) =>
  (match.results[seat] === "lost" && forfeitWords[match.out[seat] ?? ""]) || "";

/**
 * How a match ended, if not by a forfeit: "by checkmate", "by agreement", "aborted", "abandoned" or nothing.
 *
 * @param {Ended} match
 * @param {Game | undefined} game
 */
export function endingWords({ reason, ending }, game) {
  if (isVoid({ reason })) return reason;
  if (reason === "agreed") return "by agreement";
  return ending ? (game?.endings?.[ending] ?? `by ${ending.replaceAll("_", " ")}`) : "";
}

/**
 * A phrase for each kind of forfeit in a match, such as "Ada and Lin resigned".
 *
 * @param {string[]} names
 * @param {Ended} match
 */
export function whoForfeited(names, match) {
  const { out, untouched } = match;
  if (untouched) return [];
  return Object.entries(forfeitDeeds).flatMap(([kind, deed]) => {
    const who = names.filter((_, seat) => out[seat] === kind);
    return who.length > 0 ? [html`${listOf(who)} ${who.length > 1 ? sharedDeeds[kind] : deed}`] : [];
  });
}

/**
 * Such as "Ada wins on time". It gives the match's reason only if that holds for all who lost.
 *
 * @param {Named[]} players
 * @param {Ended} match
 * @param {Game | undefined} game
 */
export function verdict(players, match, game) {
  const { results, reason, out } = match;
  const ending = endingWords(match, game) && ` ${endingWords(match, game)}`;
  if (isVoid(match)) return voidVerdict(seatNames(players), match);
  if (results.every((result) => result === "draw")) {
    const [forfeit] = whoForfeited(seatNames(players), match);
    return forfeit ? html`It is a draw, though ${forfeit}` : `It is a draw${ending}`;
  }
  const shared = results.every((result, seat) => result !== "lost" || out[seat] === reason);
  const [result, verb] = results.includes("won") ? ["won", "win"] : ["lost", "lose"];
  let how = shared && reason in forfeitWords ? ` ${forfeitWords[reason]}` : ending;
  if (shared && reason === "removed" && result === "won")
    how = html`, as ${whoForfeited(seatNames(players), match)}`;
  const names = seatNames(players).filter((_, seat) => results[seat] === result);
  const sides = new Set(match.teams?.filter((_, seat) => results[seat] === result));
  if (sides.size === 1 && names.length > 3) return html`<bdi>${names[0]}</bdi>’s team ${verb}s${how}`;
  return html`${listOf(names)} ${names.length > 1 ? verb : `${verb}s`}${how}`;
}

/** @param {string[]} names @param {Ended} match */
function voidVerdict(names, { reason, untouched, aborted_by }) {
  if (untouched) return "The match was left unplayed, and does not count";
  if (aborted_by === undefined) return `The match was ${reason}`;
  return html`The match was aborted, as <bdi>${names[aborted_by]}</bdi> did not play`;
}
