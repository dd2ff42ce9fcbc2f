// How a card is named and drawn. A card is its rank and suit, such as "QS".

/** @import {Props} from "./board.js" */

const ranks = "23456789TJQKA";
const rankNames = "Two Three Four Five Six Seven Eight Nine Ten Jack Queen King Ace".split(" ");
/** @type {Record<string, string>} */
const suitNames = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };
/** @type {Record<string, string>} U+FE0E asks for the plain glyph, not the emoji. */
const pips = { C: "♣\uFE0E", D: "♦\uFE0E", H: "♥\uFE0E", S: "♠\uFE0E" };

/** @param {string} card */
const rankOf = (card) => ranks.indexOf(card[0]);

/** @param {string} card */
export const suitName = (card) => suitNames[card[1]];

/** @param {string} card */
export const cardName = (card) => `${rankNames[rankOf(card)]} of ${suitName(card)}`;

/** @param {string} card */
const index = (card) => (card[0] === "T" ? "10" : card[0]);

/** @param {string} card */
export const shortName = (card) => index(card) + pips[card[1]];

/** Black and red suits take turns, so that each stands apart. @param {string[]} hand */
export const arranged = (hand) => [..."CDSH"].flatMap((suit) => hand.filter((card) => card[1] === suit));

/** The attributes from which board.css draws a card's face. @param {string} card */
export const face = (card) => ({
  class: "card",
  "aria-label": cardName(card),
  "data-card": card,
  "data-index": index(card),
  "data-pip": pips[card[1]],
});

/** The seat that takes a trick. @param {Props["state"]["view"]["trick"]} trick */
export const taker = (trick) =>
  trick.reduce((best, play) =>
    play.card[1] === best.card[1] && rankOf(play.card) > rankOf(best.card) ? play : best,
  ).seat;

/** @param {Props["state"]["view"]["trick"]} trick */
export const cost = (trick) =>
  trick.reduce((sum, { card }) => sum + (card === "QS" ? 13 : Number(card[1] === "H")), 0);
