import "../main.js";
import { getJSON } from "../app/api.js";
import { html } from "../app/html.js";
import { useLoaded } from "../app/load.js";
import { t } from "../texts.js";
import { expectedOf } from "./deals.js";

/** @import {Game, MatchRecord} from "../api-types.js" */
/** @typedef {{match: string, player?: string, game?: Game, sealed?: boolean}} Props */
/** @typedef {{holds: boolean, words: string, value: string}} Check */

/**
 * Compares a match's record with what this browser saw and sent before it started.
 *
 * @param {string} match
 * @param {string | undefined} player
 * @returns {Promise<Check[]>} None for a sealed record.
 */
async function check(match, player) {
  // There is no crypto.subtle on plain http.
  /** @type {[MatchRecord, typeof import("../lib/sha256.js")]} */
  const [record, { sha256 }] = await Promise.all([
    getJSON(`api/matches/${match}`),
    import("../lib/sha256.js"),
  ]);
  if (record.sealed) return [];
  const seed = record.seed?.match(/../g)?.map((pair) => Number.parseInt(pair, 16)) ?? [];
  const checks = [
    {
      holds: sha256(seed) === record.commit,
      words: t("The SHA-256 of the revealed seed is the record's commitment"),
      value: record.seed ?? "",
    },
  ];
  const { commit, salt } = expectedOf(record, player);
  if (commit) {
    const words = t("That commitment is the one this browser saw before it was ready");
    checks.push({ holds: commit === record.commit, words, value: commit });
  }
  if (salt) {
    const holds = record.seats.some(({ id }, seat) => id === player && record.salts?.[seat] === salt);
    checks.push({ holds, words: t("The record has the salt that this browser sent"), value: salt });
  }
  return checks;
}

/** @param {Props} props */
const Downloads = ({ match, game, sealed }) => html`
  <p class="downloads">
    ${game?.export && !sealed && html`<a href="api/matches/${match}/export" download="parlor-${match}.${game.export}">${t("Download as {format}", { format: game.export.toUpperCase() })}</a>`}
    <a href="api/matches/${match}" download="parlor-${match}.json">${t("Download the record")}</a>
  </p>`;

/**
 * A finished match's record, and the check of its randomness if the game has any.
 *
 * @param {Props} props
 */
export function Fairness(props) {
  if (props.sealed ?? props.game?.sealed) return html`<${Sealed} ...${props} />`;
  return html`<${props.game?.no_chance ? Downloads : Checks} ...${props} />`;
}

/** @param {Props} props */
const Sealed = ({ match }) => html`
  <div class="panel fairness">
    <details>
      <summary><h2>${t("Sealed: fairness not checked")}</h2></summary>
      <p class="aside">${t("To keep this match’s secrets, its record has no seed, salts or moves. So this browser could check neither the draws nor the moves, and a replay shows only what a spectator saw.")}</p>
      <p class="aside">${t("Whoever runs this server has the whole record, secrets included, and can check it with {command}.", { command: html`<code>parlor verify</code>` })}</p>
    </details>
    <${Downloads} match=${match} sealed />
  </div>`;

/** @param {Props} props */
function Checks({ match, player, game }) {
  const { value: checks, error, retry } = useLoaded(`${match} ${player}`, () => check(match, player));
  if (error) {
    return html`
      <div class="panel fairness">
        <h2>${t("Fairness not checked")}</h2>
        <p class="aside">${t("The record could not be fetched.")}</p>
        <button onClick=${retry}>${t("Check again")}</button>
      </div>`;
  }
  if (!checks) return null;
  if (checks.length === 0) return html`<${Sealed} match=${match} />`;
  const fair = checks.every(({ holds }) => holds);
  const lines = checks.map(
    ({ holds, words, value }) => html`
      <li class=${holds ? "holds" : "fails"}>
        <b>${holds ? "✓" : `✗ ${t("Not true:")}`}</b> ${words} <code>${value}</code>
      </li>`,
  );
  return html`
    <div class="panel fairness">
      <details open=${!fair}>
        <summary class=${fair ? "holds" : "fails"}>
          <b aria-hidden="true">${fair ? "✓ " : "✗ "}</b>
          <h2 role=${fair ? undefined : "alert"}>${fair ? t("Fairness checked") : t("Fairness check failed")}</h2>
        </summary>
        <ul>${lines}</ul>
        <p class="aside">
          ${checks.length === 1 && `${t("This browser remembers no salt for the match, so that is all it can check.")} `}
          ${checks.length === 2 && `${t("This browser's salt was not used. That happens when you are ready on another device first.")} `}
          ${t("To check every move as well, give the record to {command}.", { command: html`<code>parlor verify</code>` })}
        </p>
      </details>
      <${Downloads} match=${match} game=${game} />
    </div>`;
}
