// The felt: four seats, the trick between them, and the trick before in a corner.
import { face, taker } from "./cards.js";
import { inPoints, whoTook } from "./words.js";

/** @import {Props} from "./board.js" */

/** Play goes clockwise from the viewer. */
const sides = ["bottom", "left", "top", "right"];
/** @type {Record<string, string>} */
const arrows = { left: "←", across: "↑", right: "→" };

/** @param {Props & {unread: boolean}} props */
export function Table(props) {
  const { html, state } = props;
  const { view, names } = state;
  const finished = showsFinishedTrick(props);
  const trick = finished ? view.last : view.trick;
  const passing = view.pass && !finished;
  const side = (/** @type {number} */ seat) => sides[(seat + 4 - (state.seat ?? 0)) % 4];
  const winner = finished ? taker(trick) : undefined;

  const played = trick.map(
    ({ seat, card }) => html`
      <li key=${card} data-side=${side(seat)} data-takes=${seat === winner}>
        <span class="sr-only">${names[seat]}</span><span role="img" ...${face(card)}></span>
      </li>`,
  );
  const passed = view.has_passed.map(
    (has, seat) =>
      has &&
      html`
        <li key=${seat} data-side=${side(seat)}>
          <span class="card back" role="img" aria-label="${names[seat]} has passed"></span>
        </li>`,
  );
  return html`
    <div class="felt">
      ${names.map((_, seat) => seatPlate(props, seat, side(seat)))}
      <ol class="trick" aria-label=${passing ? "Passes" : "Trick"} data-arrow=${passing ? arrows[view.pass ?? ""] : ""}>
        ${passing ? passed : played}
      </ol>
      ${view.last.length > 0 && lastTrick(props)}
      <p class="progress">
        <span>${view.to === 1 ? "One hand" : `Ends at ${view.to} points`}</span>
        ${heartsBroken(view) && state.phase === "playing" && html`<span>Hearts are broken</span>`}
      </p>
      <p class="motto">Points are bad!</p>
    </div>`;
}

/** @param {Props["state"]["view"]} view */
const heartsBroken = ({ gone, trick }) =>
  [...gone, ...trick.map(({ card }) => card)].some((card) => card[1] === "H");

/**
 * Whether the finished trick is still in the middle. It stays until the next move, and for long enough
 * to be read, but never hides a trick that the viewer has to play to.
 *
 * @param {Props & {unread: boolean}} props
 */
function showsFinishedTrick({ state: { view, turn, seat }, unread }) {
  if (view.trick.length > 0) return unread && !turn.includes(seat ?? -1);
  return view.last.length > 0 && (unread || view.gone.length > 0 || !view.has_passed.includes(true));
}

/**
 * @param {Props} props
 * @param {number} seat
 * @param {string} side
 */
function seatPlate({ html, state: { view, names, seats, turn, seat: own } }, seat, side) {
  const taken = view.taken[seat];
  return html`
    <div class="seat" data-side=${side} data-mover=${turn.includes(seat)} role="group" aria-label=${names[seat]}>
      <b>${seat === own ? "You" : `Player ${seat + 1}`}</b>
      <p>
        <span>${inPoints(view.points[seat])}</span>
        ${taken > 0 && html`<span class="taken" key=${taken}>+${taken}<span class="sr-only"> in this hand</span></span>`}
        ${seats[seat]?.away && html`<span class="away">away</span>`}
      </p>
    </div>`;
}

/** @param {Props} props */
function lastTrick({ html, state: { view, names } }) {
  const cards = view.last.map(
    ({ seat, card }) =>
      html`<span role="img" data-takes=${seat === taker(view.last)} ...${face(card)}></span>`,
  );
  return html`
    <div class="last" role="group" aria-label="Last trick">
      <div>${cards}</div>
      <p aria-hidden="true">Last trick</p>
      <p class="sr-only">${whoTook(view.last, names)}</p>
    </div>`;
}
