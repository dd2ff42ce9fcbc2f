// Reading a move as people type it: Nf3, nf3, exd5, e8=Q, 0-0, e2e4, Ng1-f3, "12... Qxh2+".
import { kindOf, reaches, seatOf } from "./position.js";
import { kindNames } from "./words.js";

/** @import {Position} from "./position.js" */
/** @typedef {{kind?: string, file?: string, rank?: string, to: string, promotion?: string}} Reading */

const moveNumber = /^\s*\d+\s*[.…]+/;
const ornaments = /e\.?\s*p\.?|[\s\p{Pd}x×:=/()+#!?.,]/giu;
const forms = [
  /^(?<file>[a-h])?(?<rank>[1-8])?(?<to>[a-h][1-8])(?<promotion>[qrbn])?$/,
  /^(?<kind>[kqrbnp])(?<file>[a-h])?(?<rank>[1-8])?(?<to>[a-h][1-8])(?<promotion>[qrbn])?$/,
];

/**
 * Gives the move that the text means, in UCI, or else what is wrong with it. The move may be illegal,
 * or lack its promotion.
 *
 * @param {string} text
 * @param {Position} position
 * @param {number} seat
 * @param {string[]} legal The moves, or in the opponent's turn the premoves.
 * @returns {{move?: string, problem?: string}}
 */
export function readMove(text, position, seat, legal) {
  const readings = readingsOf(text.replace(moveNumber, "").replace(ornaments, ""), seat);
  if (readings.length === 0) return { problem: "Type a move such as e4, Nf3, exd5, O-O or e2e4." };
  for (const reading of readings) {
    const { to, promotion = "" } = reading;
    const meant = Object.keys(position).filter(
      (from) => seatOf(position[from]) === seat && fits(reading, position, from),
    );
    const allowed = meant.filter((from) => legal.some((move) => move.startsWith(from + to)));
    if (allowed.length > 1) {
      return { problem: `Say which piece: ${allowed.map((from) => from + to).join(" or ")}.` };
    }
    const origin = allowed[0] ?? meant.find((from) => reaches(position, from, to));
    if (origin) return { move: origin + to + promotion };
  }
  return { problem: whyNot(readings.at(-1) ?? readings[0], text) };
}

/**
 * What the text may mean, the likeliest first. Only "b" leaves a doubt: it is a file, or a bishop
 * typed without the Shift key.
 *
 * @param {string} text
 * @param {number} seat
 * @returns {Reading[]}
 */
function readingsOf(text, seat) {
  if (/^[o0]{2,3}$/i.test(text)) {
    const rank = seat === 0 ? "1" : "8";
    return [{ kind: "k", file: "e", rank, to: (text.length === 2 ? "g" : "c") + rank }];
  }
  const [bare, named] = forms.map((form) => /** @type {Reading} */ (form.exec(text.toLowerCase())?.groups));
  const surelyBishop = named && /^B.*[a-h]/.test(text);
  return (surelyBishop ? [named] : [bare, named]).filter(Boolean);
}

/** With no letter it is a pawn that moves, unless its whole square is given. @param {Reading} reading @param {Position} position @param {string} from */
function fits({ kind, file, rank, to }, position, from) {
  if ((file && from[0] !== file) || (rank && from[1] !== rank)) return false;
  if (kind) return kindOf(position[from]) === kind;
  return Boolean(file && rank) || (kindOf(position[from]) === "p" && from[0] === (file ?? to[0]));
}

/** @param {Reading} reading @param {string} text */
function whyNot({ kind, file, rank, to }, text) {
  if (/[o0]/i.test(text.replace(moveNumber, ""))) return "You cannot castle on that side now.";
  if (file && rank) return `You have no piece on ${file}${rank} that can go to ${to}.`;
  return kind === "k"
    ? `Your king cannot go to ${to}.`
    : `No ${kindNames[kind ?? "p"]} of yours can go to ${to}.`;
}
