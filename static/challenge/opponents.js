// Those whom the player may challenge, which only the server knows.
import { html } from "../app/html.js";
import { useLoaded } from "../app/load.js";
import { inPath } from "../app/route.js";
import { fetchOwn, go } from "../app/session.js";
import { store } from "../app/store.js";
import { shownName } from "../parts/words.js";
import { t } from "../texts.js";

/** @import {Player} from "../protocol.js" */
/** @typedef {Player & {online?: boolean}} Opponent */

/** The answers for the page on show, so that a list of buttons asks once. @type {Map<string, Promise<Opponent[]>>} */
const answers = new Map();
let answersFor = "";

/** @param {string} visit @param {string} query @returns {Promise<Opponent[]>} */
function fetchOpponents(visit, query) {
  if (visit !== answersFor) answers.clear();
  answersFor = visit;
  const answer = answers.get(query) ?? fetchOwn(`api/me/opponents?${query}`).then(({ players }) => players);
  answers.set(query, answer);
  answer.catch(() => answers.delete(query));
  return answer;
}

/** @param {{id?: string, q?: string}} [filter] */
export function useOpponents(filter = {}) {
  const { welcome, route, name } = store;
  const query = String(new URLSearchParams(filter));
  const visit = `${welcome?.player.id} ${name} ${route.entry}`;
  return useLoaded(`${visit} ${query}`, async () => {
    if (!welcome) return undefined;
    return name ? fetchOpponents(visit, query) : [];
  });
}

/** @param {{player: Player, kind?: string}} props */
export const ButtonFor = ({ player, kind }) => html`
  <button class=${kind} aria-label=${t("Challenge {name}", { name: shownName(player) })}
    onClick=${() => go(`c/${inPath(player.id)}`)}>${t("[verb] Challenge")}</button>`;

/** It is there only if the server would allow the challenge. @param {{id: string, inList?: boolean}} props */
export function ChallengeButton({ id, inList }) {
  const player = useOpponents(inList ? {} : { id }).value?.find((player) => player.id === id);
  return player && html`<${ButtonFor} player=${player} kind=${inList ? "quiet" : "primary"} />`;
}

/** Leads to those who are away too. */
export function FindLink() {
  const { value = [] } = useOpponents();
  return value.length > 0 && html`<a class="aside" href="c">${t("Find someone to challenge")}</a>`;
}
