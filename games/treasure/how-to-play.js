import { t } from "./texts.js";

/** @type {import("../../static/board.js").HowToPlay} */
export const howToPlay = () => [
  t("Nine squares hide one treasure, one bomb and seven trees. Press a square to dig there."),
  [
    t("Find the treasure, and you win."),
    t("Hit the bomb, and you lose."),
    t("Find a tree, and one of the five guesses is gone."),
  ],
  t("If you play alone, you lose when no guesses are left."),
  t("Two players take turns, and share the five guesses. When none are left, it is a draw."),
];
