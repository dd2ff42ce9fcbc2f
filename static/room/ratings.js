// The ratings of those who play a rated match, and what its end did to them.
import { getJSON } from "../app/api.js";
import { html } from "../app/html.js";
import { useLoaded } from "../app/load.js";
import { useRef } from "../lib/hooks.js";
import { fetchRating, shownChange, shownRating } from "../parts/rating.js";
import { unseen } from "../parts/words.js";
import { t } from "../texts.js";

/** @import {Rating} from "../api-types.js" */
/** @import {State} from "../protocol.js" */
/** @typedef {{before: Rating, after?: Rating}} Standing */

/** A match counts within 5 s of its end, unless the store is away. */
const pausesMs = [200, 400, 800, 1600, 3200, 6400, 12_800];

/** By player. It is empty unless the match is rated. @param {State} state @returns {Map<string, Standing>} */
export function useRatings(state) {
  const { rated, match, phase } = state;
  const { value } = useLoaded(rated && `${match} ${phase}`, async () => {
    if (!rated) return undefined;
    return phase === "finished" ? changesOf(state) : ratingsAt(state);
  });
  // What they stood at stays on show until the match has counted.
  const last = useRef(value);
  last.current = rated ? (value ?? last.current) : undefined;
  return new Map(last.current);
}

/** @param {State} state @returns {Promise<[string, Standing][]>} */
const ratingsAt = ({ seats, game }) =>
  Promise.all(
    seats
      .flatMap((seat) => seat?.id ?? [])
      .map(async (id) => /** @type {[string, Standing]} */ ([id, { before: await fetchRating(id, game) }])),
  );

/** @param {State} state @returns {Promise<[string, Standing][]>} */
async function changesOf({ match, played }) {
  for (const ms of pausesMs) {
    await new Promise((resolve) => setTimeout(resolve, ms));
    const counted = await getJSON(`api/matches/${match}/ratings`).catch(() => undefined);
    if (counted) return played.map(({ id }, seat) => [id, counted.ratings[seat]]);
  }
  throw new Error("The match has not been counted.");
}

/** @param {{standing?: Standing}} props */
export function PlateRating({ standing }) {
  if (!standing) return null;
  const { before, after } = standing;
  return html`
    <span class="plate-rating">
      ${t("<unseen>rated </unseen>{rating}", { unseen, rating: shownRating(after ?? before) })}
      ${after && html` <b class=${after.rating < before.rating ? "lost" : "won"}>${shownChange(before, after)}</b>`}
    </span>${" · "}`;
}

/** What the end did to the viewer's own rating. @param {{state: State, standing?: Standing}} props */
export function RatingNews({ state: { rated, match, phase, reason, you }, standing }) {
  const lastRated = useRef("");
  if (rated) lastRated.current = match;
  const lapsed = you && phase === "finished" && !rated && reason !== "aborted" && lastRated.current === match;
  const news =
    standing?.after &&
    t("Your rating: {rating} ({change})", {
      rating: shownRating(standing.after),
      change: shownChange(standing.before, standing.after),
    });
  const words = lapsed ? t("This match is not rated.") : news;
  return words && html`<p class="rating-news">${words}</p>`;
}
