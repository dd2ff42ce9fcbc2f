// How a card is named and drawn. A card is its rank and suit, such as "QS".
import { t } from "./texts.js";

/** @import {Props} from "./board.js" */

/** @type {Record<string, string>} */
const suitNames = { C: t("clubs"), D: t("diamonds"), H: t("hearts"), S: t("spades") };
/** @type {Record<string, string>} U+FE0E asks for the plain glyph, not the emoji. */
const pips = { C: "♣\uFE0E", D: "♦\uFE0E", H: "♥\uFE0E", S: "♠\uFE0E" };

/** @param {string} card */
export const rankName = (card) =>
  t(
    "{rank, select, 2 {two} 3 {three} 4 {four} 5 {five} 6 {six} 7 {seven} 8 {eight} 9 {nine} T {ten} J {jack} Q {queen} K {king} other {ace}}",
    { rank: card[0] },
  );

/** @param {string} card */
export const ranksName = (card) =>
  t(
    "{rank, select, 2 {twos} 3 {threes} 4 {fours} 5 {fives} 6 {sixes} 7 {sevens} 8 {eights} 9 {nines} T {tens} J {jacks} Q {queens} K {kings} other {aces}}",
    { rank: card[0] },
  );

/** @param {string} card */
export const cardName = (card) => t("{rank} of {suit}", { rank: rankName(card), suit: suitNames[card[1]] });

/**
 * @param {Props["html"]} html
 * @param {string[]} cards
 * @param {string[]} [winning] These stand out from the others.
 */
export const faces = (html, cards, winning) =>
  cards.map(
    (card) => html`
      <span key=${card} class="card" role="img" aria-label=${cardName(card)} data-card=${card}
        data-index=${card[0].replace("T", "10")} data-pip=${pips[card[1]]} data-wins=${winning?.includes(card)}></span>`,
  );
