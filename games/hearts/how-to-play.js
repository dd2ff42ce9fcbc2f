import { t } from "./texts.js";

/** @type {import("../../static/board.js").HowToPlay} */
export const howToPlay = ({ to }) => [
  t("Points are bad! The player with the fewest points wins."),
  [t("Each heart that you take is 1 point."), t("The queen of spades is 13 points.")],
  to === 1
    ? t("First, pick three cards to pass to the player on your left.")
    : t(
        "A hand starts with everyone passing three cards: to the left, next time to the right, and then across. Every fourth hand has no pass.",
      ),
  t(
    "Then each player puts down one card. Those four cards are a trick. The highest card of the first card’s suit takes the trick, and its player starts the next one. Aces are highest.",
  ),
  [
    t("The two of clubs starts the first trick."),
    t("Play the same suit as the first card if you can. If you cannot, play any card."),
    t("You may not put a heart or the queen of spades on the first trick, unless you have nothing else."),
    t("You may not start a trick with a heart until a heart has been played, unless you have nothing else."),
  ],
  t("If you take all 26 points of a hand, you shoot the moon: you get none, and everyone else gets 26."),
  to === 1
    ? t("The match is one hand of 13 tricks.")
    : t("The match ends after the hand in which someone reaches {to} points.", { to }),
];
