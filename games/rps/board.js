/**
 * @typedef {keyof typeof hands} Pick
 * @typedef {{picks: Pick[], winner: number | null, why: string}} Round
 * @typedef {{picked: boolean[], pick: Pick | null, scores: number[], rounds: Round[]}} View
 * @typedef {import("../../static/board.js").BoardProps<View, Pick>} Props
 */

export { howToPlay } from "./how-to-play.js";

export const numbersPlayers = true;

const hands = {
  rock: { name: "Rock", emoji: "✊" },
  paper: { name: "Paper", emoji: "✋" },
  scissors: { name: "Scissors", emoji: "✌️" },
  lizard: { name: "Lizard", emoji: "🦎" },
  spock: { name: "Spock", emoji: "🖖" },
};

/** @type {Record<Pick, Pick[]>} */
const beats = {
  rock: ["scissors", "lizard"],
  paper: ["rock", "spock"],
  scissors: ["paper", "lizard"],
  lizard: ["paper", "spock"],
  spock: ["rock", "scissors"],
};

/** As many as fit on one line. */
const roundsShown = 5;

/** @param {Props} props */
export default function Board(props) {
  const { html, state } = props;
  const { rounds, scores } = state.view;
  // The hands show the round in play, and an earlier one only if it ended the match.
  const decider = state.reason === "played" ? rounds.at(-1) : undefined;
  const series = state.options.best_of !== 1;
  return html`
    <div class="rps" data-series=${series} key=${state.match}>
      <div class="duel">
        ${
          series &&
          html`
            <p class="series">
              Round ${rounds.length + (decider ? 0 : 1)} · Best of ${state.options.best_of}: <b>${scores.join(" – ")}</b>
            </p>`
        }
        ${side(props, 0, decider)}
        <span class="versus" aria-hidden="true">vs</span>
        ${side(props, 1, decider)}
        ${series ? lastRound(props) : html`<p class="why">${decider && why(decider)}</p>`}
      </div>
      ${state.seat !== undefined && choices(props)}
      ${series && history(props)}
    </div>`;
}

/** @param {Round} round */
const why = (round) => round.why || "A tie";

/**
 * @param {Props} props
 * @param {number} seat
 * @param {Round | undefined} decider
 */
function side({ html, state }, seat, decider) {
  const { pick, picked } = state.view;
  const own = seat === state.seat;
  const shown = decider?.picks[seat] ?? (own ? (pick ?? state.sending) : undefined);
  const covered = picked[seat] ? "✓" : "?";
  let status = "";
  if (picked[seat]) status = "has picked";
  else if (own && state.sending) status = "is sending…";
  else if (state.turn.includes(seat)) status = "is choosing…";
  return html`
    <div class="side">
      <div class="hand" data-revealed=${!!decider} data-winner=${decider?.winner === seat}>
        <span class="sign" aria-hidden="true">${shown ? hands[shown].emoji : covered}</span>
        <span class="pick">${shown && hands[shown].name}</span>
      </div>
      <p class="who"><b>${own ? `Player ${seat + 1} (you)` : `Player ${seat + 1}`}</b> <span>${status}</span></p>
    </div>`;
}

/** The latest round to be decided, set apart from the hands and named by its number. @param {Props} props */
function lastRound({ html, state }) {
  const { rounds } = state.view;
  const round = rounds.at(-1);
  if (!round) return html`<div class="last-round"></div>`;
  const [left, right] = round.picks.map(
    (pick) =>
      html`<span class="thrown" role="img" aria-label=${hands[pick].name}>${hands[pick].emoji}</span>`,
  );
  const taker =
    round.winner === null ? "nobody" : html`<bdi class="seat-name">${state.names[round.winner]}</bdi>`;
  return html`
    <div class="last-round" key=${rounds.length}>
      ${left}
      <div>
        <p class="taker"><span>Round ${rounds.length} went to </span>${taker}</p>
        <p>${why(round)}</p>
      </div>
      ${right}
    </div>`;
}

/** @param {Props} props */
function choices({ html, state, move }) {
  const all = /** @type {Pick[]} */ (Object.keys(hands));
  const inPlay = state.options.variant === "spock" ? all : all.slice(0, 3);
  const chosen = state.view.pick ?? state.sending;
  const buttons = inPlay.map((pick) => {
    const beaten = beats[pick].filter((other) => inPlay.includes(other)).map((other) => hands[other]);
    const [first, second] = beaten.map(({ name }) => name);
    return html`
      <button type="button" data-chosen=${pick === chosen} disabled=${!state.you?.moves.includes(pick)}
        aria-description=${second ? `Beats ${first} and ${second}` : `Beats ${first}`} onClick=${() => move(pick)}>
        <span aria-hidden="true">${hands[pick].emoji}</span>${hands[pick].name}
        <small aria-hidden="true">beats ${beaten.map(({ emoji }) => emoji).join("")}</small>
      </button>`;
  });
  return html`<div class="choices" role="group" aria-label="Your pick">${buttons}</div>`;
}

/** @param {Props} props */
function history({ html, state }) {
  return html`
    <ol class="history" aria-label="Rounds">
      ${state.view.rounds.slice(-roundsShown).map(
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
 * @param {number} _rules
 * @param {import("../../static/board.js").Step<Pick>} [step]
 */
export function describe(before, after, names, _rules, step) {
  if (!before) return "";
  const round = after.rounds[before.rounds.length];
  const choice = step && `${names[step.seat]} chose ${hands[step.move].name}.`;
  if (choice || round) return [choice, round && tell(round, names)].filter(Boolean).join(" ");
  const seat = after.picked.findIndex((picked, seat) => picked && !before.picked[seat]);
  return seat < 0 ? "" : `${names[seat]} made a choice.`;
}
