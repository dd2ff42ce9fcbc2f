import { listOf } from "../../static/texts.js";
import { t } from "./texts.js";

/**
 * @typedef {{name: string, value: number}} Card
 * @typedef {{cards: (Card | null)[], total: number | null}} Hand
 * @typedef {{hands: Hand[], dealer: Hand}} View
 * @typedef {import("../../static/board.js").BoardProps<View, "hit" | "stay">} Props
 */

export { howToPlay } from "./how-to-play.js";

export const numbersPlayers = true;
export const drawsResult = true;
export const drawsAgain = true;

/** @type {Record<string, string>} U+FE0E asks for the plain glyph, not the emoji. */
const suits = { Diamonds: "♦\uFE0E", Spades: "♠\uFE0E", Clubs: "♣\uFE0E", Hearts: "♥\uFE0E" };
/** @type {Record<string, string>} */
const winners = { won: t("User"), lost: t("AI"), draw: t("Draw") };
/** @type {Record<string, string>} */
const outcomes = { won: t("Wins"), lost: t("Loses"), draw: t("Push") };
/** @type {Record<string, string>} */
const forfeits = { resigned: t("Resigned"), timeout: t("Ran out of time"), removed: t("Removed") };
/** @type {Record<string, string>} */
const losses = {
  resigned: t("Lost by resignation"),
  timeout: t("Lost on time"),
  removed: t("Lost after being removed"),
};
/** @type {Record<string, string>} By the option variant. */
const dealerRules = {
  simple: t("The dealer draws until it is ahead of you."),
  casino: t("The dealer draws until it has 17 or more."),
};
/** @type {Record<string, string>} */
const indexes = { Jack: t("[jack] J"), Queen: t("[queen] Q"), King: t("[king] K"), Ace: t("[ace] A") };
const limit = 21;

/** @param {Props} props */
export default function Board(props) {
  const { html, state } = props;
  const { dealer, hands } = state.view;
  const seat = state.seat ?? (hands.length === 1 ? 0 : -1);
  const result = state.untouched ? undefined : state.results[seat];
  return html`
    <div class="blackjack" data-seats=${hands.length}>
      <div class="table" key=${state.match}>
        <div class="hand dealer" role="group" aria-label=${t("Dealer")}>
          <div class="label">
            <b class="name">${t("Dealer")}</b>
            ${dealer.total !== null && html`<p class="total ai-total">${dealer.total}</p>`}
          </div>
          ${cards(html, dealer)}
        </div>
        <div class="verdict">
          ${dealer.total === null && html`<p class="rule">${dealerRules[String(state.options.variant)]}</p>`}
          ${result && html`<div>${result !== "draw" && html`<span>${t("Winner")}</span>`}<p class="winner">${winners[result]}</p></div>`}
          ${dealer.total !== null && html`<p class="because">${result ? because(state, seat) : dealersNews(dealer)}</p>`}
        </div>
        <div class="players">${hands.map((hand, seat) => player(props, hand, seat))}</div>
      </div>
      ${actions(props)}
    </div>`;
}

/**
 * @param {Props} props
 * @param {Hand} hand
 * @param {number} seat
 */
function player({ html, state }, hand, seat) {
  const own = seat === state.seat;
  const mover = state.turn.includes(seat);
  return html`
    <div class="hand" role="group" aria-label=${own ? t("Your hand") : t("Hand {n}", { n: seat + 1 })}
      data-own=${own} data-mover=${mover} data-bot=${state.seats[seat]?.bot === true}>
      ${cards(html, hand)}
      <div class="label">
        <b class="name">${own ? t("You") : t("Player {n}", { n: seat + 1 })}</b>
        <p class=${own ? "total user-total" : "total"} key=${hand.total}>${hand.total}</p>
        <p class="outcome" key=${state.phase}>${outcome(state, seat)}</p>
      </div>
    </div>`;
}

/** 21 in two cards, which beats any other 21. @param {Hand} hand */
const natural = ({ cards, total }) => total === limit && cards.length === 2;

/** @param {Hand} hand */
const bust = ({ total }) => (total ?? 0) > limit;

/**
 * What has become of a hand, in the few words that fit under it.
 *
 * @param {Props["state"]} state
 * @param {number} seat
 */
