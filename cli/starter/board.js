import { textsOf } from "../../static/texts.js";

/**
 * @typedef {{goal: number, scores: number[], pot: number, die: number}} View
 * @typedef {"roll" | "hold"} Move
 */

// Gives a text in the reader's language, from the folder lang. A text that is not there stays as it is.
const t = textsOf("my-game");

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
            ${seat === state.seat ? t("You") : t("Player {n}", { n: seat + 1 })}
            <progress max=${goal} value=${score}></progress>
            ${t("{score} of {goal}", { score, goal })}
          </label>`,
      )}
      <p class="face" role="img" aria-label=${die ? t("Rolled {die}", { die }) : t("No roll")}>${die || "–"}</p>
      <p>${t("Pot: {pot}", { pot })}</p>
      ${
        state.you &&
        html`
          <div class="choices">
            <button type="button" class="primary" data-repeats disabled=${!may("roll")} onClick=${() => move("roll")}>${t("Roll")}</button>
            <button type="button" disabled=${!may("hold")} onClick=${() => move("hold")}>${t("Hold")}</button>
          </div>`
      }
    </div>`;
}

/** The room shows these under "How to play". A text is a paragraph, and an array is a list. */
export const howToPlay = () => [
  t("Be the first to score 30 points."),
  t("On your turn, roll the die as often as you dare. Each roll goes into the pot."),
  [
    t("Hold, and the pot is added to your score. Your turn is over."),
    t("Roll a 1, and you lose the pot. Your turn is over."),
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
  if (after.die) return t("A {die}. The pot is {pot}.", after);
  const seat = after.scores.findIndex((score, i) => score > (before?.scores[i] ?? score));
  return seat < 0
    ? ""
    : t("{name} holds, and has {score}.", { name: names[seat], score: after.scores[seat] });
}
