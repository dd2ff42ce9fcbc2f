import { useTitle } from "../app/attention.js";
import { fullTitle, variantForCompany } from "../app/games.js";
import { html } from "../app/html.js";
import { create, go } from "../app/session.js";
import { store } from "../app/store.js";
import { clockFace, useSeconds } from "../app/time.js";
import { DeadEnd } from "../parts/dead-end.js";
import { withName } from "../parts/name-form.js";
import { sentence } from "../parts/words.js";

/** @import {Game, Options} from "../protocol.js" */

const offerComputerAfter = 15;

/** @param {string} game @param {Options} options */
export function joinQueue(game, options) {
  withName(() =>
    go("", { replace: store.route.page === "queue", queue: { game, options, since: Date.now() } }),
  );
}

/** The wait for a quick match. @param {{games: Game[]}} props */
export function Queue({ games }) {
  const { ending, route } = store;
  const { queue } = route;
  if (!queue) return null;
  if (!ending) return html`<${Wait} games=${games} queue=${queue} />`;
  const again = html`<button class="primary" onClick=${() => joinQueue(queue.game, queue.options)}>Wait here</button>`;
  const moved = ending.code === "already_queued";
  return html`
    <${DeadEnd} title="Out of the queue" next=${again}>
      ${moved ? "You are now waiting in another tab." : sentence(ending.message ?? "")}
    <//>`;
}

/** @param {{games: Game[], queue: NonNullable<typeof store.route.queue>}} props */
function Wait({ games, queue }) {
  useTitle("Looking for an opponent");
  const waited = useSeconds(() => Math.max(0, Math.floor((Date.now() - queue.since) / 1000)));
  const playComputer = () => {
    const game = games.find(({ id }) => id === queue.game);
    const seats = Math.min(...((game && variantForCompany(game, queue.options)?.seats) ?? [2]));
    create({ game: queue.game, options: queue.options, seats, bots: seats - 1 });
  };
  const offer = html`
    <p>No one has come yet. Keep waiting, or start right now.</p>
    <button class="primary" onClick=${playComputer}>Play the computer</button>`;
  return html`
    <div class="panel interlude">
      <div class="footlights" aria-hidden="true"><i /><i /><i /><i /><i /></div>
      <div><h1>Looking for an opponent</h1><p>${fullTitle(games, queue)}</p></div>
      <p class="waited" role="timer">${clockFace(waited)}</p>
      ${queue.noShow && html`<p role="alert">Your opponent didn't show up. You are first in line for the next.</p>`}
      <div class="offer" aria-live="polite">${waited >= offerComputerAfter && offer}</div>
      <button onClick=${() => go("", { replace: true })}>Cancel</button>
    </div>`;
}
