// The buttons that send someone from a seat or from the room. Each asks first, and says what will follow.
import { html } from "../app/html.js";
import { ask } from "../app/session.js";
import { store } from "../app/store.js";
import { clockFace, useSeconds } from "../app/time.js";
import { namesIn } from "./names.js";
import { secondsLeft, secondsToFree } from "./powers.js";
import { AskFirst } from "./question.js";
import { removalWords } from "./stakes.js";

/** @import {Game} from "../api-types.js" */
/** @import {Player, Seat, State} from "../protocol.js" */

/** The wait until the server will grant a button's request. @param {number} seconds */
const waitWords = (seconds) => seconds > 0 && html`<span key=${seconds}> in ${clockFace(seconds)}</span>`;

/** The host's, for a player or a spectator. @param {{state: State, game?: Game, who: Player, done?: () => void}} props */
export function Remove({ state, game, who, done }) {
  const name = namesIn(state, store.chat)(who);
  const seat = state.seats.findIndex((seat) => seat?.id === who.id);
  const plays = seat >= 0 && state.phase === "playing" && !state.out[seat];
  const standIn = plays && game?.stand_in && !state.seats[seat]?.away;
  const remove = (/** @type {boolean} */ bar) => async () =>
    (await ask({ type: "remove", player: who.id, bar })) && done?.();
  const keep = () => ask({ type: "remove", player: who.id, keep: true });
  const words = [
    standIn && html`The computer can play for <bdi>${name}</bdi>, who keeps the seat. Or remove them? `,
    !standIn && html`Remove <bdi>${name}</bdi>? `,
    seat >= 0 && `${removalWords(state, seat, game)} `,
    "If you bar them, they cannot come back, and their lines go from the chat.",
  ];
  const answers = {
    ...(standIn && { "Let the computer play for them": keep }),
    "Yes, remove": remove(false),
    "Remove and bar": remove(true),
  };
  return html`<${AskFirst} label="Remove ${name}" words=${words} answers=${answers}>Remove<//>`;
}

/**
 * Lets the other players go on without someone who is gone and holds up the match. Calling the computer
 * costs nobody their seat, so it has no question, and a host need not wait.
 *
 * @param {{state: State, game?: Game, seat: Seat, isHost: boolean}} props
 */
export function RemoveAbsent({ state, game, seat, isHost }) {
  const standIn = game?.stand_in;
  const left = useSeconds(() => (standIn && isHost ? 0 : secondsLeft(seat.removable_ms ?? 0)));
  const name = html`<bdi>${namesIn(state, store.chat)(seat)}</bdi>`;
  const remove = () => ask({ type: "remove", player: seat.id, keep: standIn });
  if (standIn)
    return html`<button disabled=${left > 0} onClick=${remove}>Let the computer play for ${name}${waitWords(left)}</button>`;
  const words = html`Remove ${name}? ${removalWords(state, state.seats.indexOf(seat), game)}`;
  return html`
    <${AskFirst} kind="" disabled=${left > 0} words=${words} answers=${{ "Yes, remove": remove }}>
      Remove ${name}${waitWords(left)}
    <//>`;
}

/** Between matches, for the computer's seat or that of someone offline. @param {{state: State, seat: Seat}} props */
export function FreeSeat({ state, seat }) {
  const left = useSeconds(() => (seat.bot ? 0 : secondsToFree(seat)));
  const index = state.seats.indexOf(seat);
  const vacate = () => ask({ type: "vacate", seat: index });
  if (seat.bot) return html`<button class="quiet" onClick=${vacate}>Free this seat</button>`;
  const words = html`Go on without <bdi>${namesIn(state, store.chat)(seat)}</bdi>? ${removalWords(state, index)}`;
  return html`
    <${AskFirst} key=${seat.id} disabled=${left > 0} words=${words} answers=${{ "Yes, free it": vacate }}>
      Free this seat${waitWords(left)}
    <//>`;
}
