import { t } from "./texts.js";

const classic = [t("Rock beats Scissors."), t("Paper beats Rock."), t("Scissors beat Paper.")];

const withSpock = [
  t("Rock beats Scissors and Lizard."),
  t("Paper beats Rock and Spock."),
  t("Scissors beat Paper and Lizard."),
  t("Lizard beats Paper and Spock."),
  t("Spock beats Rock and Scissors."),
];

/** @type {Record<string, string>} By the option best_of. */
const lengths = {
  1: t("There is one round. If you both pick the same, it is a draw."),
  3: t("The first to win two rounds wins. If you both pick the same, nobody wins that round."),
  5: t("The first to win three rounds wins. If you both pick the same, nobody wins that round."),
};

/** @type {import("../../static/board.js").HowToPlay} */
export const howToPlay = (options) => [
  t("Both players pick at the same time, in secret. You cannot change your pick."),
  options.variant === "spock" ? withSpock : classic,
  lengths[String(options.best_of)],
];
