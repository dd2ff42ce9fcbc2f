// Pieces and moves in words, for screen readers and a replay's captions.

import { listOf } from "../../static/texts.js";
import { kindOf, partsOf, seatOf, standsOf, worthOf } from "./position.js";
import { t } from "./texts.js";

/** @import {View} from "./board.js" */
/** @import {Position} from "./position.js" */

export const sideNames = [t("White"), t("Black")];

/** @type {Record<string, string>} */
export const kindNames = {
  k: t("king"),
  q: t("queen"),
  r: t("rook"),
  b: t("bishop"),
  n: t("knight"),
  p: t("pawn"),
};

/** A piece that is moved. Articles differ by the piece in other languages. @type {Record<string, string>} */
const theKind = {
  k: t("the king"),
  q: t("the queen"),
  r: t("the rook"),
  b: t("the bishop"),
  n: t("the knight"),
  p: t("the pawn"),
};

/** A piece that is taken, or that a pawn becomes. @type {Record<string, string>} */
const aKind = { q: t("a queen"), r: t("a rook"), b: t("a bishop"), n: t("a knight"), p: t("a pawn") };

/** @type {Record<string, string>} */
const pieceNames = {
  K: t("white king"),
  Q: t("white queen"),
  R: t("white rook"),
  B: t("white bishop"),
  N: t("white knight"),
  P: t("white pawn"),
  k: t("black king"),
  q: t("black queen"),
  r: t("black rook"),
  b: t("black bishop"),
  n: t("black knight"),
  p: t("black pawn"),
};

/** @param {string} piece */
export const pieceName = (piece) => pieceNames[piece];

/** How each sign of the notation is read aloud. @type {Record<string, string>} */
const signs = {
  "O-O-O": t("castles queenside"),
  "O-O": t("castles kingside"),
  x: t("takes"),
  "=": t("promotes to"),
  "+": t("check"),
  "#": t("checkmate"),
  ...Object.fromEntries([..."KQRBN"].map((letter) => [letter, kindNames[kindOf(letter)]])),
};

/** "Nxf3+" as "knight takes f3, check". @param {string} san */
export const spoken = (san) =>
  san
    .replace(/O-O-O|O-O|[a-h][1-8]|./g, (sign) => `${/[+#]/.test(sign) ? "," : ""} ${signs[sign] ?? sign}`)
    .trim();

/** A move that is yet to be made. @param {string} piece @param {string} move */
export function intention(piece, move) {
  const { from, to, promotion } = partsOf(move);
  if (kindOf(piece) === "k" && /^e.[cg]/.test(move)) {
    return isKingside(to) ? t("castle kingside") : t("castle queenside");
  }
  return promotion
    ? t("pawn from {from} to {to}, as {promotion}", { from, to, promotion: aKind[promotion] })
    : t("{piece} from {from} to {to}", { piece: kindNames[kindOf(piece)], from, to });
}

/** @param {string} square Where the king stands after castling. */
const isKingside = (square) => square[0] === "g";

/** All of one side's pieces, the king first. @param {Position} position @param {number} seat */
export function roll(position, seat) {
  const rank = (/** @type {string} */ piece) => worthOf(piece) || 10;
  const pieces = Object.entries(position)
    .filter(([, piece]) => seatOf(piece) === seat)
    .sort(([a, first], [b, second]) => rank(second) - rank(first) || a.localeCompare(b))
    .map(([square, piece]) => `${kindNames[kindOf(piece)]} ${square}`);
  return listOf(pieces, "unit");
}

/** By the game's `ending`, or else the room's `reason`. @type {Record<string, string>} */
const endings = {
  checkmate: t("Checkmate"),
  stalemate: t("Stalemate"),
  repetition: t("Threefold repetition"),
  fifty_moves: t("Fifty moves with no capture or pawn move"),
  material: t("Too few pieces to mate"),
  agreed: t("Draw agreed"),
  resigned: t("Resignation"),
  removed: t("Removed from the room"),
  timeout: t("Out of time"),
};

/** The score, and how it came about. @param {import("./board.js").Props["state"]} state */
export function conclusion({ results: [white], reason, ending }) {
  if (reason === "aborted") return t("Aborted, with no result");
  const score = { won: "1–0", lost: "0–1", draw: "½–½" }[white];
  const saved = reason === "timeout" && white === "draw";
  const how = saved ? t("Out of time, against too few pieces to mate") : endings[ending || reason];
  return how ? `${score} · ${how}` : score;
}

/** @param {View | undefined} before @param {View} after @param {string[]} names */
export function describe(before, after, names) {
  const played = after.moves.length;
  const known = before?.moves.length ?? Math.max(0, played - 1);
  if (known > played) {
    return t("{n, plural, one {The last move was taken back.} other {# moves were taken back.}}", {
      n: known - played,
    });
  }
  const stands = standsOf(after.moves);
  const told = after.moves.slice(known).map((move, index) => {
    const ply = known + index;
    const victim = stands[ply + 1].taken[stands[ply].taken.length];
    const threat = { "+": t("Check."), "#": t("Checkmate.") }[after.san[ply].slice(-1)];
    const sentence = deed(names[ply % 2], stands[ply].position, move, after.san[ply], victim);
    return threat ? `${sentence} ${threat}` : sentence;
  });
  return told.slice(-2).join(" ");
}

/** @param {string} name @param {Position} position @param {string} move @param {string} san @param {string} [victim] */
function deed(name, position, move, san, victim) {
  const { from, to, promotion } = partsOf(move);
  if (san.startsWith("O-O")) {
    return isKingside(to)
      ? t("{name} castled kingside.", { name })
      : t("{name} castled queenside.", { name });
  }
  const values = {
    name,
    from,
    to,
    piece: theKind[kindOf(position[from])],
    victim: victim && aKind[kindOf(victim)],
    promotion: aKind[promotion],
  };
  if (promotion && victim)
    return t("{name} moved the pawn from {from} to {to}, took {victim} and promoted to {promotion}.", values);
  if (promotion) return t("{name} moved the pawn from {from} to {to} and promoted to {promotion}.", values);
  if (!victim) return t("{name} moved {piece} from {from} to {to}.", values);
  return position[to]
    ? t("{name} moved {piece} from {from} to {to} and took {victim}.", values)
    : t("{name} moved the pawn from {from} to {to} and took a pawn en passant.", values);
}

/** The server's reasons that name a square, as far as a move from this board can meet them. @param {string} reason */
export function sayReason(reason) {
  const square = reason.match(/\b[a-h][1-8]\b/)?.[0];
  if (!square) return undefined;
  if (reason.startsWith("your king would be in check"))
    return t("Your king would be in check on {square}.", { square });
  const kind = reason.match(/^the (\w+) on \w+ is pinned/)?.[1];
  if (!kind) return t("That move is not possible now.");
  return t(
    "The {kind, select, queen {queen} rook {rook} bishop {bishop} knight {knight} other {pawn}} on {square} is pinned: that move would put your king in check.",
    { kind, square },
  );
}
