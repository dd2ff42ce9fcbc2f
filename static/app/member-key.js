// A member's key, as it is on their card.

export const keyLength = 12;

/** Cyrillic letters that a keyboard may give, and the Latin ones that they look like. */
const [lookalikes, meant] = ["АВСЕНКМРТХУ", "ABCEHKMPTXY"];

/** The letters and digits of a key that was typed, or pasted with its link. @param {string} text */
export function plainKey(text) {
  const typed = text.normalize("NFKC").replace(/.*#auth=|[^\p{L}\p{N}#]/gu, "");
  return [...typed.toUpperCase()].map((letter) => meant[lookalikes.indexOf(letter)] ?? letter).join("");
}

/** The server says this only of a key that it does not know. @param {{text?: string}} refusal */
export const isTooManyKeys = ({ text }) => Boolean(text?.startsWith("too many wrong keys"));

/** @param {string} text */
export const looksLikeKey = (text) => plainKey(text).length === keyLength;
