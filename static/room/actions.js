import { html } from "../app/html.js";
import { ask, enterAs, leave, switchPlayer } from "../app/session.js";
import { store } from "../app/store.js";
import { queueAgain, wasReady } from "./abort.js";
import { ShuffleTeams, StartNow } from "./arrange.js";
import { ArrangedNote, TournamentLink } from "./arranged.js";
import { spectatorNote, tableNote } from "./notes.js";
import { OfferButtons } from "./offers.js";
import { otherPeople, usePowers } from "./powers.js";
import { AskFirst } from "./question.js";
import { RemoveAbsent } from "./seats.js";

/** @import {Game} from "../api-types.js" */
/** @import {State} from "../protocol.js" */
/** @typedef {{state: State, player: string}} Props */

/**
 * What the room is waiting for, and what the viewer can do about it.
 *
 * @param {Props & {game?: Game, again?: () => void}} props
 */
export function Actions({ state, player, game, again }) {
  const { phase, seats, you, quick, arranged, tournament } = state;
  const { route, welcome } = store;
  const { isHost, inCharge, changesSeats } = usePowers(state, player);
  const seatFree = phase !== "playing" && !arranged && seats.includes(null);
  const finished = phase === "finished";
  const canSit = route.as === "spectator" && (seatFree || seats.some((seat) => seat?.id === player));
  const canFill = changesSeats && seatFree && !game?.people_only && seats.some((seat) => seat && !seat.bot);
  const cameSeated = welcome?.rooms?.includes(state.room) && store.created !== state.room;
  const secondTab = you && seatFree && !quick && cameSeated && welcome?.token;
  const holdingUp = otherPeople(state, player).filter((seat) => seat.removable_ms !== undefined);

  const note =
    you || route.as === "host" ? tableNote(state, player, game, changesSeats) : spectatorNote(seatFree);

  /** @param {unknown} offered @param {string} words @param {(() => void) | undefined} act */
  const offer = (offered, words, act, kind = "") =>
    offered ? html`<button key=${words} class=${kind} onClick=${act}>${words}</button>` : null;
  return html`
    <p class="stage-note" aria-live="polite">
      ${state.removed.includes(player) && "You were removed from your seat. "}
      ${arranged && phase !== "playing" ? html`<${ArrangedNote} state=${state} />` : note}
    </p>
    <div class="button-row">
      ${offer(finished && !seatFree && again && you && !seats[you.seat]?.ready, "Rematch", again, wasReady(state) ? "" : "primary")}
      ${offer(canSit, "Take a seat", () => enterAs(), "primary")}
      ${inCharge && changesSeats && game && html`<${StartNow} state=${state} game=${game} isHost=${isHost} />`}
      ${inCharge && seatFree && state.teams && html`<${ShuffleTeams} state=${state} />`}
      ${offer(canFill, "Fill with the computer", () => ask({ type: "fill" }))}
      ${offer(secondTab, "Play as another player here", () => switchPlayer({}), "quiet")}
      ${offer(you && finished && quick && !game?.retired && !wasReady(state), "New opponent", () => queueAgain(state))}
      ${finished && html`<a class="button" href="m/${state.match}">Replay</a>`}
      ${(you || isHost) && holdingUp.map((seat) => html`<${RemoveAbsent} key=${seat.id} seat=${seat} standIn=${game?.stand_in} isHost=${isHost} />`)}
      ${game && html`<${OfferButtons} state=${state} game=${game} />`}
      <${WayOut} key=${`${state.match} ${phase} ${state.abort_ms === undefined}`} state=${state} player=${player} />
      ${tournament && html`<${TournamentLink} code=${tournament} kind=${finished ? "primary" : ""} />`}
    </div>`;
}

/** Resigning or leaving, with a question first if that costs something and others are there. @param {Props} props */
function WayOut({ state, player }) {
  const { phase, you, out, score, host, locked } = state;
  const alone = otherPeople(state, player).length === 0;
  /** @param {string} label @param {() => unknown} act @param {string | false} cost */
  const button = (label, act, cost) =>
    alone || !cost
      ? html`<button class="quiet" onClick=${act}>${label}</button>`
      : html`<${AskFirst} words=${cost} answers=${{ [`Yes, ${label.toLowerCase()}`]: act }}>${label}<//>`;

  if (you && phase === "playing" && !out[you.seat]) {
    const resign = () => ask({ type: "resign" });
    if (state.abort_ms !== undefined)
      return button("Abort", resign, "Abort this match? It counts for no one.");
    return html`
      ${button("Resign", resign, `Resign, and lose this match?${state.rated ? " It costs you rating." : ""}`)}
      ${state.untouched && button("Leave", leave, false)}`;
  }
  if (state.arranged) return null;
  const cost =
    (host === player && !you && "Leave, and make one of the players the host?") ||
    (you !== undefined && score[player] > 0 && "Leave, and give up your seat and your score?") ||
    (you !== undefined && locked && "Leave? The room is locked, so you cannot come back.");
  return button("Leave", leave, cost);
}
