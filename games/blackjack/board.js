/**
 * @typedef {{name: string, value: number}} Card
 * @typedef {{cards: (Card | null)[], total: number | null}} Hand
 * @typedef {{hands: Hand[], dealer: Hand}} View
 * @typedef {import("../../static/board.js").BoardProps<View, "hit" | "stay">} Props
 */

export const icon = "🃏";
export const drawsResult = true;
export const drawsAgain = true;

/** @type {Record<string, string>} U+FE0E asks for the plain glyph, not the emoji. */
const suits = { Diamonds: "♦\uFE0E", Spades: "♠\uFE0E", Clubs: "♣\uFE0E", Hearts: "♥\uFE0E" };
/** @type {Record<string, string>} */
const winners = { won: "User", lost: "AI", draw: "Draw" };
/** @type {Record<string, string>} */
const outcomes = { won: "Wins", lost: "Loses", draw: "Push" };

/** @param {Props} props */
export default function Board(props) {
  const { html, state } = props;
  const { dealer, hands } = state.view;
  const result = state.results?.[state.seat ?? (hands.length === 1 ? 0 : -1)];
  return html`
    <div class="blackjack" data-seats=${hands.length}>
      <div class="table" key=${state.match}>
        <div class="hand dealer" role="group" aria-label="Dealer">
          <div class="label">
            <span class="name">Dealer</span>
            ${dealer.total !== null && html`<p class="total ai-total">${dealer.total}</p>`}
          </div>
          ${cards(html, dealer)}
        </div>
        <div class="verdict">
          ${result && html`<div>${result !== "draw" && html`<span>Winner</span>`}<p class="winner">${winners[result]}</p></div>`}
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
    <div class="hand" role="group" aria-label=${own ? "Your hand" : `Hand ${seat + 1}`}
      data-own=${own} data-mover=${mover} data-bot=${state.seats[seat]?.bot === true}>
      ${cards(html, hand)}
      <div class="label">
        <bdi class="name">${state.names[seat]}</bdi>
        <p class=${own ? "total user-total" : "total"} key=${hand.total}>${hand.total}</p>
        <p class="outcome" key=${state.phase}>${outcome(hand, state.results?.[seat], mover)}</p>
      </div>
    </div>`;
}

/**
 * @param {Hand} hand
 * @param {string | undefined} result
 * @param {boolean} mover
 */
function outcome({ total }, result, mover) {
  if (total !== null && total > 21) return "Bust";
  if (result) return outcomes[result];
  return mover ? "To play" : "";
}

/**
 * @param {Props["html"]} html
 * @param {Hand} hand
 */
function cards(html, hand) {
  return html`<div class="cards">${hand.cards.map((one) => html`<span>${card(html, one)}</span>`)}</div>`;
}

/**
 * @param {Props["html"]} html
 * @param {Card | null} card
 */
function card(html, card) {
  if (!card)
    return html`<span class="playing-card back" key="back" role="img" aria-label="Hidden card"></span>`;
  const [rank = "", suit = ""] = card.name.split(" of ");
  const index = ["Ace", "Jack", "Queen", "King"].includes(rank) ? rank[0] : card.value;
  return html`
    <span class="playing-card" key=${card.name} role="img" aria-label=${card.name}
      data-suit=${suit} data-index=${`${index}\n${suits[suit]}`} data-pip=${suits[suit]}></span>`;
}

/** @param {Props} props */
function actions({ html, state, move, again }) {
  if (state.phase === "finished") {
    const waiting = state.you && state.seats[state.you.seat]?.ready;
    return (
      again &&
      html`<div class="actions"><button type="button" key="again" class="primary newGame" disabled=${waiting} onClick=${() => again()}>New Game</button></div>`
    );
  }
  return (
    state.you &&
    html`
      <div class="actions">
        <button type="button" key="hit" class="primary hitMe" disabled=${!state.you.moves.includes("hit")} onClick=${() => move("hit")}>Hit Me</button>
        <button type="button" key="stay" class="stay" disabled=${!state.you.moves.includes("stay")} onClick=${() => move("stay")}>Stay</button>
      </div>`
  );
}

/**
 * @param {View | undefined} before
 * @param {View} after
 * @param {string[]} names
 */
export function describe(before, after, names) {
  const players = after.hands.map((hand, seat) => news(names[seat] ?? "", before?.hands[seat], hand));
  return [...players, news("The dealer", before?.dealer, after.dealer)].filter(Boolean).join(" ");
}

/**
 * @param {string} name
 * @param {Hand | undefined} before
 * @param {Hand} after
 */
function news(name, before, after) {
  const fresh = after.cards.flatMap((card, i) =>
    card && card.name !== before?.cards[i]?.name ? card.name : [],
  );
  if (fresh.length === 0) return "";
  return `${name} gets ${fresh.join(" and ")}${after.total === null ? "" : `, making ${after.total}`}.`;
}
