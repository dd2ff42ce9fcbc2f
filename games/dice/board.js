import { t } from "./texts.js";

/**
 * @typedef {{rolls: number[][], scores: number[]}} View
 * @typedef {import("../../static/board.js").BoardProps<View, "roll">} Props
 */

export { howToPlay } from "./how-to-play.js";

export const numbersPlayers = true;

const rollsEach = 5;
const faces = [1, 2, 3, 4, 5, 6];

/** @param {Props} props */
export default function Board(props) {
  return props.html`
    <div class="dice" key=${props.state.match}>
      ${props.state.view.rolls.map((_, seat) => side(props, seat))}
    </div>`;
}

/**
 * @param {Props} props
 * @param {number} seat
 */
function side({ html, state, move }, seat) {
  const rolls = state.view.rolls[seat] ?? [];
  const score = state.view.scores[seat] ?? 0;
  const mover = state.turn.includes(seat);
  return html`
    <div class="side" data-mover=${mover} data-bot=${state.seats[seat]?.bot === true}>
      <b>${seat === state.seat ? t("You") : t("Player {n}", { n: seat + 1 })}</b>
      <div class="throw" key=${rolls.length} data-rolled=${rolls.length > 0}>
        ${die(html, rolls)}
        <p class="score" data-was=${score - (rolls.at(-1) ?? 0)}>
          <span class="sr-only">${t("Score:")} </span><b>${score}</b>
        </p>
        <p class="rolls" aria-hidden="true">
          ${Array.from({ length: rollsEach }, (_, i) => html`<span><i data-pips=${rolls[i]} data-new=${i === rolls.length - 1}></i></span>`)}
        </p>
      </div>
      <p class="used">${t("Rolls: {n} of {all}", { n: rolls.length, all: rollsEach })}</p>
      <button type="button" class="primary" disabled=${state.seat !== seat || !state.you?.moves.length} onClick=${() => move("roll")}>
        <span>${t("Player {n}:", { n: seat + 1 })}</span> <span>${t("Roll Dice")}</span>
      </button>
    </div>`;
}

/**
 * A cube, which the style sheet turns from the roll before to the last.
 * @param {Props["html"]} html
 * @param {number[]} rolls
 */
function die(html, rolls) {
  const last = rolls.at(-1);
  return html`
    <div class="die" role="img" aria-label=${last ? t("Die showing {n}", { n: last }) : t("Die, not rolled yet")}>
      <div class="cube" data-from=${rolls.at(-2)} data-to=${last}>
        ${faces.map((pips) => html`<i data-pips=${pips}></i>`)}
      </div>
    </div>`;
}

/**
 * @param {View | undefined} before
 * @param {View} after
 * @param {string[]} names
 */
export function describe(before, after, names) {
  return after.rolls
    .flatMap((rolls, seat) =>
      rolls.length > (before?.rolls[seat]?.length ?? rolls.length)
        ? t("{name} rolled {n}, making {total}.", {
            name: names[seat],
            n: rolls.at(-1),
            total: after.scores[seat],
          })
        : [],
    )
    .join(" ");
}
