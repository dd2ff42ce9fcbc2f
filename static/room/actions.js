import { html } from "../app/html.js";
import { ask, enterAs, leave, stopSharing, switchPlayer } from "../app/session.js";
import { store } from "../app/store.js";
import { t } from "../texts.js";
import { queueAgain, wasReady } from "./abort.js";
import { changeSeats, Shuffle, StartHeld, StartNow, withRoomForOne } from "./arrange.js";
import { ArrangedNote, PauseArena, TournamentLink } from "./arranged.js";
import { canShuffle } from "./layouts.js";
import { choiceNote, spectatorNote, tableNote } from "./notes.js";
import { OfferButtons, seatInPlay } from "./offers.js";
import { audienceSize, mayJoin, otherPeople, usePowers } from "./powers.js";
import { AskFirst } from "./question.js";
import { RemoveAbsent } from "./removal.js";
import { leaveWords, resignWords } from "./stakes.js";

/** @import {BoardModule} from "../board.js" */
/** @import {Game} from "../api-types.js" */
/** @import {State} from "../protocol.js" */
/** @typedef {{state: State, player: string, game?: Game}} Props */

/**
 * What the room is waiting for, and what the viewer can do about it.
 *
 * @param {Props & {board?: Partial<BoardModule<any, any>>, again?: () => void}} props
 */
export function Actions({ state, player, game, board, again }) {
  const { phase, seats, you, quick, arranged, tournament } = state;
  const { route, welcome } = store;
  const { isHost, inCharge, changesSeats } = usePowers(state, player);
  const seatFree = phase !== "playing" && !arranged && seats.includes(null);
  const finished = phase === "finished";
  const maySit =
    (seatFree && mayJoin(state, player)) || seats.some((seat) => seat?.id === player && !seat.bot);
  const canSit = route.as === "spectator" && maySit;
  const canFill = changesSeats && seatFree && !game?.people_only && seats.some((seat) => seat && !seat.bot);
  const cameSeated = welcome?.rooms?.includes(state.room) && store.created !== state.room;
  const secondTab = you && seatFree && !quick && !state.locked && cameSeated && welcome?.token;
  const holdingUp = otherPeople(state, player).filter((seat) => seat.removable_ms !== undefined);
  const choosing = you && seats[you.seat]?.choosing;
  const watchersWait =
    inCharge && changesSeats && !seatFree && !state.locked && !state.held && audienceSize(state) > 0;
  const roomier = watchersWait && game && withRoomForOne({ state, game, board });

  const note =
    (choosing && choiceNote(state, you.seat, board)) ||
    (you || route.as === "host"
      ? tableNote(state, player, game, changesSeats)
      : spectatorNote(state, player, seatFree));

  /** @param {unknown} offered @param {string} words @param {(() => void) | undefined} act */
  const offer = (offered, words, act, kind = "") =>
    offered ? html`<button key=${words} class=${kind} onClick=${act}>${words}</button>` : null;
  return html`
    <p class="stage-note" aria-live="polite">
      ${state.removed.includes(player) && `${t("You were removed from your seat.")} `}
      ${arranged && phase !== "playing" ? html`<${ArrangedNote} state=${state} />` : note}
      ${roomier && ` ${t("Someone in the audience may want to play.")}`}
    </p>
    <div class="button-row">
      ${offer(choosing, t("Keep this seat"), () => ask({ type: "join", room: state.room, seat: you?.seat }), "primary")}
      ${state.held && changesSeats && !seatFree && html`<${StartHeld} state=${state} />`}
      ${offer(finished && !seatFree && again && you && !seats[you.seat]?.ready, t("Rematch"), again, wasReady(state) ? "" : "primary")}
      ${offer(canSit, t("Take a seat"), () => enterAs(), "primary")}
      ${(you || isHost) && holdingUp.map((seat) => html`<${RemoveAbsent} key=${seat.id} state=${state} game=${game} seat=${seat} isHost=${isHost} />`)}
      ${inCharge && changesSeats && game && html`<${StartNow} state=${state} game=${game} board=${board} isHost=${isHost} />`}
      ${offer(roomier, t("Make room for one more"), () => roomier && changeSeats(state, roomier))}
      ${inCharge && seatFree && state.teams && canShuffle(state) && html`<${Shuffle} state=${state}>${t("Shuffle the teams")}<//>`}
      ${offer(canFill, t("Fill with the computer"), () => ask({ type: "fill" }))}
      ${route.as === "host" && maySit && html`<${PlayHere} />`}
      ${offer(secondTab, t("Play as another player here"), () => switchPlayer({}), "quiet")}
      ${offer(you && finished && quick && !game?.retired && !wasReady(state), t("New opponent"), () => queueAgain(state))}
      ${finished && html`<a class="button" href="m/${state.match}">${t("Replay")}</a>`}
      ${game && html`<${OfferButtons} state=${state} game=${game} />`}
      <${WayOut} key=${`${state.match} ${phase} ${state.abort_ms === undefined}`} state=${state} player=${player} game=${game} />
      ${tournament && html`<${TournamentLink} code=${tournament} kind=${finished ? "primary" : ""} />`}
      <${PauseArena} state=${state} />
    </div>`;
}

export function PlayHere() {
  const words = t(
    "Play here? This stops being a shared screen, and whoever can see it will see your secrets.",
  );
  return html`<${AskFirst} words=${words} answers=${{ [t("Yes, play here")]: stopSharing }}>${t("Play on this screen")}<//>`;
}

/** Resigning or leaving, with a question first if that costs something. @param {Props} props */
function WayOut({ state, player, game }) {
  /** @param {string} label @param {string} yes @param {() => unknown} act @param {string | false} cost */
  const button = (label, yes, act, cost) =>
    cost
      ? html`<${AskFirst} key=${label} words=${cost} answers=${{ [yes]: act }}>${label}<//>`
      : html`<button key=${label} class="quiet" onClick=${act}>${label}</button>`;
  const hasCompany = otherPeople(state, player).length > 0;
  const leaving = button(t("Leave"), t("Yes, leave"), leave, hasCompany && leaveWords(state, player));
  const seat = seatInPlay(state);
  if (seat === undefined) return state.arranged ? null : leaving;

  const resign = () => ask({ type: "resign" });
  if (state.abort_ms !== undefined)
    return button(t("Abort"), t("Yes, abort"), resign, t("Abort this match? It counts for no one."));
  return [
    button(t("Resign"), t("Yes, resign"), resign, hasCompany && resignWords(state, seat, game)),
    state.untouched && leaving,
  ];
}
