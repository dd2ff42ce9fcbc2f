// Who won which pot, and with what.

import { faces } from "./cards.js";
import { amount, t } from "./texts.js";
import { handName, isSettled, potName, winningHand, wins } from "./words.js";

/** @import {Props} from "./board.js" */

/** @param {Props} props */
export function Showdown({ html, state: { view, names, seat = -1 } }) {
  if (!isSettled(view))
    return html`<p class="news">${t("The hand was not finished, so everyone has their chips back.")}</p>`;

  const pots = view.pots.map((pot, n) => {
    const hand = winningHand(view, pot);
    const winners = pot.winners.map(
      (winner) => html`${wins(winner, html`<bdi>${names[winner.seat]}</bdi>`)} `,
    );
    return html`
      <li>
        <div>
          <p>${view.pots.length > 1 && `${potName(view.pots, n)}: `}<b>${winners}</b></p>
          <p>${hand ? handName(hand) : t("Everyone else folded.")}</p>
        </div>
        ${hand && html`<div class="five" dir="ltr">${faces(html, hand.cards)}</div>`}
      </li>`;
  });
  const own =
    view.live[seat] && view.board.length > 0 && view.stacks[seat] < view.brought[seat] && view.best[seat];
  return html`
    <div class="showdown" role="group" aria-label=${t("Who won")} tabindex="0">
      <ul>${pots}</ul>
      ${own && html`<p>${t("Your hand: {hand}", { hand: handName(own) })}</p>`}
      ${view.returned[seat] > 0 && html`<p>${t("Nobody called your last {chips}, so you keep them.", { chips: amount(view.returned[seat]) })}</p>`}
      ${view.stacks[seat] === 0 && html`<p>${t("You are out of chips. You get new ones for the next hand.")}</p>`}
    </div>`;
}
