// What an arranged room has in place of the invitation, the seats' controls and the rematch.
import { html } from "../app/html.js";
import { ask, go } from "../app/session.js";
import { store } from "../app/store.js";
import { clockFace, useSeconds } from "../app/time.js";
import { DeadEnd } from "../parts/dead-end.js";
import { outcomeWords } from "../parts/tournament-words.js";
import { nameList, spaced } from "../parts/words.js";
import { t } from "../texts.js";
import { secondsLeft } from "./powers.js";

/** @import {Seat, State} from "../protocol.js" */

/** For the times before and after the match. @param {{state: State}} props */
export function ArrangedNote({ state: { phase, seats, days, you, tournament, wait_ms = 0 } }) {
  const left = useSeconds(() => secondsLeft(wait_ms));
  if (phase === "finished") return tournament && t("The tournament goes on in a moment.");
  const awaited = /** @type {Seat[]} */ (
    seats.filter((seat) => seat && !(seat.ready && (seat.online || days)))
  );
  const timer = html`<b role="timer" aria-live="off">${clockFace(left)}</b>`;
  return spaced([
    awaited.length > 0 && t("Waiting for {names}.", { names: nameList(awaited) }),
    seats.includes(null) && t("A seat is kept for a player who has left."),
    you && days > 0 && t("You can close the page: the match starts once everyone has been here."),
    tournament &&
      (seats.length > 2
        ? t("If anyone is not here in {left}, the match is called off.", { left: timer })
        : t("Whoever is not here in {left} loses.", { left: timer })),
    tournament && you && seats[you.seat]?.ready && t("If you step out, you will be called back."),
  ]);
}

/** At the end of an arena's match, before the player is paired again. @param {{state: State}} props */
export function PauseArena({ state: { phase, you, tournament } }) {
  const followed = store.tournament;
  if (phase !== "finished" || !you || followed?.format !== "arena" || followed.tournament !== tournament)
    return null;
  const pause = () => {
    // Requests go in order, so this one is in before the tab follows again. The arena may have ended meanwhile.
    ask({ type: "pause", tournament: followed.tournament });
    go(`t/${tournament}`, { replace: true });
  };
  return html`<button onClick=${pause}>${t("[arena] Pause")}</button>`;
}

/** @param {{code: string, kind?: string}} props */
export const TournamentLink = ({ code, kind = "" }) =>
  html`<a class="button ${kind}" href="t/${code}">${t("Back to the tournament")}</a>`;

/**
 * The ways in which a tournament's room can end, or be found to have ended, with no result on show.
 *
 * @type {Record<string, [title: string, words: string]>}
 */
export const unplayedEndings = {
  no_show: [t("The match was not played"), t("A player missed it, or is no longer in the tournament.")],
  failed: [
    t("This room broke down"),
    t("A match that breaks is played again once, and then counts as a draw."),
  ],
  room_not_found: [t("This room has closed"), t("The tournament has its result.")],
};

/** Says why a tournament's room has closed. The tournament tells that, a moment after the room has. @param {{code: string}} props */
export function NotPlayed({ code }) {
  const { route, tournament } = store;
  const last = tournament?.you?.last;
  const reason = tournament && last?.room === route.id && outcomeWords(last, tournament);
  const [title, words] = unplayedEndings[code];
  return html`
    <${DeadEnd} title=${title} next=${html`<${TournamentLink} code=${route.tournament} kind="primary" />`}>
      ${reason || words}
    <//>`;
}