function outcome({ view, out, results, turn, untouched }, seat) {
  if (untouched) return "";
  const hand = view.hands[seat];
  const result = results[seat];
  if (out[seat]) return forfeits[out[seat]];
  if (bust(hand)) return t("Bust");
  if (result === "lost" && natural(view.dealer)) return t("Loses to a natural");
  if (result === "won" && natural(hand)) return t("Wins with a natural");
  if (result) return outcomes[result];
  return turn.includes(seat) ? t("To play") : "";
}

/**
 * Why a seat has its result.
 *
 * @param {Props["state"]} state
 * @param {number} seat
 */
function because({ view: { hands, dealer }, out }, seat) {
  const hand = hands[seat];
  if (out[seat]) return losses[out[seat]];
  if (bust(hand)) return t("{total} is over 21", { total: hand.total });
  if (bust(dealer)) return dealersNews(dealer);
  if (hand.total === dealer.total && natural(hand) !== natural(dealer)) {
    return t("21 in two cards beats any other 21");
  }
  return t("{total} against the dealer's {dealer}", { total: hand.total, dealer: dealer.total });
}

/** @param {Hand} dealer */
function dealersNews(dealer) {
  if (natural(dealer)) return t("The dealer has a natural: 21 in two cards");
  return bust(dealer) ? t("The dealer went over 21") : t("The dealer has {total}", { total: dealer.total });
}

/**
 * @param {Props["html"]} html
 * @param {Hand} hand
 */
function cards(html, hand) {
  return html`<div class="cards" dir="ltr">${hand.cards.map((one) => html`<span>${card(html, one)}</span>`)}</div>`;
}

/**
 * @param {Props["html"]} html
 * @param {Card | null} card
 */
function card(html, card) {
  if (!card)
    return html`<span class="playing-card back" key="back" role="img" aria-label=${t("Hidden card")}></span>`;
  const [rank = "", suit = ""] = card.name.split(" of ");
  const index = indexes[rank] ?? card.value;
  return html`
    <span class="playing-card" key=${card.name} role="img" aria-label=${cardName(card)}
      data-suit=${suit} data-index=${`${index}\n${suits[suit]}`} data-pip=${suits[suit]}></span>`;
}

/** The view names a card in English, as "Ace of Spades". @param {Card} card */
function cardName({ name }) {
  const [rank, suit] = name.split(" of ").map((word) => t(word));
  return t("{rank} of {suit}", { rank, suit });
}

/** @param {Props} props */
function actions({ html, state, move, again }) {
  if (state.phase === "finished") {
    const waiting = state.you && state.seats[state.you.seat]?.ready;
    return (
      again &&
      html`<div class="actions"><button type="button" key="again" class="primary newGame" disabled=${waiting} onClick=${() => again()}>${t("New Game")}</button></div>`
    );
  }
  return (
    state.you &&
    html`
      <div class="actions">
        <button type="button" key="hit" class="primary hitMe" disabled=${!state.you.moves.includes("hit")} onClick=${() => move("hit")}>${t("Hit Me")}</button>
        <button type="button" key="stay" class="stay" disabled=${!state.you.moves.includes("stay")} onClick=${() => move("stay")}>${t("Stay")}</button>
      </div>`
  );
}

/**
 * @param {View | undefined} before
 * @param {View} after
 * @param {string[]} names
 * @param {number} _rules
 * @param {import("../../static/board.js").Step<"hit" | "stay">} [step]
 */
export function describe(before, after, names, _rules, step) {
  const stay =
    step?.move === "stay" &&
    t("{name} stays on {total}.", { name: names[step.seat], total: after.hands[step.seat].total });
  const players = after.hands.map((hand, seat) => news(names[seat] ?? "", before?.hands[seat], hand));
  return [stay, ...players, news(t("The dealer"), before?.dealer, after.dealer)].filter(Boolean).join(" ");
}

/**
 * @param {string} name
 * @param {Hand | undefined} before
 * @param {Hand} after
 */
function news(name, before, after) {
  const fresh = after.cards.flatMap((card, i) =>
    card && card.name !== before?.cards[i]?.name ? cardName(card) : [],
  );
  if (fresh.length === 0) return "";
  const values = { name, cards: listOf(fresh), total: after.total };
  return after.total === null
    ? t("{name} gets {cards}.", values)
    : t("{name} gets {cards}, making {total}.", values);
}
