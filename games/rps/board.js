/**
 * @typedef {keyof typeof hands} Pick
 * @typedef {{picks: Pick[], winner: number | null, why: string}} Round
 * @typedef {{picked: boolean[], pick: Pick | null, scores: number[], rounds: Round[]}} View
 * @typedef {import("../../static/board.js").BoardProps<View, Pick>} Props
 */

export const icon = "✌️";

const hands = {
  rock: { name: "Rock", emoji: "✊" },
  paper: { name: "Paper", emoji: "✋" },
  scissors: { name: "Scissors", emoji: "✌️" },
  lizard: { name: "Lizard", emoji: "🦎" },
  spock: { name: "Spock", emoji: "🖖" },
};

/** @param {Props} props */
export default function Board(props) {
  const { html, state } = props;
  const { pick, rounds, scores } = state.view;
  // A round stays on show until the viewer picks again, however fast the opponent is.
  const round = pick ? undefined : rounds.at(-1);
  const series = state.options.best_of !== 1;
  return html`
    <div class="rps" key=${state.match}>
      <div class="duel">
        ${series && html`<p class="series">Best of ${state.options.best_of}: <b>${scores.join(" – ")}</b></p>`}
        ${side(props, 0, round)}
        <span class="versus" aria-hidden="true">vs</span>
        ${side(props, 1, round)}
        <p class="why" key=${rounds.length}>${round && (round.why || "A tie")}</p>
      </div>
      ${state.seat !== undefined && choices(props)}
      ${series && rounds.length > 0 && history(props)}
    </div>`;
}

/**
 * @param {Props} props
 * @param {number} seat
 * @param {Round | undefined} round
 */
function side({ html, state }, seat, round) {
  const { pick, picked, rounds } = state.view;
  const shown = round?.picks[seat] ?? (seat === state.seat ? pick : null);
  const covered = picked[seat] ? "✓" : "?";
  let status = "";
  if (picked[seat]) status = "has picked";
  else if (state.turn.includes(seat)) status = "is choosing…";
  return html`
    <div class="side">
      <div class="hand" key=${`${rounds.length} ${shown}`} data-revealed=${!!round} data-winner=${round?.winner === seat}>
        <span class="sign" aria-hidden="true">${shown ? hands[shown].emoji : covered}</span>
        <span class="pick">${shown && hands[shown].name}</span>
      </div>
      <p class="who"><bdi>${state.names[seat]}</bdi> <span>${status}</span></p>
    </div>`;
}

/** @param {Props} props */
function choices({ html, state, move }) {
  const all = /** @type {Pick[]} */ (Object.keys(hands));
  return html`
    <div class="choices" role="group" aria-label="Your pick">
      ${(state.options.variant === "spock" ? all : all.slice(0, 3)).map(
        (pick) => html`
          <button type="button" data-chosen=${pick === state.view.pick} disabled=${!state.you?.moves.includes(pick)}
            onClick=${() => move(pick)}>
            <span aria-hidden="true">${hands[pick].emoji}</span>${hands[pick].name}
          </button>`,
      )}
    </div>`;
}

/** @param {Props} props */
function history({ html, state }) {
  return html`
    <ol class="history" aria-label="Rounds">
      ${state.view.rounds.map(
        (round) => html`
          <li>
            <span role="img" aria-label=${tell(round, state.names)}>
              ${round.picks.map((pick) => hands[pick].emoji).join(round.winner === null ? " = " : ` ${"><"[round.winner]} `)}
            </span>
          </li>`,
      )}
    </ol>`;
}

/**
 * @param {Round} round
 * @param {string[]} names
 */
function tell({ picks, winner }, names) {
  if (winner === null) return `Both chose ${picks[0]}.`;
  return `${names[winner]} takes the round, with ${picks[winner]} against ${picks[1 - winner]}.`;
}

/**
 * @param {View | undefined} before
 * @param {View} after
 * @param {string[]} names
 */
export function describe(before, after, names) {
  if (!before) return "";
  const round = after.rounds[before.rounds.length];
  if (round) return tell(round, names);
  const seat = after.picked.findIndex((picked, seat) => picked && !before.picked[seat]);
  return seat < 0 ? "" : `${names[seat]} made a choice.`;
}
