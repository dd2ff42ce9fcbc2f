import { listOf, textsOf } from "../../static/texts.js";

/**
 * @typedef {{columns: number[][], line: {column: number, row: number}[]}} View
 * @typedef {import("../../static/board.js").BoardProps<View, number>} Props
 */

const t = textsOf("connect-four");

const colours = ["red", "yellow"];
const colourNames = [t("red"), t("yellow")];

/** @param {Props} props */
export default function Board({ html, state, move }) {
  const { columns, line } = state.view;
  return html`
    <div class="connect-four">
      <div class="rack" dir="ltr">
        ${columns.map(
          (discs, column) => html`
            <button type="button" disabled=${!state.you?.moves.includes(column)} onClick=${() => move(column)}
              aria-label=${columnName(column + 1, discs)}>
              ${discs.map(
                (seat, row) => html`
                  <span class="disc ${colours[seat]}" data-line=${line.some((c) => c.column === column && c.row === row)}></span>`,
              )}
            </button>`,
        )}
      </div>
      <p class="key">
        ${colours.map(
          (colour, seat) => html`
            <span><span class="disc ${colour}" role="img" aria-label=${colourNames[seat]}></span>${seat === state.seat ? t("You") : t("Player {n}", { n: seat + 1 })}</span>`,
        )}
      </p>
    </div>`;
}

/** @param {number} n @param {number[]} discs */
function columnName(n, discs) {
  if (discs.length === 0) return t("Column {n}: empty", { n });
  const names = discs.map((seat) => colourNames[seat]);
  return t("Column {n}: {discs}", { n, discs: listOf(names, "unit") });
}

export const howToPlay = () => [
  t("Take turns to press a column. Your disc drops to the lowest free place in it. Red goes first."),
  t("The first to have four discs in a line wins. A line may go in any of these ways."),
  [t("Across"), t("Up and down"), t("Slanting")],
  t("If the rack fills up and nobody has a line, it is a draw."),
];

/**
 * @param {View | undefined} before
 * @param {View} after
 * @param {string[]} names
 */
export function describe(before, after, names) {
  return after.columns
    .flatMap((discs, column) =>
      discs
        .slice(before?.columns[column]?.length)
        .map((seat) => t("{name} played column {n}.", { name: names[seat], n: column + 1 })),
    )
    .join(" ");
}
