import { html } from "../app/html.js";
import { ask, enterAs, guestName, leave, switchPlayer } from "../app/session.js";
import { store } from "../app/store.js";
import { joinQueue } from "../lobby/queue.js";
import { nameList } from "../parts/words.js";

/** @import {Seat, State} from "../protocol.js" */

/**
 * What the room is waiting for, and what the viewer can do about it.
 *
 * @param {{state: State, player: string, again?: () => void}} props
 */
export function Actions({ state, player, again }) {
  const { phase, seats, you, quick } = state;
  const { route, welcome } = store;
  const between = phase !== "playing";
  const seatFree = between && seats.includes(null);
  const finished = phase === "finished";
  const canSit = route.as === "spectator" && (seatFree || seats.some((seat) => seat?.id === player));
  const cameSeated = welcome?.rooms?.includes(state.room) && store.created !== state.room;
  const secondTab = you && seatFree && !quick && cameSeated && welcome?.token;

  /** @param {unknown} offered @param {string} words @param {(() => void) | undefined} act */
  const offer = (offered, words, act, kind = "") =>
    offered ? html`<button key=${words} class=${kind} onClick=${act}>${words}</button>` : null;
  return html`
    <p class="stage-note" aria-live="polite">${you ? playerNote(state) : spectatorNote(seatFree)}</p>
    <div class="button-row">
      ${offer(finished && !seatFree && again && you && !seats[you.seat]?.ready, "Rematch", again, "primary")}
      ${offer(canSit, "Take a seat", () => enterAs(), "primary")}
      ${offer(secondTab, "Play as another player here", () => switchPlayer(true), "primary")}
      ${offer(you && seatFree, "Fill with the computer", () => ask({ type: "fill" }))}
      ${offer(you && finished && quick, "New opponent", () => joinQueue(state.game, state.options))}
      ${finished && html`<a class="button" href="m/${state.match}">Replay</a>`}
      ${offer(you && !between, "Resign", () => ask({ type: "resign" }), "quiet")}
      ${offer(!you || between, "Leave", leave, "quiet")}
    </div>`;
}

/** @param {boolean} seatFree */
function spectatorNote(seatFree) {
  const { route, name, turnedAway } = store;
  if (route.as !== "spectator") return null;
  const why = turnedAway && !seatFree && "The room is full. ";
  return html`${why}You are in the audience as <bdi>${name || guestName}</bdi>.`;
}

/** @param {State} state */
function playerNote({ phase, seats, you, played, clock }) {
  const people = /** @type {Seat[]} */ (
    seats.filter((seat, index) => seat && !seat.bot && index !== you?.seat)
  );
  const away = people.filter(({ online }) => !online);
  const gone = played.filter(({ id }, index) => !seats[index] && !id.startsWith("bot"));
  const eager = people.filter(({ ready }) => ready);
  const slow = people.filter(({ ready }) => !ready);
  const youAreReady = you && seats[you.seat]?.ready;

  if (away.length > 0) {
    const inPlay = clock ? "The clock keeps running." : "The match will keep, so you can come back later.";
    const next = phase === "playing" ? inPlay : "After a minute away, a seat can be freed.";
    return html`${nameList(away)} stepped out. ${next}`;
  }
  if (phase === "playing") return null;
  if (gone.length > 0) return html`${nameList(gone)} left the room.`;
  if (seats.includes(null)) return null;
  if (youAreReady && slow.length > 0) {
    return html`Waiting for ${nameList(slow)} ${phase === "finished" ? "to agree" : "to return to this page"}.`;
  }
  return phase === "finished" && eager.length > 0 && html`${nameList(eager)} would like another match.`;
}
