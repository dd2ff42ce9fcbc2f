import { outcome } from "./captions.js";
import { ClueForm } from "./clue-form.js";
import { Table } from "./table.js";
import { givesClues, ownerOf, owners, teamName, teamOf, wordsLeft } from "./teams.js";
import { t } from "./texts.js";
import { widthInEm } from "./width.js";

export { describe, sayReason } from "./captions.js";
export { howToPlay } from "./how-to-play.js";
export { seatLabel } from "./teams.js";

/**
 * @typedef {"0" | "1" | "none" | "trap"} Owner
 * @typedef {{clue?: string, count?: number, guess?: number, pass?: boolean}} Move
 * @typedef {{word: string, count: number}} Clue
 * @typedef {object} View
 * @property {string[]} words
 * @property {boolean[]} shown
 * @property {(Owner | null)[]} key
 * @property {number} team
 * @property {number[]} [teams]
 * @property {Clue | null} clue
 * @property {number} guesses_left
 * @property {(Clue & {team: number})[]} given
 * @property {{seat: number, move: Move} | null} last
 * @typedef {import("../../static/board.js").BoardProps<View, Move>} Props
 */

/** @param {Props} props */
export default function Board(props) {
  const { html, hooks, state, move } = props;
  const { seat, phase } = state;
  const [keyHidden, hideKey] = hooks.useState(false);
  const over = phase === "finished";
  const holdsKey = !over && seat !== undefined && givesClues(seat);
  const toMove = seat !== undefined && state.turn.includes(seat);
  const pass = html`<button type="button" onClick=${() => move({ pass: true })}>${t("Pass")}</button>`;
  return html`
    <div class="clues">
      <div class="head">
        ${[0, 1].map((team) => html`<${Tally} ...${props} team=${team} />`)}
        <div class="now">
          ${toMove && holdsKey ? html`<${ClueForm} ...${props} />` : html`<${News} ...${props} />`}
          ${toMove && !holdsKey && pass}
        </div>
      </div>
      <${Table} ...${props} showsKey=${over || !keyHidden} />
      <div class="foot">
        ${holdsKey && html`<button type="button" onClick=${() => hideKey(!keyHidden)}>${keyHidden ? t("Show the key") : t("Hide the key")}</button>`}
        <${EarlierClues} ...${props} />
        ${holdsKey && toMove && pass}
      </div>
    </div>`;
}

/** @param {Props & {team: number}} props */
function Tally({ html, state: { view, seat }, team }) {
  const { name, shape } = owners[ownerOf(team)];
  const yours = seat !== undefined && teamOf(seat, view.teams) === team;
  const n = wordsLeft(view, team);
  return html`
    <p class="tally" data-owner=${team}>
      <span aria-hidden="true">${shape} </span>${yours ? t("{team} (you): {n} left", { team: name, n }) : t("{team}: {n} left", { team: name, n })}
    </p>`;
}

/** The clue, or what happens in its place. @param {Props} props */
function News({ html, state: { view, phase } }) {
  const { clue, guesses_left: left, team } = view;
  if (phase === "finished") return html`<p>${outcome(view)}</p>`;
  if (!clue) return html`<p>${t("{team}’s clue-giver is thinking of a clue.", { team: teamName(team) })}</p>`;
  return html`
    <p class="clue" style=${{ "--width": widthInEm(clue.word) + 2 }}>
      <strong><bdi translate=${false}>${clue.word}</bdi> · ${clue.count}</strong>
      ${" "}<small key=${left}>${t("{n, plural, one {# guess} other {# guesses}} left", { n: left })}</small>
    </p>`;
}

/** A team's spare guess is for a word that it missed before. @param {Props} props */
function EarlierClues({ html, state: { view } }) {
  const earlier = view.clue ? view.given.slice(0, -1) : view.given;
  const items = earlier.map(({ team, word, count }) => {
    const { name, shape } = owners[ownerOf(team)];
    return html`
      <li data-owner=${team}>
        <span role="img" aria-label=${name}>${shape}</span> <bdi translate=${false}>${word}</bdi> · ${count}
      </li>`;
  });
  return (
    items.length > 0 && html`<ol class="earlier" aria-label=${t("Earlier clues")}>${items.reverse()}</ol>`
  );
}
