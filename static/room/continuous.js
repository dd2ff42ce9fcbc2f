// A table that deals again by itself: what it is waiting for, and what the viewer can do about it.
import "../main.js";
import { html } from "../app/html.js";
import { ask, enterAs, leave } from "../app/session.js";
import { store } from "../app/store.js";
import { spaced } from "../parts/words.js";
import { t } from "../texts.js";
import { PlayHere } from "./actions.js";
import { StartHeld } from "./arrange.js";
import { Countdown } from "./countdown.js";
import { spectatorNote } from "./notes.js";
import { OfferButtons, seatInPlay } from "./offers.js";
import { sitOut } from "./play.js";
import { isDealtIn, mayJoin, otherPeople, usePowers } from "./powers.js";
import { AskFirst } from "./question.js";
import { RemoveAbsent } from "./removal.js";

/** @import {Game} from "../api-types.js" */
/** @import {State} from "../protocol.js" */

/** How many would be in a match that started now. @param {State} state */
const playerCount = ({ seats }) => seats.filter((seat) => seat?.bot || (seat?.online && !seat.paused)).length;

/** @param {State} state @param {boolean} mayStart */
function tableNote(state, mayStart) {
  const { phase, next_ms, held } = state;
  if (phase === "playing") return null;
  if (next_ms !== undefined)
    return t("Next match in {left}.", { left: html`<${Countdown} ms=${next_ms} />` });
  if (held) return mayStart ? t("The match waits until you start it.") : t("The seats are being changed.");
  if (playerCount(state) < 2)
    return t("It takes {n, plural, one {# more player} other {# more players}} to start.", {
      n: 2 - playerCount(state),
    });
  return mayStart
    ? t("Others can still take a free seat after the start.")
    : t("The match starts when the seats are full, or when the host says.");
}

/** @param {State} state */
function ownNote(state) {
  const { phase, seats, you } = state;
  if (!you) return null;
  if (seats[you.seat]?.paused)
    return seatInPlay(state) === undefined
      ? t("You are sitting out.")
      : t("You sit out from the next match.");
  return phase === "playing" && !isDealtIn(state, you.seat) && t("You play from the next match.");
}

/** The buttons stay the same from one match to the next, so that the board stays put. @param {{state: State, player: string, game: Game}} props */
export function ContinuousActions({ state, player, game }) {
  const { phase, seats, you, held } = state;
  const { as } = store.route;
  const { isHost, changesSeats } = usePowers(state, player);
  const seatFree = seats.includes(null);
  const stopped = phase !== "playing" && state.next_ms === undefined;
  const maySit = (seatFree && mayJoin(state, player)) || seats.some((seat) => seat?.id === player);
  const mayBegin =
    changesSeats &&
    !state.quick &&
    !state.rated &&
    !state.invite &&
    phase === "waiting" &&
    stopped &&
    seatFree &&
    playerCount(state) >= 2;
  const mayFill =
    changesSeats && stopped && seatFree && !game.people_only && seats.some((seat) => seat && !seat.bot);
  const paused = you && seats[you.seat]?.paused;
  const holdingUp = otherPeople(state, player).filter((seat) => seat.removable_ms !== undefined);
  const note = spaced([
    state.removed.includes(player) && t("You were removed from your seat."),
    spectatorNote(state, player, seatFree),
    ownNote(state),
    tableNote(state, changesSeats),
  ]);

  /** @param {unknown} offered @param {string} words @param {() => unknown} act */
  const offer = (offered, words, act, kind = "") =>
    offered ? html`<button key=${words} class=${kind} onClick=${act}>${words}</button>` : null;
  return html`
    <p class="stage-note steady" aria-live="polite">${note}</p>
    <div class="button-row">
      ${held && changesSeats && !seatFree && html`<${StartHeld} state=${state} />`}
      ${offer(mayBegin, t("Start with those who are here"), () => ask({ type: "begin" }), "primary")}
      ${offer(as === "spectator" && maySit, t("Take a seat"), () => enterAs(), "primary")}
      ${offer(paused, t("Come back"), () => sitOut(false), "primary")}
      ${offer(you && !paused && phase !== "waiting", t("Sit out"), () => sitOut(true))}
      ${(you || isHost) && holdingUp.map((seat) => html`<${RemoveAbsent} key=${seat.id} state=${state} game=${game} seat=${seat} isHost=${isHost} />`)}
      ${offer(mayFill, t("Fill with the computer"), () => ask({ type: "fill" }))}
      ${as === "host" && maySit && html`<${PlayHere} />`}
      ${stopped && phase === "finished" && html`<a class="button" href="m/${state.match}">${t("Replay")}</a>`}
      <${OfferButtons} state=${state} game=${game} />
      ${you && phase !== "waiting" && !stopped && html`<${Resign} key=${state.match} state=${state} />`}
      <${Leave} state=${state} player=${player} />
    </div>`;
}

/** @param {{state: State}} props */
function Resign({ state }) {
  const words = t("Resign? You lose only this match, and keep your seat for the next.");
  const answers = { [t("Yes, resign")]: () => ask({ type: "resign" }, "wrong_phase") };
  return html`<${AskFirst} disabled=${seatInPlay(state) === undefined} words=${words} answers=${answers}>${t("Resign")}<//>`;
}

/** @param {{state: State, player: string}} props */
function Leave({ state, player }) {
  const { you, phase, host, locked } = state;
  const hasCompany = otherPeople(state, player).length > 0;
  const costs = [
    you && phase !== "waiting" && t("You give up your seat, and any match that you are in."),
    hasCompany && host === player && t("One of the players becomes the host."),
    locked && t("The room is locked, so you cannot come back."),
  ];
  if (!costs.some(Boolean)) return html`<button class="quiet" onClick=${leave}>${t("Leave")}</button>`;
  const words = spaced([t("Leave this room?"), ...costs]);
  return html`<${AskFirst} words=${words} answers=${{ [t("Yes, leave")]: leave }}>${t("Leave")}<//>`;
}
