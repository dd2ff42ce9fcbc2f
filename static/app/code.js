// Finding a room's code in whatever was typed or pasted.

const codeLength = 6;
const wellFormed = /^[2-9AC-HJKMNPQRTV-Y]{6}$/;

/** No code has any of the first characters, some of them Cyrillic. Each is mistaken for its partner in the second. */
const [lookalikes, meant] = ["BSUZАСЕНКМРТХУ", "85V2ACEHKMPTXY"];

/**
 * The likeliest code in a text, such as a link or a whole message. If there is none, its letters and digits.
 *
 * @param {string} text
 */
export function roomCode(text) {
  const plain = text.normalize("NFKC").replace(/\p{Cf}/gu, "");
  const linked = [...plain.matchAll(/(?:\/|%2F)[rt](?:\/|%2F)([a-z\d-]+)/gi)].at(-1)?.[1];
  const words = (linked ?? plain).match(/[\p{L}\p{N}]+/gu) ?? [];
  const [best] = runsOf(words)
    .map((run) => ({ code: corrected(run.join("")), rank: likelihood(run) }))
    .filter(({ code, rank }) => wellFormed.test(code) && (rank > 0 || words.length === 1))
    .sort((a, b) => b.rank - a.rank);
  return best?.code ?? words.join("").toUpperCase();
}

/** @param {string} code */
export const hasCodeLength = (code) => code.length === codeLength;

/** Every run of words that is as long as a code, the last first. @param {string[]} words */
const runsOf = (words) =>
  words
    .flatMap((_, start) =>
      Array.from({ length: codeLength }, (_, more) => words.slice(start, start + more + 1)),
    )
    .filter((run) => hasCodeLength(run.join("")))
    .reverse();

/** @param {string} typed */
export const corrected = (typed) =>
  [...typed.toUpperCase()].map((letter) => meant[lookalikes.indexOf(letter)] ?? letter).join("");

/** Ordinary words can spell a code too, as "my game" does, but seldom with a digit or in capitals. @param {string[]} run */
function likelihood(run) {
  const typed = run.join("");
  const exact = wellFormed.test(typed.toUpperCase());
  const inCapitals = typed === typed.toUpperCase() && typed !== typed.toLowerCase();
  const marks = [/\d/.test(typed), inCapitals].filter(Boolean).length;
  if (!exact && marks === 0) return 0;
  return 3 * marks + 2 * Number(exact) + Number(run.length === 1);
}
