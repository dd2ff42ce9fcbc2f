// The felt: four seats, the trick between them, and the trick before in a corner.

import { face, taker } from "./cards.js";
import { t } from "./texts.js";
import { whoTook } from "./words.js";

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
          <span class="card back" role="img" aria-label=${t("{name} has passed", { name: names[seat] })}></span>
        </li>`,
  );
  return html`
    <div class="felt" dir="ltr">
      ${names.map((_, seat) => seatPlate(props, seat, side(seat)))}
      <ol class="trick" aria-label=${passing ? t("Passes") : t("Trick")} data-arrow=${passing ? arrows[view.pass ?? ""] : ""}>
        ${passing ? passed : played}
      </ol>
      ${view.last.length > 0 && lastTrick(props)}
      <p class="progress">
        <span>${view.to === 1 ? t("One hand") : t("Ends at {to} points", { to: view.to })}</span>
        ${heartsBroken(view) && state.phase === "playing" && html`<span>${t("Hearts are broken")}</span>`}
      </p>
      <p class="motto">${t("Points are bad!")}</p>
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
  const unseen = (/** @type {unknown} */ words) => html`<span class="sr-only">${words}</span>`;
  return html`
    <div class="seat" data-side=${side} data-mover=${turn.includes(seat)} role="group" aria-label=${names[seat]}>
      <bdi class="seat-name">${seat === own ? t("You") : names[seat]}</bdi>
      <p>
        <span>${t("{n, plural, one {# point} other {# points}}", { n: view.points[seat] })}</span>
        ${taken > 0 && html`<span class="taken" key=${taken}>${t("+{n}<unseen> in this hand</unseen>", { n: taken, unseen })}</span>`}
        ${seats[seat]?.away && html`<span class="away">${t("away")}</span>`}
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
    <div class="last" role="group" aria-label=${t("Last trick")}>
      <div>${cards}</div>
      <p aria-hidden="true">${t("Last trick")}</p>
      <p class="sr-only">${whoTook(view.last, names)}</p>
    </div>`;
}
