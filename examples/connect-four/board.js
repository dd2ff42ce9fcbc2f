/**
 * @typedef {{columns: number[][], line: {column: number, row: number}[]}} View
 * @typedef {import("../../static/board.js").BoardProps<View, number>} Props
 */

const colours = ["red", "yellow"];

/** @param {Props} props */
export default function Board({ html, state, move }) {
  const { columns, line } = state.view;
  return html`
    <div class="connect-four">
      <div class="rack">
        ${columns.map(
          (discs, column) => html`
            <button type="button" disabled=${!state.you?.moves.includes(column)} onClick=${() => move(column)}
              aria-label=${`Column ${column + 1}: ${discs.map((seat) => colours[seat]).join(", ") || "empty"}`}>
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
            <span><span class="disc ${colour}" role="img" aria-label=${colour}></span>${seat === state.seat ? "You" : `Player ${seat + 1}`}</span>`,
        )}
      </p>
    </div>`;
}

export const howToPlay = () => [
  "Take turns to press a column. Your disc drops to the lowest free place in it. Red goes first.",
  "The first to have four discs in a line wins. A line may go in any of these ways.",
  ["Across", "Up and down", "Slanting"],
  "If the rack fills up and nobody has a line, it is a draw.",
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
        .map((seat) => `${names[seat]} played column ${column + 1}.`),
    )
    .join(" ");
}
