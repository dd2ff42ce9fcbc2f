// Reading a move as people type it: Nf3, nf3, exd5, e8=Q, 0-0, e2e4, Ng1-f3, "12... Qxh2+".

import { listOf } from "../../static/texts.js";
import { kindsByLetter, written } from "./letters.js";
import { kindOf, reaches, seatOf } from "./position.js";
import { t } from "./texts.js";

/** @import {Position} from "./position.js" */
/** @typedef {{kind?: string, file?: string, rank?: string, to: string, promotion?: string}} Reading */

const moveNumber = /^\s*\d+\s*[.…]+/;
const ornaments = /e\.?\s*p\.?|[\s\p{Pd}x×:=/()+#!?.,]/giu;
const letterOf = (/** @type {string} */ kinds) =>
  Object.keys(kindsByLetter)
    .filter((letter) => kinds.includes(kindsByLetter[letter]))
    .join("|");
const path = `(?<file>[a-h])?(?<rank>[1-8])?(?<to>[a-h][1-8])(?<promotion>${letterOf("qrbn")})?`;
const forms = [new RegExp(`^${path}$`), new RegExp(`^(?<kind>${letterOf("kqrbnp")})${path}$`)];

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
  if (readings.length === 0) {
    return { problem: t("Type a move such as e4, {move}, exd5, O-O or e2e4.", { move: written("Nf3") }) };
  }
  for (const reading of readings) {
    const { to, promotion = "" } = reading;
    const meant = Object.keys(position).filter(
      (from) => seatOf(position[from]) === seat && fits(reading, position, from),
    );
    const allowed = meant.filter((from) => legal.some((move) => move.startsWith(from + to)));
    if (allowed.length > 1) {
      const moves = listOf(
        allowed.map((from) => from + to),
        "disjunction",
      );
      return { problem: t("Say which piece: {moves}.", { moves }) };
    }
    const origin = allowed[0] ?? meant.find((from) => reaches(position, from, to));
    if (origin) return { move: origin + to + promotion };
  }
  return { problem: whyNot(readings.find(isPlausible) ?? readings[0], text) };
}

/**
 * What the text may mean, the likeliest first. A letter such as "b" leaves a doubt: it is a file, or a piece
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
  const [bare, named] = forms.map((form) => form.exec(text.toLowerCase())?.groups);
  const surelyPiece = named && /^[A-H].*[a-h]/.test(text);
  return (surelyPiece ? [named] : [bare, named]).flatMap((parts) =>
    parts
      ? { ...parts, to: parts.to, kind: kindsByLetter[parts.kind], promotion: kindsByLetter[parts.promotion] }
      : [],
  );
}

/** False for a pawn's move across several files. @param {Reading} reading */
const isPlausible = ({ kind, file, rank, to }) =>
  Boolean(kind || rank) || Math.abs((file ?? to).charCodeAt(0) - to.charCodeAt(0)) <= 1;

/** With no letter it is a pawn that moves, unless its whole square is given. @param {Reading} reading @param {Position} position @param {string} from */
function fits({ kind, file, rank, to }, position, from) {
  if ((file && from[0] !== file) || (rank && from[1] !== rank)) return false;
  if (kind) return kindOf(position[from]) === kind;
  return Boolean(file && rank) || (kindOf(position[from]) === "p" && from[0] === (file ?? to[0]));
}

/** @param {Reading} reading @param {string} text */
function whyNot({ kind, file, rank, to }, text) {
  if (/[o0]/i.test(text.replace(moveNumber, ""))) return t("You cannot castle on that side now.");
  if (file && rank) return t("You have no piece on {from} that can go to {to}.", { from: file + rank, to });
  return {
    k: t("Your king cannot go to {to}.", { to }),
    q: t("No queen of yours can go to {to}.", { to }),
    r: t("No rook of yours can go to {to}.", { to }),
    b: t("No bishop of yours can go to {to}.", { to }),
    n: t("No knight of yours can go to {to}.", { to }),
    p: t("No pawn of yours can go to {to}.", { to }),
  }[kind ?? "p"];
}
