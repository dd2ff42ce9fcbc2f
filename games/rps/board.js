import { listOf } from "../../static/texts.js";
import { t } from "./texts.js";

/**
 * @typedef {keyof typeof hands} Pick
 * @typedef {{picks: Pick[], winner: number | null, why: string}} Round
 * @typedef {{picked: boolean[], pick: Pick | null, scores: number[], rounds: Round[]}} View
 * @typedef {import("../../static/board.js").BoardProps<View, Pick>} Props
 */

export { howToPlay } from "./how-to-play.js";

export const numbersPlayers = true;

const hands = {
  rock: { name: t("Rock"), word: t("[word] rock"), emoji: "✊" },
  paper: { name: t("Paper"), word: t("[word] paper"), emoji: "✋" },
  scissors: { name: t("Scissors"), word: t("[word] scissors"), emoji: "✌️" },
  lizard: { name: t("Lizard"), word: t("[word] lizard"), emoji: "🦎" },
  spock: { name: t("Spock"), word: t("[word] spock"), emoji: "🖖" },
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
  const round = rounds.length + (decider ? 0 : 1);
  const score = html`<b>${scores.join(" – ")}</b>`;
  return html`
    <div class="rps" data-series=${series} key=${state.match}>
      <div class="duel">
        ${
          series &&
          html`
            <p class="series">
              ${t("Round {round} · Best of {rounds}: {score}", { round, rounds: state.options.best_of, score })}
            </p>`
        }
        ${side(props, 0, decider)}
        <span class="versus" aria-hidden="true">${t("vs")}</span>
        ${side(props, 1, decider)}
        ${series ? lastRound(props) : html`<p class="why">${decider && why(decider)}</p>`}
      </div>
      ${state.seat !== undefined && choices(props)}
      ${series && history(props)}
    </div>`;
}

/** @param {Round} round */
const why = (round) => (round.why ? t(round.why) : t("A tie"));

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
  if (picked[seat]) status = t("has picked");
  else if (own && state.sending) status = t("is sending…");
  else if (state.turn.includes(seat)) status = t("is choosing…");
  return html`
    <div class="side">
      <div class="hand" data-revealed=${!!decider} data-winner=${decider?.winner === seat}>
        <span class="sign" aria-hidden="true">${shown ? hands[shown].emoji : covered}</span>
        <span class="pick">${shown && hands[shown].name}</span>
      </div>
      <p class="who"><b>${own ? t("Player {n} (you)", { n: seat + 1 }) : t("Player {n}", { n: seat + 1 })}</b> <span>${status}</span></p>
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
  const values = { n: rounds.length, lead: (/** @type {unknown} */ words) => html`<span>${words}</span>` };
  const name = round.winner !== null && html`<bdi class="seat-name">${state.names[round.winner]}</bdi>`;
  const taker = name
    ? t("<lead>Round {n} went to </lead>{name}", { ...values, name })
    : t("<lead>Round {n} went to </lead>nobody", values);
  return html`
    <div class="last-round" key=${rounds.length}>
      ${left}
      <div>
        <p class="taker">${taker}</p>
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
    const names = listOf(beaten.map(({ name }) => name));
    return html`
      <button type="button" data-chosen=${pick === chosen} disabled=${!state.you?.moves.includes(pick)}
        aria-description=${t("Beats {names}", { names })} onClick=${() => move(pick)}>
        <span aria-hidden="true">${hands[pick].emoji}</span>${hands[pick].name}
        <small aria-hidden="true">${t("beats {signs}", { signs: beaten.map(({ emoji }) => emoji).join("") })}</small>
      </button>`;
  });
  return html`<div class="choices" role="group" aria-label=${t("Your pick")}>${buttons}</div>`;
}

/** @param {Props} props */
function history({ html, state }) {
  return html`
    <ol class="history" aria-label=${t("Rounds")}>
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
  if (winner === null) return t("Both chose {pick}.", { pick: hands[picks[0]].word });
  return t("{name} takes the round, with {pick} against {other}.", {
    name: names[winner],
    pick: hands[picks[winner]].word,
    other: hands[picks[1 - winner]].word,
  });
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
  const choice = step && t("{name} chose {pick}.", { name: names[step.seat], pick: hands[step.move].name });
  if (choice || round) return [choice, round && tell(round, names)].filter(Boolean).join(" ");
  const seat = after.picked.findIndex((picked, seat) => picked && !before.picked[seat]);
  return seat < 0 ? "" : t("{name} made a choice.", { name: names[seat] });
}
