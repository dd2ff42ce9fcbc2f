// A made-up language, and what a page shows and says in any language.
import { IntlMessageFormat } from "../static/lib/messageformat.js";
import { catalogOf, folders } from "./node/texts.js";

/** Every text in one language, as pairs of English and its translation. */
const textsIn = (language) => folders.flatMap((folder) => Object.entries(catalogOf(folder, language)));

const withoutMeaning = (text) => text.replace(/^\[\w+\] /, "");

/** Where a message's own words are, as opposed to the names of its values and tags: [start, end] for each run. */
function wordRuns(message) {
  const runs = (parts) =>
    parts.flatMap(({ type, location, options = {}, children = [] }) =>
      type === 0
        ? [[location.start.offset, location.end.offset]]
        : runs([...children, ...Object.values(options).flatMap((option) => option.value)]),
    );
  return runs(new IntlMessageFormat(message, "en", undefined, { captureLocation: true }).getAst());
}

/** The message in Hebrew letters, with a third more of them. */
function madeUp(message) {
  const runs = wordRuns(message);
  let owed = 0;
  return message.replaceAll(/[a-z ]/gi, (letter, at) => {
    if (!runs.some(([start, end]) => start <= at && at < end)) return letter;
    owed++;
    if (letter === " ") return letter;
    const extra = Math.floor(owed / 3);
    owed %= 3;
    return String.fromCodePoint(0x5d0 + Number.parseInt(letter, 36) - 10).repeat(1 + extra);
  });
}

/** A catalogue that is a third longer than English, runs right to left, and has no Latin letter. */
export const madeUpCatalog = () =>
  Object.fromEntries(textsIn("de").map(([text]) => [text, madeUp(withoutMeaning(text))]));

/** The Latin words of a text, in small letters. A lone letter is a card, a square or a piece. */
export const wordsOf = (text) => text.toLowerCase().match(/\p{Script=Latin}{2,}/gu) ?? [];

const ownWordsOf = (message) => wordRuns(message).flatMap((run) => wordsOf(message.slice(...run)));

/** The words of the English texts that no text of this language has. */
export function englishOnly(language) {
  const texts = textsIn(language);
  const shared = new Set(texts.flatMap(([, translation]) => ownWordsOf(translation)));
  return new Set(texts.flatMap(([text]) => ownWordsOf(text)).filter((word) => !shared.has(word)));
}

/** For `page.evaluate`. It gives all that can be seen or heard, but for names, codes and addresses. */
export function textsOnPage() {
  const spoken =
    "aria-label aria-description aria-valuetext aria-roledescription title placeholder alt label";
  const texts = [document.title];
  for (const element of document.querySelectorAll("#app *")) {
    texts.push(...spoken.split(" ").map((name) => element.getAttribute(name)));
    if (!element.translate || element.closest("code, .invite-code, .invite-link, [lang]:not(html)")) continue;
    for (const node of element.childNodes) if (node.nodeType === Node.TEXT_NODE) texts.push(node.data);
    for (const part of ["::before", "::after"])
      texts.push(getComputedStyle(element, part).content.match(/"(.*)"/)?.[1]);
  }
  const code = location.pathname.split("/").at(-1);
  // Such as the words of Clues, which a sentence may quote.
  const kept = [...document.querySelectorAll("bdi[translate=no]")].map(({ textContent }) => textContent);
  const isName = (word) => ["Parlor", "PGN", code, ...kept].includes(word) || word.includes(location.host);
  return [...new Set(texts)]
    .filter(Boolean)
    .map((text) => text.replaceAll(/[\p{L}\d:/.#-]*[\p{L}\d]/gu, (word) => (isName(word) ? "" : word)));
}

/** For `page.evaluate`. It gives a line for sideways scrolling, and for each text that is cut off, broken or out of its button. */
export function layoutFaults() {
  const faults = [];
  if (document.querySelector(".valance").offsetHeight > 60) faults.push("the header takes two lines");
  const root = document.documentElement;
  if (root.scrollWidth > root.clientWidth) faults.push("the page scrolls sideways");

  /** Whether a line reaches out of a box that bounds it, before one that can be scrolled to show it. */
  const isCut = (line, element) => {
    let [across, down] = [true, true];
    for (let box = element; box && (across || down); box = box.parentElement) {
      const { overflowX, overflowY, position } = getComputedStyle(box);
      const { left, right, top, bottom } = box.getBoundingClientRect();
      const bounds = (overflow) => /hidden|clip/.test(overflow) || box.matches("button, .button");
      // A line's box is taller than its letters.
      const slack = line.height / 4;
      const boundsAcross = bounds(overflowX) || box.matches("html, .board-frame, .stage-scroller, dialog");
      if (across && boundsAcross && (line.left < left - 1 || line.right > right + 1)) return true;
      if (down && bounds(overflowY) && (line.top < top - slack || line.bottom > bottom + slack)) return true;
      across &&= !/auto|scroll/.test(overflowX);
      down &&= !/auto|scroll/.test(overflowY);
      if (position === "fixed") break;
    }
    return false;
  };

  const walker = document.createTreeWalker(document.getElementById("app"), NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const { data, parentElement } = walker.currentNode;
    if (!/\p{L}/u.test(data) || parentElement.closest("bdi") || !parentElement.checkVisibility()) continue;
    let onlySpoken = false;
    for (let box = parentElement; box; box = box.parentElement)
      onlySpoken ||= getComputedStyle(box).clipPath === "inset(50%)";
    if (onlySpoken) continue;
    const place = `.${parentElement.closest("[class]")?.className}`;
    const range = new Range();
    range.selectNode(walker.currentNode);
    const lines = [...range.getClientRects()];
    if (lines.some((line) => isCut(line, parentElement))) faults.push(`cut off in ${place}: ${data}`);
    if (new Set(lines.map(({ top }) => top)).size > data.match(/[^\s-]+/g).length)
      faults.push(`broken in mid-word in ${place}: ${data}`);
  }
  return faults;
}
