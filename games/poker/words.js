// What happens at the table, in words.

import { listOf } from "../../static/texts.js";
import { cardName, rankName, ranksName } from "./cards.js";
import { amount, t } from "./texts.js";

/** @import {Combination, Deed, Pot, View} from "./board.js" */

/** @param {Combination} combination */
export function handName({ kind, cards }) {
  const [high, ranks] = [rankName(cards[0]), ranksName(cards[0])];
  switch (kind) {
    case "pair":
      return t("Pair of {ranks}", { ranks });
    case "two_pair":
      return t("Two pair, {ranks} and {others}", { ranks, others: ranksName(cards[2]) });
    case "three_of_a_kind":
      return t("Three {ranks}", { ranks });
    case "straight":
      return t("Straight, {low} to {high}", { low: rankName(cards[4]), high });
    case "flush":
      return t("Flush, {high} high", { high });
    case "full_house":
      return t("Full house, {ranks} and {others}", { ranks, others: ranksName(cards[3]) });
    case "four_of_a_kind":
      return t("Four {ranks}", { ranks });
    case "straight_flush":
      return cards[0][0] === "A"
        ? t("Royal flush")
        : t("Straight flush, {low} to {high}", { low: rankName(cards[4]), high });
    default:
      return t("High card, {high}", { high });
  }
}

/** @param {Deed} deed @param {unknown} name */
export function tell({ did, chips, all_in }, name) {
  const values = { name, chips: amount(chips) };
  if (did === "fold") return t("{name} folds.", values);
  if (did === "check") return t("{name} checks.", values);
  if (did === "call")
    return all_in ? t("{name} calls {chips} and is all in.", values) : t("{name} calls {chips}.", values);
  if (all_in) return t("{name} goes all in for {chips}.", values);
  return did === "bet" ? t("{name} bets {chips}.", values) : t("{name} raises to {chips}.", values);
}

/** @param {Pot[]} pots @param {number} n */
export function potName(pots, n) {
  if (n > 0) return pots.length > 2 ? t("Side pot {n}", { n }) : t("Side pot");
  return pots.length > 1 ? t("Main pot") : t("Pot");
}

/** @param {Pot["winners"][number]} winner @param {unknown} name */
export const wins = ({ chips }, name) => t("{name} wins {chips}.", { name, chips: amount(chips) });

/**
 * The pots of a settled hand, with those that went to the same players as one.
 * `hand` is what took them, unless nobody else was left to claim them.
 *
 * @param {View} view
 */
export function prizes({ pots, best }) {
  /** @type {Map<string, {names: string[], winners: Pot["winners"], hand: Combination | null}>} */
  const byWinners = new Map();
  for (const [n, { seats, winners }] of pots.entries()) {
    const key = String(winners.map(({ seat }) => seat));
    const prize = byWinners.get(key) ?? {
      names: [],
      winners: [],
      hand: seats.length > 1 ? best[winners[0].seat] : null,
    };
    prize.names.push(potName(pots, n));
    prize.winners = winners.map(({ seat, chips }, i) => ({
      seat,
      chips: chips + (prize.winners[i]?.chips ?? 0),
    }));
    byWinners.set(key, prize);
  }
  return [...byWinners.values()].map(({ names, ...prize }) => ({
    ...prize,
    title: pots.length > 1 ? `${byWinners.size > 1 ? listOf(names) : t("All pots")}:` : "",
  }));
}

/** The server's reasons that name an amount. @param {string} reason */
export function sayReason(reason) {
  const [, bound, to] = /raise to at (least|most) (\d+)$/.exec(reason) ?? [];
  if (!bound) return undefined;
  return bound === "least" ? atLeast(Number(to)) : atMost(Number(to));
}

/** @param {number} chips */
export const atLeast = (chips) => t("The least is {chips}.", { chips: amount(chips) });

/** @param {number} chips */
export const atMost = (chips) => t("The most is {chips}.", { chips: amount(chips) });

/** @param {View | undefined} before @param {View} after @param {string[]} names */
export function describe(before, after, names) {
  const { last, shown } = after;
  const settles = isSettled(after) && !(before && isSettled(before));
  const showings = shown.map(
    (cards, seat) =>
      cards && !before?.shown[seat] && t("{name} shows {cards}.", { name: names[seat], cards: named(cards) }),
  );
  return [
    ...(before ? [] : opening(after, names)),
    last && last.n !== before?.last?.n && tell(last, names[last.seat]),
    ...showings,
    dealt(before?.board ?? [], after.board),
    ...(settles ? awards(after, names) : []),
  ]
    .filter(Boolean)
    .join(" ");
}

/** @param {View} view */
export const isSettled = ({ pots }) => pots.some(({ winners }) => winners.length > 0);

/** @param {string[]} cards */
const named = (cards) => listOf(cards.map(cardName));

/** @param {View} view @param {string[]} names */
const opening = ({ number, button, hand }, names) => [
  t("Hand {n}. {name} has the button.", { n: number, name: names[button] }),
  hand.length > 0 && t("Your cards: {cards}.", { cards: named(hand) }),
];

/** @param {string[]} before @param {string[]} after */
function dealt(before, after) {
  if (after.length === before.length) return "";
  const cards = named(after.slice(before.length));
  if (after.length === 3) return t("The flop: {cards}.", { cards });
  if (after.length > before.length + 1) return t("On the table: {cards}.", { cards: named(after) });
  return after.length === 4 ? t("The turn: {cards}.", { cards }) : t("The river: {cards}.", { cards });
}

/** @param {View} view @param {string[]} names */
const awards = (view, names) => [
  ...view.did.map((did, seat) => did === "muck" && t("{name} mucks.", { name: names[seat] })),
  ...prizes(view).flatMap(({ title, winners, hand }) => [
    title,
    ...winners.map((winner) => wins(winner, names[winner.seat])),
    hand && `${handName(hand)}.`,
  ]),
];
