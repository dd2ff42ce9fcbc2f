// The felt: the seats in a ring, and the board and the pot between them.

import { faces } from "./cards.js";
import { amount, t } from "./texts.js";
import { isSettled, potName, prizes } from "./words.js";

/** @import {Props, View} from "./board.js" */

/** Where the seats are, for each number of them. Play goes clockwise from the viewer. @type {Record<number, string>} */
const rings = {
  2: "s n",
  3: "s nw ne",
  4: "s w n e",
  5: "s w nw ne e",
  6: "s w nw n ne e",
  7: "s sw w nw ne e se",
  8: "s sw w nw n ne e se",
};

/** @type {Record<string, string>} */
const deeds = {
  fold: t("Folded"),
  check: t("Checked"),
  call: t("Called"),
  bet: t("[past] Bet"),
  raise: t("Raised"),
  muck: t("Mucked"),
};

/** @param {Props} props */
export function Table(props) {
  const { html, state } = props;
  const { view } = state;
  const ring = rings[view.stacks.length].split(" ");
  const first = state.you?.seat ?? 0;
  const winning = winningCards(view);
  const seats = ring.map((spot, n) => {
    const seat = (first + n) % ring.length;
    return view.buy_ins[seat] > 0 ? player(props, seat, spot, winning) : emptySeat(props, seat, spot);
  });
  const toCome = Array.from({ length: 5 - view.board.length }, () => html`<span class="card slot"></span>`);
  return html`
    <div class="felt" dir="ltr">
      ${middle(props)}
      <div class="community" role="group" aria-label=${t("Cards on the table")}>
        ${faces(html, view.board, winning)}${toCome}
      </div>
      ${seats}
    </div>`;
}

/** The cards of the hands that took the main pot, if it was shown down. @param {View} view */
function winningCards(view) {
  const [main] = isSettled(view) ? prizes(view) : [];
  if (!main?.hand) return undefined;
  return main.winners.flatMap(({ seat }) => view.best[seat]?.cards ?? []);
}

/** @param {Props} props */
function middle({ html, state: { view } }) {
  const { pots, blind, number } = view;
  const total = [...pots.map(({ chips }) => chips), ...view.bets].reduce((sum, chips) => sum + chips);
  const parts = pots.map(
    ({ chips }, n) => html`<span><span class="sr-only">${potName(pots, n)} </span>${amount(chips)}</span>`,
  );
  return html`
    <div class="middle">
      <p>${t("Hand {n}", { n: number })}</p>
      <p class="pot">${t("Pot {chips}", { chips: amount(total) })}</p>
      ${
        pots.length > 1
          ? html`<p class="parts">${parts}</p>`
          : html`<p>${t("Blinds {small}/{big}", { small: amount(Math.floor(blind / 2)), big: amount(blind) })}</p>`
      }
    </div>`;
}

/**
 * @param {Props} props
 * @param {number} seat
 * @param {string} spot
 * @param {string[] | undefined} winning
 */
function player({ html, state }, seat, spot, winning) {
  const { view, names, turn } = state;
  const own = seat === state.seat;
  const known = own ? view.hand : view.shown[seat];
  const back = html`<span class="card back"></span>`;
  const gain = isSettled(view) ? view.stacks[seat] - view.brought[seat] : 0;
  const unseen = (/** @type {unknown} */ words) => html`<span class="sr-only">${words}</span>`;
  return html`
    <div class="seat" key=${seat} role="group" aria-label=${names[seat]} data-spot=${spot} data-own=${own}
      data-mover=${turn.includes(seat)} data-live=${view.live[seat]} data-gains=${gain > 0}>
      <div class="who">
        <bdi class="seat-name">${own ? t("You") : names[seat]}</bdi>
        ${view.buy_ins[seat] > 1 && badge(html, "again", `×${view.buy_ins[seat]}`, t("Bought in {n} times", { n: view.buy_ins[seat] }))}
        ${seat === view.button && badge(html, "dealer", "D", t("Has the button"))}
      </div>
      <div class="held" ...${own && { role: "group", "aria-label": t("Your hand") }}>
        ${known ? faces(html, known, winning) : view.live[seat] && [back, back]}
      </div>
      <p class="stack">${t("{chips}<unseen> chips</unseen>", { chips: amount(view.stacks[seat]), unseen })}</p>
      <p class="deed">
        <span>${status(state, seat)}</span>
        ${view.bets[seat] > 0 && html`<b class="bet">${t("<unseen>In front: </unseen>{chips}", { chips: amount(view.bets[seat]), unseen })}</b>`}
        ${gain !== 0 && html`<b class="gain">${gain > 0 ? "+" : "−"}${amount(Math.abs(gain))}</b>`}
      </p>
    </div>`;
}

/** @param {Props["html"]} html @param {string} kind @param {string} sign @param {string} meaning */
const badge = (html, kind, sign, meaning) =>
  html`<span class=${kind} role="img" aria-label=${meaning} title=${meaning}>${sign}</span>`;

/** @param {Props["state"]} state @param {number} seat */
function status({ view, phase }, seat) {
  const did = view.did[seat];
  if (did === "fold" || did === "muck") return deeds[did];
  if (phase !== "playing") return "";
  return view.stacks[seat] === 0 ? t("All in") : deeds[did];
}

/** @param {Props} props @param {number} seat @param {string} spot */
function emptySeat({ html, state: { seats, you, room } }, seat, spot) {
  const sitter = room === "" ? null : seats[seat];
  if (!sitter) return html`<p class="seat empty" key=${seat} data-spot=${spot}>${t("Free seat")}</p>`;
  return html`
    <div class="seat empty" key=${seat} data-spot=${spot}>
      <bdi class="seat-name">${seat === you?.seat ? t("You") : sitter.name}</bdi>
      <p>${sitter.paused || !sitter.online ? t("Sitting out") : t("Next hand")}</p>
    </div>`;
}
