/** @type {import("../../static/board.js").HowToPlay} */
export const howToPlay = () => [
  "Nine squares hide one treasure, one bomb and seven trees. Press a square to dig there.",
  [
    "Find the treasure, and you win.",
    "Hit the bomb, and you lose.",
    "Find a tree, and one of the five guesses is gone.",
  ],
  "If you play alone, you lose when no guesses are left.",
  "Two players take turns, and share the five guesses. When none are left, it is a draw.",
];
