// Where the pieces stand. The server judges every move; this knows only enough to show one.

/** @typedef {Record<string, string>} Position FEN's letter for the piece on each square that has one. */
/** @typedef {{position: Position, taken: string[]}} Stand A position, and all that was captured on the way. */

export const files = [..."abcdefgh"];
export const squares = [..."87654321"].flatMap((rank) => files.map((file) => file + rank));

/** @type {Record<string, number>} */
const worths = { p: 1, n: 3, b: 3, r: 5, q: 9, k: 0 };

/** @type {Position} */
const opening = Object.fromEntries(
  [..."rnbqkbnr"].flatMap((piece, file) => [
    [`${files[file]}8`, piece],
    [`${files[file]}7`, "p"],
    [`${files[file]}2`, "P"],
    [`${files[file]}1`, piece.toUpperCase()],
  ]),
);

/** @param {string} piece */
export const kindOf = (piece) => piece.toLowerCase();

/** White is seat 0. @param {string} piece */
export const seatOf = (piece) => (piece === kindOf(piece) ? 1 : 0);

/** @param {string} kind @param {number} seat */
export const pieceOf = (kind, seat) => (seat === 0 ? kind.toUpperCase() : kind);

/** @param {string} piece */
export const worthOf = (piece) => worths[kindOf(piece)];

/** @param {string} move Such as "e7e8q". */
export const partsOf = (move) => ({ from: move.slice(0, 2), to: move.slice(2, 4), promotion: move.slice(4) });

/** How many files to the right and ranks up, as White sees it. @param {string} from @param {string} to */
export const offset = (from, to) => [0, 1].map((axis) => to.charCodeAt(axis) - from.charCodeAt(axis));

/** @param {string} square @param {number} right @param {number} up */
export const shifted = (square, right, up) =>
  String.fromCharCode(square.charCodeAt(0) + right, square.charCodeAt(1) + up);

/** @param {Stand} stand @param {string} move @returns {Stand} */
export function play({ position: before, taken }, move) {
  const { from, to, promotion } = partsOf(move);
  const position = { ...before };
  const lift = (/** @type {string} */ square) => {
    const piece = position[square];
    delete position[square];
    return piece;
  };
  const piece = lift(from);
  const [right] = offset(from, to);
  const enPassant = kindOf(piece) === "p" && right !== 0 && !position[to];
  const victim = lift(enPassant ? to[0] + from[1] : to);
  position[to] = promotion ? pieceOf(promotion, seatOf(piece)) : piece;
  if (kindOf(piece) === "k" && Math.abs(right) === 2) {
    position[shifted(from, right / 2, 0)] = lift((right > 0 ? "h" : "a") + from[1]);
  }
  return { position, taken: victim ? [...taken, victim] : taken };
}

/** How things stood at the start, and after each move. @param {string[]} moves */
export function standsOf(moves) {
  /** @type {Stand[]} */
  const stands = [{ position: opening, taken: [] }];
  for (const [ply, move] of moves.entries()) stands.push(play(stands[ply], move));
  return stands;
}

/**
 * Whether a move looks like one of that piece's. It may still be illegal, as when the king is left
 * in check, and then the player is owed the server's reason.
 *
 * @param {Position} position
 * @param {string} from
 * @param {string} to
 */
export function reaches(position, from, to) {
  const [piece, victim] = [position[from], position[to]];
  if (victim && seatOf(victim) === seatOf(piece)) return false;
  const [right, up] = offset(from, to);
  const [wide, high] = [Math.abs(right), Math.abs(up)];
  const far = Math.max(wide, high);
  if (kindOf(piece) === "n") return wide * high === 2;
  for (let step = 1; step < far; step++) {
    if (position[shifted(from, step * Math.sign(right), step * Math.sign(up))]) return false;
  }
  const [straight, slanting] = [wide * high === 0, wide === high];
  const white = seatOf(piece) === 0;
  const ahead = white ? up : -up;
  const rank = white ? Number(from[1]) : 9 - Number(from[1]);
  const passing = rank === 5 && position[to[0] + from[1]] === (white ? "p" : "P");
  const rook = position[(right > 0 ? "h" : "a") + from[1]] === (white ? "R" : "r");
  switch (kindOf(piece)) {
    case "p":
      if (wide === 0) return !victim && (ahead === 1 || (ahead === 2 && rank === 2));
      return wide === 1 && ahead === 1 && (Boolean(victim) || passing);
    case "b":
      return slanting;
    case "r":
      return straight;
    case "q":
      return straight || slanting;
    default:
      return far === 1 || (from[0] === "e" && rank === 1 && wide === 2 && high === 0 && rook && !victim);
  }
}
