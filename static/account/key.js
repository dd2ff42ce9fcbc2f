// A recovery key is a token with four check characters after it, so that a mistake in it is never another player.
import { sha256 } from "../lib/sha256.js";

const alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567";
const checkLength = 4;
const [shortest, longest] = [26 + checkLength, 64 + checkLength];

/** No key has any of the first characters, some of them Cyrillic. Each is mistaken for its partner in the second. */
const [lookalikes, meant] = ["018АВСЕНКМОРТХУ", "OIBABCEHKMOPTXY"];

/** @param {string} token */
const checkOf = (token) =>
  sha256
    .array(`recovery key ${token}`)
    .slice(0, checkLength)
    .map((/** @type {number} */ byte) => alphabet[byte % alphabet.length])
    .join("");

/** In fives, which are easier to read and to type. @param {string} characters */
export const grouped = (characters) => characters.replace(/.{5}(?=.)/g, "$&-");

/** @param {string} token */
export const keyOf = (token) => grouped(token + checkOf(token));

/** As the server makes it. @param {string} token */
export const playerOf = (token) => `p${sha256(token).slice(0, 20)}`;

/**
 * The token of the key in a text, such as a whole note, in whatever case and spacing.
 *
 * @param {string} text
 */
export function tokenIn(text) {
  const letters = [...text.normalize("NFKC").toUpperCase()];
  const corrected = letters.map((letter) => meant[lookalikes.indexOf(letter)] ?? letter).join("");
  const words = corrected.match(/[A-Z2-7]+/g) ?? [];
  for (const start of words.keys()) {
    let run = "";
    for (const word of words.slice(start)) {
      run += word;
      if (run.length > longest) break;
      const token = run.slice(0, -checkLength);
      if (run.length >= shortest && run.endsWith(checkOf(token))) return token;
    }
  }
  return undefined;
}
