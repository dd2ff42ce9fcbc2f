import { useTitle } from "../app/attention.js";
import { ownClocks } from "../app/clocks.js";
import { queueTitle, quickSeats, variantOf } from "../app/games.js";
import { html } from "../app/html.js";
import { refusalWords } from "../app/refusals.js";
import { create, go } from "../app/session.js";
import { store } from "../app/store.js";
import { clockFace, useSeconds } from "../app/time.js";
import { DeadEnd } from "../parts/dead-end.js";
import { withName } from "../parts/name-form.js";
import { t } from "../texts.js";
import { choicesFor, chosenSeats, computerRoomFor } from "./choices.js";
import { RatingRange } from "./range.js";

/** @import {Game} from "../api-types.js" */
/** @import {Clock, Options} from "../protocol.js" */

const offerComputerAfter = 15;

/** @param {string} game @param {Options} options @param {Clock} [clock] */
export function joinQueue(game, options, clock) {
  withName(() =>
    go("", { replace: store.route.page === "queue", queue: { game, options, clock, since: Date.now() } }),
  );
}

/** The wait for a quick match. @param {{games: Game[]}} props */
export function Queue({ games }) {
  const { ending, route } = store;
  const { queue } = route;
  if (!queue) return null;
  if (!ending) return html`<${Wait} games=${games} queue=${queue} />`;
  const again = html`<button class="primary" onClick=${() => joinQueue(queue.game, queue.options, queue.clock)}>${t("Wait here")}</button>`;
  return html`
    <${DeadEnd} title=${t("Out of the queue")} next=${again}>
      ${refusalWords(ending)}
    <//>`;
}

/** The match that was waited for, with the player's other choices. @param {Game} game @param {{options: Options, clock?: Clock}} queue */
function playComputer(game, { options, clock }) {
  const choices = choicesFor(game);
  if (clock && ownClocks(game).length > 0) choices.clock = clock;
  const seats = chosenSeats(choices, variantOf(game, options)) ?? quickSeats(game, options);
  create(computerRoomFor(game, choices, options, seats));
}

/** @param {{games: Game[], queue: NonNullable<typeof store.route.queue>}} props */
function Wait({ games, queue }) {
  const game = games.find(({ id }) => id === queue.game);
  const seats = quickSeats(game, queue.options);
  const heading = seats > 2 ? t("Looking for players") : t("Looking for an opponent");
  useTitle(heading);
  const title = queueTitle(games, queue);
  const here = store.lobby?.waiting?.find((entry) => queueTitle(games, entry) === title)?.count ?? 1;
  const missing = Math.max(1, seats - here);
  const waited = useSeconds(() => Math.max(0, Math.floor((Date.now() - queue.since) / 1000)));
  const offer = game?.people_only
    ? html`<p>${t("This game is for people only. You can also invite friends from the lobby.")}</p>`
    : html`
      <p>${here > 1 ? t("Too few have come yet. Keep waiting, or start right now.") : t("No one has come yet. Keep waiting, or start right now.")}</p>
      <button class="primary" onClick=${() => game && playComputer(game, queue)}>${t("Play the computer")}</button>`;
  return html`
    <div class="panel interlude">
      <div class="footlights" aria-hidden="true"><i /><i /><i /><i /><i /></div>
      <div><h1>${heading}</h1><p>${title}</p></div>
      ${seats > 2 && html`<p aria-live="polite">${t("{here, number} of {seats, number} here. It needs {missing, number} more.", { here: seats - missing, seats, missing })}</p>`}
      ${game?.rated && html`<${RatingRange} game=${game.id} waited=${waited} />`}
      <p class="waited" role="timer">${clockFace(waited)}</p>
      ${queue.noShow && html`<p role="alert">${seats > 2 ? t("Someone didn't show up. You are first in line for the next.") : t("Your opponent didn't show up. You are first in line for the next.")}</p>`}
      <div class="offer" aria-live="polite">${waited >= offerComputerAfter && offer}</div>
      <button onClick=${() => go("", { replace: true })}>${t("Cancel")}</button>
    </div>`;
}
