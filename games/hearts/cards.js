// How a card is named and drawn. A card is its rank and suit, such as "QS".
import { t } from "./texts.js";

/** @import {Props} from "./board.js" */

const ranks = "23456789TJQKA";
/** @type {Record<string, string>} */
const suitNames = { C: t("clubs"), D: t("diamonds"), H: t("hearts"), S: t("spades") };
/** @type {Record<string, string>} U+FE0E asks for the plain glyph, not the emoji. */
const pips = { C: "♣\uFE0E", D: "♦\uFE0E", H: "♥\uFE0E", S: "♠\uFE0E" };

/** @param {string} card */
const rankOf = (card) => ranks.indexOf(card[0]);

/** @param {string} card */
export const suitName = (card) => suitNames[card[1]];

/** @param {string} card */
export const cardName = (card) =>
  t(
    "{rank, select, 2 {Two} 3 {Three} 4 {Four} 5 {Five} 6 {Six} 7 {Seven} 8 {Eight} 9 {Nine} T {Ten} J {Jack} Q {Queen} K {King} other {Ace}} of {suit}",
    { rank: card[0], suit: suitName(card) },
  );

/** A card's name inside a sentence. @param {string} card */
export const theCard = (card) =>
  t(
    "the {rank, select, 2 {two} 3 {three} 4 {four} 5 {five} 6 {six} 7 {seven} 8 {eight} 9 {nine} T {ten} J {jack} Q {queen} K {king} other {ace}} of {suit}",
    { rank: card[0], suit: suitName(card) },
  );

/** @type {Record<string, string>} */
const indexes = { T: "10", J: t("[jack] J"), Q: t("[queen] Q"), K: t("[king] K"), A: t("[ace] A") };

/** @param {string} card */
const index = (card) => indexes[card[0]] ?? card[0];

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
