// What happens at the table, in words.

import { listOf } from "../../static/texts.js";
import { cost, suitName, taker, theCard } from "./cards.js";
import { t } from "./texts.js";

/** @import {Play, View} from "./board.js" */
/** @import {Step} from "../../static/board.js" */

const moon = 26;
/** @type {Record<string, number>} How many seats on a pass goes. */
const reach = { left: 1, across: 2, right: 3 };

/** The seat to which this one passes. @param {View} view @param {number} seat */
export const receiver = ({ pass }, seat) => (seat + reach[pass ?? ""]) % 4;

/** @param {string[]} cards */
export const theCards = (cards) => listOf(cards.map(theCard));

/** The seat that shot the moon in a row of the score sheet, or -1. @param {number[]} row */
export const shooter = (row = []) => (row.includes(moon) ? row.indexOf(0) : -1);

/** @param {Play[]} trick @param {string[]} names */
export function whoTook(trick, names) {
  const [name, n] = [names[taker(trick)], cost(trick)];
  return n === 0
    ? t("{name} takes the trick.", { name })
    : t("{name} takes the trick and {n, plural, one {# point} other {# points}}.", { name, n });
}

/** The server's reason that names a card. @param {string} reason */
export const sayReason = (reason) =>
  reason.endsWith(" is not in your hand") ? t("That card is not in your hand.") : undefined;

/** Why a card that the server does not offer cannot be played. @param {View} view @param {string} card */
export function whyNot({ trick, gone, hand }, card) {
  const led = trick[0]?.card;
  if (!led && gone.length === 0) return t("The first trick must start with the two of clubs.");
  if (!led) return t("You cannot start with a heart until a heart has been played.");
  if (hand.some((held) => held[1] === led[1]))
    return t("This trick started with {suit}. You have {suit}, so you must play one.", {
      suit: suitName(led),
    });
  return card === "QS"
    ? t("The queen of spades cannot go on the first trick.")
    : t("A heart cannot go on the first trick.");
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
  const end = !after.pass && t("The cards change hands.");
  if (step) {
    const { seat, move } = step;
    const values = { name: names[seat], cards: theCards(move), receiver: names[receiver(before, seat)] };
    const deed = before.has_passed[seat]
      ? t("{name} thinks again, and passes {cards} to {receiver}.", values)
      : t("{name} passes {cards} to {receiver}.", values);
    return [deed, end];
  }
  const fresh = names.filter((_, seat) => after.has_passed[seat] && !before.has_passed[seat]);
  const changed = before.passed.length > 0 && String(before.passed) !== String(after.passed);
  return [
    ...fresh.map((name) => t("{name} has passed.", { name })),
    changed && t("You now pass {cards}.", { cards: theCards(after.passed) }),
    after.received.length > 0 ? t("You receive {cards}.", { cards: theCards(after.received) }) : end,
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
function told(play, trick, names) {
  const [name, card] = [names[play.seat], theCard(play.card)];
  return play === trick[0]
    ? t("{name} leads {card}.", { name, card })
    : t("{name} plays {card}.", { name, card });
}

/** @param {View} before @param {View} after @param {string[]} names */
function scores(before, { sheet, points }, names) {
  if (sheet.length === before.sheet.length) return [];
  const shot = names[shooter(sheet.at(-1))];
  const totals = names.map((name, seat) => t("{name} has {points}", { name, points: points[seat] }));
  return [
    shot && t("{name} shoots the moon!", { name: shot }),
    t("After hand {n}, {totals}.", { n: sheet.length, totals: listOf(totals) }),
  ];
}
