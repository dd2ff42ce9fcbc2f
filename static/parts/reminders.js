// Calls the player back to a room where their clock is running, or to one that waits for them.
import { chime } from "../app/attention.js";
import { fullTitle } from "../app/games.js";
import { html } from "../app/html.js";
import { acceptedChallenge, invitations, runningClocks, secondsLeft } from "../app/places.js";
import { store } from "../app/store.js";
import { clockFace, useSeconds, warningSeconds } from "../app/time.js";
import { useLayoutEffect } from "../lib/hooks.js";
import { t } from "../texts.js";
import { ChallengePart } from "./challenge-part.js";
import { TournamentReminder } from "./tournament-reminder.js";

/** @import {Game} from "../api-types.js" */
/** @import {Place} from "../protocol.js" */

/** @param {{games: Game[]}} props */
export function Reminders({ games }) {
  const [first, ...others] = runningClocks();
  const accepted = acceptedChallenge();
  const isChallenged = store.route.page !== "lobby" && invitations().length > 0;
  return html`
    <div class="reminders" aria-live="polite">
      ${first && html`<${ClockReminder} key=${first.room} place=${first} title=${fullTitle(games, { game: first.game })} more=${others.length} />`}
      <${TournamentReminder} />
      ${isChallenged && html`<${ChallengePart} part="Reminder" games=${games} />`}
      ${accepted && html`<${ChallengePart} key=${accepted.room} part="Accepted" place=${accepted} games=${games} />`}
    </div>`;
}

/** @param {{place: Place, title: string, more: number}} props */
function ClockReminder({ place, title, more }) {
  const left = useSeconds(() => secondsLeft(place));
  const low = left <= warningSeconds;
  useLayoutEffect(() => chime(low ? "hurry" : "turn"), [low]);
  const words =
    more > 0
      ? t("Your move in {title}, and in {more} more", { title, more })
      : t("Your move in {title}", { title });
  return html`
    <aside aria-label=${t("Your clock is running")}>
      <a href="r/${place.room}" class=${low ? "low" : ""}>
        <span>${words}</span>
        <b role="timer" aria-live="off">${clockFace(left)}</b>
      </a>
    </aside>`;
}
