// The line under the board that says what the room is waiting for.

import { guestName } from "../app/identity.js";
import { store } from "../app/store.js";
import { deadline } from "../app/time.js";
import { isCrowd } from "../parts/plates.js";
import { inSentence, listOf, seatLabel, spaced } from "../parts/words.js";
import { t } from "../texts.js";
import { isHere, seatCounts } from "./arrange.js";
import { namesIn } from "./names.js";
import { otherPeople, secondsLeft } from "./powers.js";

/** @import {BoardModule} from "../board.js" */
/** @import {Game} from "../api-types.js" */
/** @import {Player, State} from "../protocol.js" */

/** For a sentence: their names, or their number where those would fill the screen. @param {Player[]} players @param {State} state */
function who(players, state) {
  const n = players.length;
  const names =
    n > 4
      ? t("{n, plural, one {# player} other {# players}}", { n })
      : listOf(players.map(namesIn(state, store.chat)));
  return { names, n };
}

/** @param {Player[]} players @param {State} state */
const steppedOut = (players, state) => t("{names} {n, plural, other {stepped}} out.", who(players, state));

/** @param {State} state @param {string} player @param {boolean} seatFree */
export function spectatorNote(state, player, seatFree) {
  const { route, name, turnedAway } = store;
  if (route.as !== "spectator") return null;
  const why = turnedAway && !seatFree && t("The room is full.");
  const self = { id: player, name: name || guestName };
  return spaced([
    why,
    t("You are in the audience as {name}.", { name: inSentence(namesIn(state, store.chat)(self)) }),
  ]);
}

/** For the last to come to a game with teams. @param {State} state @param {number} seat @param {Partial<BoardModule<any, any>>} [board] */
export function choiceNote(state, seat, board) {
  const part = seatLabel(seat, state, board);
  return state.seats.includes(null)
    ? t("Your seat is {part}. Keep it, or choose a free one.", { part })
    : t("Your seat is {part}. Keep it, or ask the others for a change.", { part });
}

/** @param {State} state @param {string} player @param {Game | undefined} game @param {boolean} changesSeats */
export function tableNote(state, player, game, changesSeats) {
  const { phase, seats, you, played, days } = state;
  if (phase === "playing") return matchNote(state, player);
  const people = otherPeople(state, player);
  const offline = people.filter(({ online }) => !online);
  const gone = played.filter((one, index) => !seats[index] && !one.bot);
  const eager = people.filter(({ ready }) => ready);
  const slow = people.filter(({ ready }) => !ready);
  const choosing = people.filter((seat) => seat.choosing);

  if (offline.length > 0 && !days)
    return spaced([steppedOut(offline, state), t("After a minute away, a seat can be freed.")]);
  if (gone.length > 0) {
    const removed = gone.some(({ id }) => state.removed.includes(id));
    return removed
      ? t("{names} {n, plural, other {had}} to leave the room.", who(gone, state))
      : t("{names} {n, plural, other {left}} the room.", who(gone, state));
  }
  if (seats.includes(null)) return freeSeatNote(state, game, changesSeats);
  if (state.held)
    return changesSeats ? t("The match waits until you start it.") : t("The seats are being changed.");
  if (choosing.length > 0)
    return t("Waiting for {names} {n, plural, other {to choose}} a seat.", who(choosing, state));
  if ((!you || seats[you.seat]?.ready) && slow.length > 0) {
    return phase === "finished"
      ? t("Waiting for {names} {n, plural, other {to agree}}.", who(slow, state))
      : t("Waiting for {names} {n, plural, other {to return}} to this page.", who(slow, state));
  }
  if (phase !== "finished") return null;
  return spaced([
    eager.length > 0 && t("{names} {n, plural, other {would}} like another match.", who(eager, state)),
    game?.rotate && t("The players change seats for a rematch."),
  ]);
}

/** @param {State} state @param {string} player */
function matchNote(state, player) {
  const { clock, bank, days, clock_ms, rated, you, out } = state;
  const people = otherPeople(state, player);
  const away = people.filter(({ away }) => away);
  const offline = people.filter(({ online }) => !online);
  if (state.abandon_ms !== undefined) return null;
  if (rated && you && out[you.seat]) return t("You come last, and lose rating when the match ends.");
  if (away.length > 0) return t("The computer is playing for {names}.", who(away, state));
  // No clock runs in a wait, and the match does not stop for anyone.
  if (state.wait_ms !== undefined) return null;
  if (days)
    return t("This move is due by {time}. The match will keep if you close the page.", {
      time: deadline(secondsLeft(clock_ms)),
    });
  const next =
    clock || bank ? t("The clock keeps running.") : t("The match will keep for a day after its last move.");
  return offline.length > 0 && spaced([steppedOut(offline, state), next]);
}

/** @param {State} state @param {Game | undefined} game @param {boolean} changesSeats */
function freeSeatNote(state, game, changesSeats) {
  const here = state.seats.filter((seat) => isHere(seat, state)).length;
  const missing = game?.people_only ? Math.min(...seatCounts(game, state)) - here : 0;
  if (missing > 0)
    return t("It takes {n, plural, one {# more player} other {# more players}} to start.", { n: missing });
  if (state.days)
    return t("You need not wait: the match starts when the seats are full. The room will keep for 14 days.");
  if (isCrowd(state)) return state.host && !changesSeats && t("The match starts when the host says.");
  return state.host && !changesSeats && t("The match starts when the seats are full, or when the host says.");
}
