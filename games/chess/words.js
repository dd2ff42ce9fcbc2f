// Pieces and moves in words, for screen readers and a replay's captions.
import { kindOf, partsOf, seatOf, standsOf, worthOf } from "./position.js";

/** @import {View} from "./board.js" */
/** @import {Position} from "./position.js" */

export const sideNames = ["White", "Black"];

/** @type {Record<string, string>} */
export const kindNames = { k: "king", q: "queen", r: "rook", b: "bishop", n: "knight", p: "pawn" };

/** @param {string} piece */
export const pieceName = (piece) => `${sideNames[seatOf(piece)].toLowerCase()} ${kindNames[kindOf(piece)]}`;

/** "Nxf3+" as "knight takes f3, check". @param {string} san */
export const spoken = (san) =>
  san
    .replace("O-O-O", "castles queenside")
    .replace("O-O", "castles kingside")
    .replace(/x/, " takes ")
    .replace("=", " promotes to ")
    .replace(/[a-h][1-8]/g, " $&")
    .replace(/[KQRBN]/g, (letter) => `${kindNames[kindOf(letter)]} `)
    .replace("+", ", check")
    .replace("#", ", checkmate")
    .replace(/ +(?=[ ,]|$)|^ +/g, "");

/** A move that is yet to be made. @param {string} piece @param {string} move */
export function intention(piece, move) {
  const { from, to, promotion } = partsOf(move);
  if (kindOf(piece) === "k" && /^e.[cg]/.test(move)) return `castle ${wingOf(to)}`;
  const words = `${kindNames[kindOf(piece)]} from ${from} to ${to}`;
  return promotion ? `${words}, as a ${kindNames[promotion]}` : words;
}

/** @param {string} square Where the king stands after castling. */
const wingOf = (square) => (square[0] === "g" ? "kingside" : "queenside");

/** All of one side's pieces, the king first. @param {Position} position @param {number} seat */
export function roll(position, seat) {
  const rank = (/** @type {string} */ piece) => worthOf(piece) || 10;
  return Object.entries(position)
    .filter(([, piece]) => seatOf(piece) === seat)
    .sort(([a, first], [b, second]) => rank(second) - rank(first) || a.localeCompare(b))
    .map(([square, piece]) => `${kindNames[kindOf(piece)]} ${square}`)
    .join(", ");
}

/** By the game's `ending`, or else the room's `reason`. @type {Record<string, string>} */
const endings = {
  checkmate: "Checkmate",
  stalemate: "Stalemate",
  repetition: "Threefold repetition",
  fifty_moves: "Fifty moves with no capture or pawn move",
  material: "Too few pieces to mate",
  agreed: "Draw agreed",
  resigned: "Resignation",
  removed: "Removed from the room",
  timeout: "Out of time",
};

/** The score, and how it came about. @param {import("./board.js").Props["state"]} state */
export function conclusion({ results: [white], reason, ending }) {
  if (reason === "aborted") return "Aborted, with no result";
  const score = { won: "1–0", lost: "0–1", draw: "½–½" }[white];
  const saved = reason === "timeout" && white === "draw";
  const how = saved ? "Out of time, against too few pieces to mate" : endings[ending || reason];
  return how ? `${score} · ${how}` : score;
}

/** @param {View | undefined} before @param {View} after @param {string[]} names */
export function describe(before, after, names) {
  const played = after.moves.length;
  const known = before?.moves.length ?? Math.max(0, played - 1);
  if (known > played) {
    return known - played === 1
      ? "The last move was taken back."
      : `${known - played} moves were taken back.`;
  }
  const stands = standsOf(after.moves);
  const told = after.moves.slice(known).map((move, index) => {
    const ply = known + index;
    const victim = stands[ply + 1].taken[stands[ply].taken.length];
    return `${names[ply % 2]} ${deed(stands[ply].position, move, after.san[ply], victim)}`;
  });
  return told.slice(-2).join(" ");
}

/** @param {Position} position @param {string} move @param {string} san @param {string} [victim] */
function deed(position, move, san, victim) {
  const { from, to, promotion } = partsOf(move);
  const threat = { "+": " Check.", "#": " Checkmate." }[san.slice(-1)] ?? "";
  if (san.startsWith("O-O")) return `castled ${wingOf(to)}.${threat}`;
  const clauses = [
    `moved the ${kindNames[kindOf(position[from])]} from ${from} to ${to}`,
    victim && `took a ${kindNames[kindOf(victim)]}${position[to] ? "" : " en passant"}`,
    promotion && `promoted to a ${kindNames[promotion]}`,
  ];
  return `${new Intl.ListFormat("en-GB").format(clauses.flatMap((clause) => clause || []))}.${threat}`;
}
