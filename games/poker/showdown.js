// Who won which pot, and with what.

import { faces } from "./cards.js";
import { amount, t } from "./texts.js";
import { handName, isSettled, prizes, wins } from "./words.js";

/** @import {Props} from "./board.js" */

/** @param {Props} props */
export function Showdown({ html, state: { view, names, arranged, seat = -1 } }) {
  if (!isSettled(view))
    return html`<p class="news">${t("The hand was not finished, so everyone has their chips back.")}</p>`;

  const lines = prizes(view).map(({ title, winners, hand }) => {
    const shares = winners.map(
      (winner) => html` <b>${wins(winner, html`<bdi>${names[winner.seat]}</bdi>`)}</b>`,
    );
    return html`
      <li>
        <div>
          <p>${title}${shares}</p>
          <p>${hand ? handName(hand) : t("Everyone else folded.")}</p>
        </div>
        ${hand && html`<div class="five" dir="ltr">${faces(html, hand.cards)}</div>`}
      </li>`;
  });
  const beaten = view.live[seat] && view.stacks[seat] < view.brought[seat] && view.best[seat];
  return html`
    <div class="showdown" role="group" aria-label=${t("Who won")} tabindex="0">
      <ul>${lines}</ul>
      ${beaten && html`<p>${t("Your hand: {hand}", { hand: handName(beaten) })}</p>`}
      ${view.returned[seat] > 0 && html`<p>${t("Nobody called your last {chips}, so you keep them.", { chips: amount(view.returned[seat]) })}</p>`}
      ${view.stacks[seat] === 0 && !arranged && html`<p>${t("You are out of chips. You get new ones for the next hand.")}</p>`}
    </div>`;
}
