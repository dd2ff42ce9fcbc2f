import { t } from "./texts.js";

/** @type {import("../../static/board.js").HowToPlay} */
export const howToPlay = () => [
  t("Take turns to roll the die. Each player rolls five times."),
  t("The dots that you roll are added to your score."),
  t("The higher score wins. If the scores are the same, it is a draw."),
];
