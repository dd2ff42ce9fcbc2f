import { t } from "./texts.js";

/** @type {import("../../static/board.js").HowToPlay} */
export const howToPlay = () => [
  t(
    "Trap the other king. A king that is attacked is in check, and must be saved at once. If it cannot be saved, that is checkmate, and its side loses.",
  ),
  t(
    "White moves first. Press a piece and then a square, or drag the piece there. You take a piece by moving onto it.",
  ),
  [
    t("The king moves one square, any way."),
    t("The rook moves in straight lines, as far as the way is clear."),
    t("The bishop moves along slanting lines, as far as the way is clear."),
    t("The queen moves like a rook or a bishop."),
    t("The knight moves in an L: two squares one way and one to the side. It can jump over pieces."),
    t("The pawn moves one square forward, or two on its first move. It takes one square forward on a slant."),
  ],
  t("There are three special moves."),
  [
    t("A pawn that reaches the far side becomes a queen, a rook, a bishop or a knight."),
    t(
      "To castle, move your king two squares towards a rook, which hops over it. Neither may have moved before, and nothing may stand between them. The king may not be in check, or cross a square that is attacked.",
    ),
    t(
      "If a pawn moves two squares and lands beside your pawn, you may take it on your next move as if it had moved only one. This is called en passant.",
    ),
  ],
  t("The game is a draw in any of these cases."),
  [
    t("The player to move is not in check, but has no move. This is stalemate."),
    t("Too few pieces are left for a checkmate."),
    t("The same position comes up three times."),
    t("Each player makes 50 moves in which nothing is taken and no pawn moves."),
    t("Both players agree to a draw."),
  ],
  t(
    "If your time runs out, you lose. It is a draw instead if the other side could never checkmate you, because it has one of these.",
  ),
  [
    t("Only a king."),
    t("Only a king and a knight, while you have nothing but your king and queens."),
    t(
      "Only a king and bishops, while all bishops on the board stand on one colour, and you have no pawn or knight.",
    ),
  ],
  t(
    "You can choose your next move while the other player thinks. This premove is played as soon as it is your turn, if it is allowed then. Press the board to cancel it.",
  ),
];
