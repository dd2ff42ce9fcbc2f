import { t } from "./texts.js";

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
  const end = ending(html, state);
  const over = state.phase === "finished";
  const mayRestart = over || state.seats.length === 1;
  const waiting = state.you && state.seats[state.you.seat]?.ready;
  const guesses = html`<b key=${state.view.guesses}>${state.view.guesses}</b>`;
  return html`
    <div class="treasure">
      <div class="bar">
        <p class="counter">${t("Guesses left: {n}", { n: guesses })}</p>
        ${again && mayRestart && html`<button type="button" class=${over ? "primary" : ""} disabled=${waiting} onClick=${() => again()}>${t("Play Again")}</button>`}
      </div>
      <div class="island" role="group" dir="ltr" aria-label=${t("Squares to dig")}>
        ${state.view.board.map(
          (find, square) => html`
            <button type="button" data-find=${find} data-last=${find === end?.find} aria-description=${t("row {row}, column {column}", coordinates(square))}
              disabled=${!state.you?.moves.includes(square)} onClick=${() => move(square)}>
              <span key=${find}>${emoji[find]}</span>
            </button>`,
        )}
      </div>
      ${end && html`<p class="ending">${end.words}</p>`}
    </div>`;
}

/** @param {number} square */
function coordinates(square) {
  return { row: Math.floor(square / 3) + 1, column: (square % 3) + 1 };
}

/**
 * A finished view shows both the treasure and the bomb, so the last digger's result tells which was dug.
 * @param {Props["html"]} html
 * @param {Props["state"]} state
 */
function ending(html, { reason, results, view, names, seat }) {
  if (reason !== "played") return undefined;
  if (view.guesses === 0) return { words: t("No guesses are left.") };
  const digger = trees(view) % names.length;
  const own = digger === seat;
  const name = html`<bdi>${names[digger]}</bdi>`;
  return results?.[digger] === "won"
    ? {
        find: "treasure",
        words: own ? t("You found the treasure!") : t("{name} found the treasure!", { name }),
      }
    : { find: "bomb", words: own ? t("You hit the bomb!") : t("{name} hit the bomb!", { name }) };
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
  const at = (/** @type {number} */ square) => ({
    name: digger,
    find: after.board[square],
    ...coordinates(square),
  });
  const shown = fresh
    .filter((square) => square !== dug)
    .map((square) =>
      t(
        "The {find, select, treasure {treasure} bomb {bomb} other {tree}} is at row {row}, column {column}.",
        at(square),
      ),
    );
  if (dug === undefined) return shown.join(" ");
  const dig = t(
    "{name} dug row {row}, column {column} and found {find, select, treasure {the treasure} bomb {the bomb} other {a tree}}.",
    at(dug),
  );
  return [dig, ...shown].join(" ");
}
