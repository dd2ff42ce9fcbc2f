import { t } from "./texts.js";

/** @type {import("../../static/board.js").HowToPlay} */
export const howToPlay = () => [
  t("Two teams, Red and Blue, race to find their own words. Red goes first."),
  t(
    "Nine words are Red’s, eight are Blue’s, seven are nobody’s and one is the trap. Only the two clue-givers can see which is which.",
  ),
  t(
    "The clue-giver gives a clue: one word that is not on the table, and a number. The number says how many of the team’s words go with the clue.",
  ),
  t("Then anyone else on that team presses a word."),
  [
    t("If it is your team’s word, you may guess again or pass. You get one more guess than the number."),
    t("If it is nobody’s word or the other team’s, your turn is over."),
    t("If it is the trap, your team loses."),
  ],
  t("A team wins when all its words are found, whoever pressed them."),
  t("A team also loses if its clue-giver leaves, or its last guesser does."),
];
