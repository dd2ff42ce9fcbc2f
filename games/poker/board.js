import { Bets } from "./bets.js";
import { Showdown } from "./showdown.js";
import { Table } from "./table.js";
import { t } from "./texts.js";
import { handName, tell } from "./words.js";

/**
 * @typedef {{kind: string, cards: string[]}} Combination
 * @typedef {{chips: number, seats: number[], winners: {seat: number, chips: number}[]}} Pot
 * @typedef {{seat: number, did: string, chips: number, all_in: boolean, n: number}} Deed
 * @typedef {{
 *   number: number, blind: number, button: number,
 *   hand: string[], board: string[], pot: number, pots: Pot[], last: Deed | null,
 *   call: number, raise: {least: number, most: number} | null,
 *   stacks: number[], bets: number[], brought: number[], buy_ins: number[], returned: number[],
 *   live: boolean[], did: string[], shown: (string[] | null)[], best: (Combination | null)[],
 * }} View
 * @typedef {"fold" | "check" | "call" | {raise: number}} Move
 * @typedef {import("../../static/board.js").BoardProps<View, Move>} Props
 */

export { howToPlay } from "./how-to-play.js";
export { describe, sayReason } from "./words.js";

export const drawsResult = true;
export const drawsSeats = true;
export const drawsWait = true;

/** @param {Props} props */
export default function Board(props) {
  const { html, state } = props;
  return html`
    <section class="poker" aria-label=${t("Poker")} data-seated=${state.seat !== undefined}>
      <${Table} ...${props} />
      <div class="desk">${state.phase === "playing" ? underway(props) : html`<${Showdown} ...${props} />`}</div>
    </section>`;
}

/** @param {Props} props */
function underway(props) {
  const { html, state } = props;
  const { view, names, turn, seat = -1 } = state;
  const mayBet = view.live[seat] && view.stacks[seat] > 0 && turn.length > 0;
  const own = view.live[seat] && view.best[seat];
  return html`
    <div class="news">
      ${own && html`<b>${handName(own)}</b>`}
      ${view.last && html`<span>${tell(view.last, html`<bdi>${names[view.last.seat]}</bdi>`)}</span>`}
    </div>
    ${mayBet && html`<${Bets} ...${props} />`}`;
}
