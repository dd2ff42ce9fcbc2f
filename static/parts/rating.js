import { getJSON, unlessMissing } from "../app/api.js";
import { html } from "../app/html.js";
import { inPath } from "../app/route.js";
import { t } from "../texts.js";

/** @import {Rating} from "../api-types.js" */

/** @type {Rating} */
export const newcomer = { rating: 1500, rd: 350, played: 0 };

/** @param {Rating} rating */
const isProvisional = ({ rd }) => rd > 110;

export const provisionalNote = t(
  "A rating with ? is provisional: there are too few recent matches to be sure of it.",
);

const mark = () =>
  html`<span aria-hidden="true" title=${t("Provisional")}>?</span><span class="sr-only"> ${t("(provisional)")}</span>`;

/** @param {Rating} rating */
export const shownRating = (rating) => html`${Math.round(rating.rating)}${isProvisional(rating) && mark()}`;

/** Such as "+12". It is between the numbers on show, so that they add up. @param {Rating} before @param {Rating} after */
export function shownChange(before, after) {
  const change = Math.round(after.rating) - Math.round(before.rating);
  return change < 0 ? `−${-change}` : `+${change}`;
}

/** @param {string} player @param {string} game @returns {Promise<Rating>} */
export async function fetchRating(player, game) {
  const profile = await getJSON(`api/players/${inPath(player)}`).catch(unlessMissing);
  return profile?.ratings[game] ?? newcomer;
}
