import { amount, t } from "./texts.js";

/** @type {import("../../static/board.js").HowToPlay} */
export const howToPlay = ({ chips, blind }) => [
  t(
    "You get two cards that only you see. Five more come face up for everyone: three (the flop), one (the turn) and one (the river). The best five of your seven cards are your hand.",
  ),
  t(
    "The two players after the button, marked D, start the pot with the blinds: {small} and {big}. With only two players, the button pays the small blind. The blinds move on after each hand.",
    { small: amount(Math.floor(Number(blind) / 2)), big: amount(Number(blind)) },
  ),
  t("There is a round of betting before the flop, and one after the flop, the turn and the river. You may:"),
  [
    t("Fold: give up this hand. Nobody ever sees your cards."),
    t("Check: stay in for nothing, if there is no bet to call."),
    t("Call: match the highest bet."),
    t("Bet or raise: add at least the big blind, and at least as much as the last raise of the round."),
    t(
      "Go all in: put in all your chips, however few. From each player you can win only as much as you put in. The rest goes to a side pot.",
    ),
  ],
  t(
    "The last player left takes the pot. Otherwise the best hand does, and equal hands share it. A beaten hand is mucked, which means not shown, unless someone is all in. From best to worst:",
  ),
  [
    t("Straight flush: five in a row, of one suit."),
    t("Four of a kind."),
    t("Full house: three of a kind and a pair."),
    t("Flush: five of one suit."),
    t("Straight: five in a row. An ace is high or low."),
    t("Three of a kind."),
    t("Two pair."),
    t("One pair."),
    t("High card."),
  ],
  t(
    "You start with {chips} chips, which are only for play. If you lose them all, you get as many again, and your seat shows how often you have bought in.",
    { chips: amount(Number(chips)) },
  ),
  t("If your time runs out, you check if you can, and otherwise fold. Resigning or leaving folds your hand."),
];
