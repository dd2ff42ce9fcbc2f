// What happens at the table, in words.
import { cardName, cost, suitName, taker } from "./cards.js";

/** @import {Play, View} from "./board.js" */
/** @import {Step} from "../../static/board.js" */

const moon = 26;
/** @type {Record<string, number>} How many seats on a pass goes. */
const reach = { left: 1, across: 2, right: 3 };
const lists = new Intl.ListFormat("en-GB");

/** The seat to which this one passes. @param {View} view @param {number} seat */
export const receiver = ({ pass }, seat) => (seat + reach[pass ?? ""]) % 4;

/** @param {number} n */
export const inPoints = (n) => `${n} ${n === 1 ? "point" : "points"}`;

/** @param {string} card */
const theCard = (card) => `the ${cardName(card).toLowerCase()}`;

/** @param {string[]} cards */
export const theCards = (cards) => lists.format(cards.map(theCard));

/** The seat that shot the moon in a row of the score sheet, or -1. @param {number[]} row */
export const shooter = (row = []) => (row.includes(moon) ? row.indexOf(0) : -1);

/** @param {Play[]} trick @param {string[]} names */
export const whoTook = (trick, names) =>
  `${names[taker(trick)]} takes the trick${cost(trick) > 0 ? ` and ${inPoints(cost(trick))}` : ""}.`;

/** Why a card that the server does not offer cannot be played. @param {View} view @param {string} card */
export function whyNot({ trick, gone, hand }, card) {
  const led = trick[0]?.card;
  if (!led && gone.length === 0) return "The first trick must start with the two of clubs.";
  if (!led) return "You cannot start with a heart until a heart has been played.";
  if (hand.some((held) => held[1] === led[1]))
    return `This trick started with ${suitName(led)}. You have ${suitName(led)}, so you must play one.`;
  return card === "QS"
    ? "The queen of spades cannot go on the first trick."
    : "A heart cannot go on the first trick.";
}

/**
 * @param {View | undefined} before
 * @param {View} after
 * @param {string[]} names
 * @param {number} _rules
 * @param {Step<string[]>} [step]
 */
export function describe(before, after, names, _rules, step) {
  const sentences = before
    ? [...passes(before, after, names, step), ...plays(before, after, names), ...scores(before, after, names)]
    : after.trick.map((play) => told(play, after.trick, names));
  return sentences.filter(Boolean).join(" ");
}

/** @param {View} before @param {View} after @param {string[]} names @param {Step<string[]>} [step] */
function passes(before, after, names, step) {
  if (!before.pass) return [];
  const end = !after.pass && "The cards change hands.";
  if (step) {
    const { seat, move } = step;
    const deed = before.has_passed[seat] ? "thinks again, and passes" : "passes";
    return [`${names[seat]} ${deed} ${theCards(move)} to ${names[receiver(before, seat)]}.`, end];
  }
  const fresh = names.filter((_, seat) => after.has_passed[seat] && !before.has_passed[seat]);
  const changed = before.passed.length > 0 && String(before.passed) !== String(after.passed);
  return [
    ...fresh.map((name) => `${name} has passed.`),
    changed && `You now pass ${theCards(after.passed)}.`,
    after.received.length > 0 ? `You receive ${theCards(after.received)}.` : end,
  ];
}

/** @param {View} before @param {View} after @param {string[]} names */
function plays(before, after, names) {
  /** @param {Play[]} trick @param {number} known */
  const tell = (trick, known) => trick.slice(known).map((play) => told(play, trick, names));
  if (before.gone.length === after.gone.length && before.sheet.length === after.sheet.length) {
    return tell(after.trick, before.trick.length);
  }
  return [...tell(after.last, before.trick.length), whoTook(after.last, names), ...tell(after.trick, 0)];
}

/** @param {Play} play @param {Play[]} trick @param {string[]} names */
const told = (play, trick, names) =>
  `${names[play.seat]} ${play === trick[0] ? "leads" : "plays"} ${theCard(play.card)}.`;

/** @param {View} before @param {View} after @param {string[]} names */
function scores(before, { sheet, points }, names) {
  if (sheet.length === before.sheet.length) return [];
  const shot = names[shooter(sheet.at(-1))];
  const totals = names.map((name, seat) => `${name} has ${points[seat]}`);
  return [shot && `${shot} shoots the moon!`, `After hand ${sheet.length}, ${lists.format(totals)}.`];
}
