/** @type {import("../../static/board.js").HowToPlay} */
export const howToPlay = () => [
  "Trap the other king. A king that is attacked is in check, and must be saved at once. If it cannot be saved, that is checkmate, and its side loses.",
  "White moves first. Press a piece and then a square, or drag the piece there. You take a piece by moving onto it.",
  [
    "The king moves one square, any way.",
    "The rook moves in straight lines, as far as the way is clear.",
    "The bishop moves along slanting lines, as far as the way is clear.",
    "The queen moves like a rook or a bishop.",
    "The knight moves in an L: two squares one way and one to the side. It can jump over pieces.",
    "The pawn moves one square forward, or two on its first move. It takes one square forward on a slant.",
  ],
  "There are three special moves.",
  [
    "A pawn that reaches the far side becomes a queen, a rook, a bishop or a knight.",
    "To castle, move your king two squares towards a rook, which hops over it. Neither may have moved before, and nothing may stand between them. The king may not be in check, or cross a square that is attacked.",
    "If a pawn moves two squares and lands beside your pawn, you may take it on your next move as if it had moved only one. This is called en passant.",
  ],
  "The game is a draw in any of these cases.",
  [
    "The player to move is not in check, but has no move. This is stalemate.",
    "Too few pieces are left for a checkmate.",
    "The same position comes up three times.",
    "Each player makes 50 moves in which nothing is taken and no pawn moves.",
    "Both players agree to a draw.",
  ],
  "If your time runs out, you lose. It is a draw instead if the other side could never checkmate you, because it has one of these.",
  [
    "Only a king.",
    "Only a king and a knight, while you have nothing but your king and queens.",
    "Only a king and bishops, while all bishops on the board stand on one colour, and you have no pawn or knight.",
  ],
  "You can choose your next move while the other player thinks. This premove is played as soon as it is your turn, if it is allowed then. Press the board to cancel it.",
];
