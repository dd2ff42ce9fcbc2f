/**
 * @typedef {{guesses: number, board: (keyof typeof emoji)[]}} View
 * @typedef {import("../../static/board.js").BoardProps<View, number>} Props
 */

export { howToPlay } from "./how-to-play.js";

export const numbersPlayers = true;
export const drawsAgain = true;

const emoji = { "?": "?", tree: "🌳", treasure: "💎", bomb: "💣" };

/** @param {Props} props */
export default function Board({ html, state, move, again }) {
  const end = ending(state);
  const over = state.phase === "finished";
  const mayRestart = over || state.seats.length === 1;
  const waiting = state.you && state.seats[state.you.seat]?.ready;
  return html`
    <div class="treasure">
      <div class="bar">
        <p class="counter">Guesses left: <b key=${state.view.guesses}>${state.view.guesses}</b></p>
        ${again && mayRestart && html`<button type="button" class=${over ? "primary" : ""} disabled=${waiting} onClick=${() => again()}>Play Again</button>`}
      </div>
      <div class="island" role="group" aria-label="Squares to dig">
        ${state.view.board.map(
          (find, square) => html`
            <button type="button" data-find=${find} data-last=${find === end?.find} aria-description=${coordinates(square)}
              disabled=${!state.you?.moves.includes(square)} onClick=${() => move(square)}>
              <span key=${find}>${emoji[find]}</span>
            </button>`,
        )}
      </div>
      ${end && html`<p class="ending">${end.who && html`<bdi>${end.who}</bdi> `}${end.words}</p>`}
    </div>`;
}

/** @param {number} square */
function coordinates(square) {
  return `row ${Math.floor(square / 3) + 1}, column ${(square % 3) + 1}`;
}

/**
 * A finished view shows both the treasure and the bomb, so the last digger's result tells which was dug.
 * @param {Props["state"]} state
 */
function ending({ reason, results, view, names, seat }) {
  if (reason !== "played") return undefined;
  if (view.guesses === 0) return { words: "No guesses are left." };
  const digger = trees(view) % names.length;
  const who = digger === seat ? "You" : names[digger];
  return results?.[digger] === "won"
    ? { who, find: "treasure", words: "found the treasure!" }
    : { who, find: "bomb", words: "hit the bomb!" };
}

/** @param {View} view */
function trees(view) {
  return view.board.filter((find) => find === "tree").length;
}

/**
 * @param {View | undefined} before
 * @param {View} after
 * @param {string[]} names
 * @param {number} _rules
 * @param {import("../../static/board.js").Step<number>} [step]
 */
export function describe(before, after, names, _rules, step) {
  const fresh = [...after.board.keys()].filter(
    (square) => after.board[square] !== "?" && before?.board[square] === "?",
  );
  const dug = step?.move ?? fresh.find((square) => after.board[square] === "tree");
  const digger = names[step?.seat ?? (trees(after) - 1) % names.length];
  const thing = (/** @type {number} */ square) =>
    after.board[square] === "tree" ? "a tree" : `the ${after.board[square]}`;
  const shown = fresh
    .filter((square) => square !== dug)
    .map((square) => `The ${after.board[square]} is at ${coordinates(square)}.`);
  return (
    dug === undefined ? shown : [`${digger} dug ${coordinates(dug)} and found ${thing(dug)}.`, ...shown]
  ).join(" ");
}
