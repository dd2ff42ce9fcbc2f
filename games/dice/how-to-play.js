/** @type {import("../../static/board.js").HowToPlay} */
export const howToPlay = () => [
  "Take turns to roll the die. Each player rolls five times.",
  "The dots that you roll are added to your score.",
  "The higher score wins. If the scores are the same, it is a draw.",
];
