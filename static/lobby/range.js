import { html } from "../app/html.js";
import { useLoaded } from "../app/load.js";
import { store } from "../app/store.js";
import { fetchRating, shownRating } from "../parts/rating.js";
import { t } from "../texts.js";

// The queue's own rule. See "Ratings" in docs/protocol.md.
const [firstRange, rangePerSecond] = [100, 50];

/** Hardly any two ratings are further apart than this. */
const widest = 1500;

/** Whom the queue of a rated game is looking for. @param {{game: string, waited: number}} props */
export function RatingRange({ game, waited }) {
  const player = store.welcome?.player.id;
  const { value } = useLoaded(player, async () => (player ? fetchRating(player, game) : undefined));
  const range = firstRange + rangePerSecond * waited;
  return html`
    <p>
      ${value ? t("Waiting for a player near your rating of {rating}", { rating: shownRating(value) }) : t("Waiting for a player near your rating")}
      <br /><span class="aside">${range > widest ? t("By now any rating will do.") : t("Within ±{range, number, ::group-off}, and widening.", { range })}</span>
    </p>`;
}
