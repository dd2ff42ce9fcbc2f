// The pieces' letters in the reader's language. The server and the PGN have only the English letters.
import { t } from "./texts.js";

const english = [..."KQRBN"];
const translated = t("[letters] K Q R B N").split(" ");
const usable = new Set(translated).size === english.length && /^\p{L}+$/u.test(translated.join(""));

/** By the English letter. @type {Record<string, string>} */
const letters = Object.fromEntries(english.map((letter, i) => [letter, usable ? translated[i] : letter]));

/** The kind that each typed letter means, in lower case. No other language's letters count: a Spanish R is a king. @type {Record<string, string>} */
export const kindsByLetter = {
  p: "p",
  ...Object.fromEntries(english.map((letter) => [letters[letter].toLowerCase(), letter.toLowerCase()])),
};

/** "Nf3" as the reader writes it, such as "Sf3". @param {string} san */
export const written = (san) => san.replace(/[KQRBN]/g, (letter) => letters[letter]);
