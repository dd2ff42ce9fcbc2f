// What the board says: the rules, the sides, and each move.

import { listOf } from "../../static/texts.js";
import { t } from "./texts.js";

/** @import {View} from "./board.js" */

/** Columns are a to h from the left, and rows 1 to 8 from the top. @param {number} square */
export const nameOf = (square) => "abcdefgh"[square % 8] + (Math.floor(square / 8) + 1);

/** @param {View} view @param {number} seat */
export const countOf = (view, seat) => view.board.filter((owner) => owner === seat).length;

/** @param {number} seat */
export const seatLabel = (seat) => (seat === 0 ? t("Black") : t("White"));

/**
 * @param {View | undefined} before
 * @param {View} after
 * @param {string[]} names
 */
export function describe(before, after, names) {
  const seat = after.board[after.last];
  if (!before || typeof seat !== "number" || before.board[after.last] !== null) return "";
  const turned = after.board.flatMap((owner, square) =>
    owner === seat && before.board[square] === 1 - seat ? nameOf(square) : [],
  );
  return [
    t("{name} plays {square} and turns over {squares}.", {
      name: names[seat],
      square: nameOf(after.last),
      squares: listOf(turned),
    }),
    t("Black has {black}, White has {white}.", { black: countOf(after, 0), white: countOf(after, 1) }),
    ...(after.passed ? [t("{name} has no move and must pass.", { name: names[1 - seat] })] : []),
  ].join(" ");
}

/** @type {import("../../static/board.js").HowToPlay} */
export const howToPlay = () => [
  t("Have more discs of your colour than the other side when the game ends."),
  [
    t("Black moves first. Take turns to put a disc on an empty square."),
    t(
      "Your disc must trap a line of the other colour between itself and another of yours: across, down or slanting. Dots mark the squares where it does.",
    ),
    t("Every disc that it traps turns over to your colour."),
    t("If you have no move, you pass, and the other side moves again. You cannot choose to pass."),
    t("The game ends when neither side can move."),
  ],
  t("A tip: a disc in a corner can never be turned over."),
  t("With a keyboard, go to a square with the arrow keys, and press Enter."),
];
