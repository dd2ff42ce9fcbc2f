/**
 * @typedef {{goal: number, scores: number[], pot: number, die: number}} View
 * @typedef {"roll" | "hold"} Move
 */

/** @param {import("../../static/board.js").BoardProps<View, Move>} props */
export default function Board({ html, state, move }) {
  const { goal, scores, pot, die } = state.view;
  /** @param {Move} m */
  const may = (m) => state.you?.moves.includes(m);
  return html`
    <div class="board-of-my-game">
      ${scores.map(
        (score, seat) => html`
          <label>
            ${seat === state.seat ? "You" : `Player ${seat + 1}`}
            <progress max=${goal} value=${score}></progress>
            ${score} of ${goal}
          </label>`,
      )}
      <p class="face" role="img" aria-label=${die ? `Rolled ${die}` : "No roll"}>${die || "–"}</p>
      <p>Pot: ${pot}</p>
      ${
        state.you &&
        html`
          <div class="choices">
            <button type="button" class="primary" data-repeats disabled=${!may("roll")} onClick=${() => move("roll")}>Roll</button>
            <button type="button" disabled=${!may("hold")} onClick=${() => move("hold")}>Hold</button>
          </div>`
      }
    </div>`;
}

/** The room shows these under "How to play". A text is a paragraph, and an array is a list. */
export const howToPlay = () => [
  "Be the first to score 30 points.",
  "On your turn, roll the die as often as you dare. Each roll goes into the pot.",
  [
    "Hold, and the pot is added to your score. Your turn is over.",
    "Roll a 1, and you lose the pot. Your turn is over.",
  ],
];

/**
 * Tells what has happened, for screen readers and the replay.
 *
 * @param {View | undefined} before
 * @param {View} after
 * @param {string[]} names
 */
export function describe(before, after, names) {
  if (after.die) return `A ${after.die}. The pot is ${after.pot}.`;
  const seat = after.scores.findIndex((score, i) => score > (before?.scores[i] ?? score));
  return seat < 0 ? "" : `${names[seat]} holds, and has ${after.scores[seat]}.`;
}
