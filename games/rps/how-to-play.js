const classic = ["Rock beats Scissors.", "Paper beats Rock.", "Scissors beat Paper."];

const withSpock = [
  "Rock beats Scissors and Lizard.",
  "Paper beats Rock and Spock.",
  "Scissors beat Paper and Lizard.",
  "Lizard beats Paper and Spock.",
  "Spock beats Rock and Scissors.",
];

/** @type {Record<string, string>} By the option best_of. */
const lengths = {
  1: "There is one round. If you both pick the same, it is a draw.",
  3: "The first to win two rounds wins. If you both pick the same, nobody wins that round.",
  5: "The first to win three rounds wins. If you both pick the same, nobody wins that round.",
};

/** @type {import("../../static/board.js").HowToPlay} */
export const howToPlay = (options) => [
  "Both players pick at the same time, in secret. You cannot change your pick.",
  options.variant === "spock" ? withSpock : classic,
  lengths[String(options.best_of)],
];
