// What happens in a match, in words. Each thing is in exactly one live region, so it is heard once.
import { html } from "../app/html.js";
import { useRef } from "../lib/hooks.js";
import { rankWords } from "../parts/scores.js";
import { isDraw, isolated, isVoid, listOf, nameList, verdict, whoForfeited } from "../parts/words.js";
import { t } from "../texts.js";

/** @import {BoardModule, BoardState} from "../board.js" */
/** @import {Game} from "../api-types.js" */
/** @typedef {{state: BoardState<any, any>, board?: Partial<BoardModule<any, any>>}} Props */

const linesKept = 4;

/** Tells a screen reader each move. @param {Props & {game?: Game}} props */
export function Commentary({ state, board, game }) {
  const { match, view, rules, seq, auto } = state;
  const told = useRef({
    match,
    view: undefined,
    lines: /** @type {{seq: number, words: string}[]} */ ([]),
  }).current;
  if (told.match !== match) Object.assign(told, { match, view: undefined, lines: [] });
  if (board?.describe && view !== undefined && JSON.stringify(view) !== JSON.stringify(told.view)) {
    const words = board.describe(told.view, view, moverNames(state, game), rules, undefined, auto);
    if (words) told.lines = [...told.lines, { seq, words }].slice(-linesKept);
    told.view = view;
  }
  return html`
    <div class="sr-only commentary" aria-live="polite">
      ${told.lines.map(({ seq, words }) => html`<p key=${seq}>${words}</p>`)}
    </div>`;
}

/** Who makes each seat's moves. @param {Props["state"]} state @param {Game | undefined} game */
const moverNames = ({ names, seats, out }, game) =>
  names.map((name, seat) =>
    game?.stand_in && (seats[seat]?.away || out[seat])
      ? t("Computer (for {name})", { name: isolated(name) })
      : isolated(name),
  );

/** Names those for whom the clock has just moved. @param {Props} props */
export function DefaultNews({ state: { auto, names } }) {
  const who = auto?.map((seat) => names[seat]);
  return (
    who &&
    html`<p class="offer-news">${t("{names} {n, plural, other {ran}} out of time, so the clock moved.", { names: listOf(who), n: who.length })}</p>`
  );
}

/** Who has dropped out, as soon as they have, and then the result. @param {Props & {game?: Game}} props */
export function Outcome({ state, board, game }) {
  const finished = state.phase === "finished";
  const dropouts = whoForfeited(state.names, state).map((words) => html`<p>${words}</p>`);
  const inFull = finished && (!board?.drawsResult || isVoid(state));
  return html`
    <div class="match-outcome" aria-live="polite">
      ${board && finished && (inFull ? result(state, game) : resultBesideBoard(state))}
      ${board && !(inFull && verdictTellsAll(state)) && dropouts}
    </div>`;
}

/** It is a draw, or the losers are just those who forfeited, and all in one way. @param {Props["state"]} state */
const verdictTellsAll = ({ results, out, reason }) =>
  isDraw({ results }) || results.every((result, seat) => out[seat] === (result === "lost" ? reason : null));

/** @param {Props["state"]} state @param {Game | undefined} game */
function result(state, game) {
  const { played, results, reason, seat } = state;
  const summary = verdict(played, state, game);
  const hasNoResult = seat === undefined || state.untouched || (isVoid(state) && results[seat] === "draw");
  if (hasNoResult) return html`<p><strong>${summary}</strong></p>`;
  const yours = html`<p><strong>${ownResult(state, seat)}</strong></p>`;
  return played.length === 1 && reason === "played" ? yours : html`${yours} <p>${summary}</p>`;
}

/** @param {Props["state"]} state @param {number} seat */
function ownResult(state, seat) {
  const [rank, n] = [rankWords(state, seat), state.points?.[seat]];
  const scored = n !== undefined;
  if (state.results[seat] === "won")
    return scored ? t("You won with {n, plural, one {# point} other {# points}}", { n }) : t("You won");
  if (state.results[seat] === "draw")
    return scored ? t("You draw with {n, plural, one {# point} other {# points}}", { n }) : t("You draw");
  if (rank)
    return scored
      ? t("You came {rank} with {n, plural, one {# point} other {# points}}", { rank, n })
      : t("You came {rank}", { rank });
  return scored ? t("You lost with {n, plural, one {# point} other {# points}}", { n }) : t("You lost");
}

/** The board shows the result, but is no live region. @param {Props["state"]} state */
function resultBesideBoard({ played, results }) {
  const winners = played.filter((_, seat) => results[seat] === "won");
  const without = results.includes("draw") ? t("The match ends level.") : t("No player wins the match.");
  return html`<p class="sr-only">${winners.length > 0 ? t("The match goes to {names}.", { names: nameList(winners) }) : without}</p>`;
}
