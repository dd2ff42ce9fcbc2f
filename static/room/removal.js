// The buttons that send someone from a seat or from the room. Each asks first, and says what will follow.
import { html } from "../app/html.js";
import { ask } from "../app/session.js";
import { store } from "../app/store.js";
import { clockFace, useSeconds } from "../app/time.js";
import { inSentence, spaced } from "../parts/words.js";
import { t } from "../texts.js";
import { namesIn } from "./names.js";
import { secondsLeft, secondsToFree } from "./powers.js";
import { AskFirst } from "./question.js";
import { removalWords } from "./stakes.js";

/** @import {Game} from "../api-types.js" */
/** @import {Player, Seat, State} from "../protocol.js" */

/** A button's words, with the wait until the server will grant its request. @param {unknown} button @param {number} seconds */
const withWait = (button, seconds) =>
  seconds > 0
    ? html`<span key=${seconds}>${t("{button} in {left}", { button, left: clockFace(seconds) })}</span>`
    : button;

/** @param {unknown} name */
const askToRemove = (name) => t("Remove {name}?", { name });

/** The host's, for a player or a spectator. @param {{state: State, game?: Game, who: Player, done?: () => void}} props */
export function Remove({ state, game, who, done }) {
  const name = namesIn(state, store.chat)(who);
  const seat = state.seats.findIndex((seat) => seat?.id === who.id);
  const plays = seat >= 0 && state.phase === "playing" && !state.out[seat];
  const standIn = plays && game?.stand_in && !state.seats[seat]?.away;
  const remove = (/** @type {boolean} */ bar) => async () =>
    (await ask({ type: "remove", player: who.id, bar })) && done?.();
  const keep = () => ask({ type: "remove", player: who.id, keep: true });
  const words = spaced([
    standIn
      ? t("The computer can play for {name}, who keeps the seat. Or remove them?", { name: inSentence(name) })
      : askToRemove(inSentence(name)),
    seat >= 0 && removalWords(state, seat, game),
    t("If you bar them, they cannot come back, and their lines go from the chat."),
  ]);
  const answers = {
    ...(standIn && { [t("Let the computer play for them")]: keep }),
    [t("Yes, remove")]: remove(false),
    [t("Remove and bar")]: remove(true),
  };
  return html`<${AskFirst} label=${t("Remove {name}", { name })} words=${words} answers=${answers}>${t("Remove")}<//>`;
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
  const name = inSentence(namesIn(state, store.chat)(seat));
  const remove = () => ask({ type: "remove", player: seat.id, keep: standIn });
  if (standIn)
    return html`<button disabled=${left > 0} onClick=${remove}>${withWait(t("Let the computer play for {name}", { name }), left)}</button>`;
  const words = spaced([askToRemove(name), removalWords(state, state.seats.indexOf(seat), game)]);
  return html`
    <${AskFirst} kind="" disabled=${left > 0} words=${words} answers=${{ [t("Yes, remove")]: remove }}>
      ${withWait(t("Remove {name}", { name }), left)}
    <//>`;
}

/** Between matches, for the computer's seat or that of someone offline. @param {{state: State, seat: Seat}} props */
export function FreeSeat({ state, seat }) {
  const left = useSeconds(() => (seat.bot ? 0 : secondsToFree(seat)));
  const index = state.seats.indexOf(seat);
  const vacate = () => ask({ type: "vacate", seat: index });
  if (seat.bot) return html`<button class="quiet" onClick=${vacate}>${t("Free this seat")}</button>`;
  const name = inSentence(namesIn(state, store.chat)(seat));
  const words = spaced([t("Go on without {name}?", { name }), removalWords(state, index)]);
  return html`
    <${AskFirst} key=${seat.id} disabled=${left > 0} words=${words} answers=${{ [t("Yes, free it")]: vacate }}>
      ${withWait(t("Free this seat"), left)}
    <//>`;
}
