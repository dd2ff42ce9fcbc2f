import { t } from "./texts.js";

const simple = [
  [
    t("A number card is worth its number."),
    t("A jack, a queen or a king is worth 10."),
    t("An ace is worth 1."),
  ],
  t("If you reach exactly 21, you win at once."),
  t(
    "When you stay, the dealer shows its two cards. It then draws until it is ahead of you. If that takes it over 21, you win.",
  ),
];

const casino = [
  [
    t("A number card is worth its number."),
    t("A jack, a queen or a king is worth 10."),
    t("An ace is worth 11, or 1 if 11 would take you over 21."),
  ],
  t("Everyone plays against the dealer, one after another. At 21 your turn is over."),
  t(
    "The dealer goes last. It draws until it has 17 or more, and then it must stop. If it goes over 21, everyone who is still in wins.",
  ),
  t(
    "The same total as the dealer’s is a draw, which is called a push. But 21 in two cards, a natural, beats any other 21.",
  ),
];

/** @type {import("../../static/board.js").HowToPlay} */
export const howToPlay = (options) => [
  t("Get closer to 21 than the dealer. If you go over 21, you are bust, and you lose."),
  t("You start with two cards. Press Hit Me for one more card, or Stay to stop."),
  ...(options.variant === "casino" ? casino : simple),
];
