// Takes a tournament's player to each match, and everyone back to the tournament after one.
import { chime, useVisible } from "../app/attention.js";
import { isResting, isStillIn, mayReturn, secondsUntil } from "../app/following.js";
import { html } from "../app/html.js";
import { secondsLeft } from "../app/places.js";
import { tournamentOf } from "../app/route.js";
import { ask, go, reconcile } from "../app/session.js";
import { store } from "../app/store.js";
import { clockFace, useSeconds, warningSeconds } from "../app/time.js";
import { useLayoutEffect, useRef } from "../lib/hooks.js";
import { t } from "../texts.js";

/** How long a result stays on show, unless that would use up much of the wait for the next match. */
const lingerMs = 5000;

/** A tournament that starts later than this is no reason to keep the screen on. */
const wakeFromSeconds = 3600;

/** A phone that locks would miss the next match. The browser lets go of the lock when the page is hidden. @param {boolean} wanted */
function useWakeLock(wanted) {
  useLayoutEffect(() => {
    if (!wanted) return undefined;
    const lock = navigator.wakeLock?.request("screen").catch(() => {}); // a low battery may forbid it
    return () => lock?.then((held) => held?.release());
  }, [wanted]);
}

/** Draws only a link, for a player who is busy with something else. */
export function TournamentReminder() {
  const { route, state, ending, tournament } = store;
  const visible = useVisible();
  const room = tournament?.room;
  const here = route.page === "room" && route.id === room && !route.as;
  const code = tournament?.tournament;
  useWakeLock(
    visible &&
      Boolean(tournament && isStillIn(tournament)) &&
      secondsUntil(tournament?.starts_ms) < wakeFromSeconds,
  );
  const resting = isResting();
  useLayoutEffect(() => {
    if (resting) reconcile(); // a hidden page has learnt that it follows an arena
  }, [resting]);
  // Whoever is busy on another page would only miss the next match too.
  const returns = visible && tournament && mayReturn(tournament) && tournamentOf(route) === code && code;
  useLayoutEffect(() => {
    if (returns) ask({ type: "enter", tournament: returns }, "wrong_phase");
  }, [returns]);

  // A player is taken to a room once, so that they can step out of it.
  const visited = useRef("");
  if (here && state) visited.current = state.room;
  const due = room && !here && room !== visited.current && tournamentOf(route) === code;

  const over = route.page === "room" && route.tournament && (ending || state?.phase === "finished");
  const lingers = over && visible;
  const move = useRef(() => {});
  move.current = () => {
    if (!due) return go(`t/${route.tournament}`, { replace: true });
    visited.current = room;
    go(`r/${room}`, { replace: true, tournament: code });
  };
  useLayoutEffect(() => {
    if (!lingers) return undefined;
    const timer = setTimeout(() => move.current(), Math.min(lingerMs, (tournament?.wait ?? Infinity) * 200));
    return () => clearTimeout(timer);
  }, [lingers, route.id]);
  useLayoutEffect(() => {
    // The news of the next match may overtake the end of the player's last.
    const awaitsResult = visible && route.page === "room" && !route.as && (state?.you || ending);
    if (due && !awaitsResult) move.current();
  });

  // A room that waits for the player calls on every page, even in a tab that does not follow its tournament.
  const waiting = store.places?.find((place) => place.wait_ms && !place.attended && place.room !== route.id);
  if (waiting && !(due && waiting.room === room))
    return html`<${Call} key=${waiting.room} room=${waiting.room} waitMs=${waiting.wait_ms} />`;
  const calls = room && !here && !due && room !== state?.room && route.page !== "tournament";
  return calls ? html`<${Call} key=${room} room=${room} />` : null;
}

/** @param {{room: string, waitMs?: number}} props `waitMs` is the place's, if the player stands to lose. */
function Call({ room, waitMs = 0 }) {
  const own = store.tournament?.room === room ? store.tournament : undefined;
  const left = useSeconds(() => secondsLeft({ clock_ms: waitMs }));
  const timed = waitMs > 0;
  const low = timed && left <= warningSeconds;
  useLayoutEffect(() => chime(low ? "hurry" : "turn"), [timed, low]);
  const words = own
    ? t("Go to your match in {tournament}", { tournament: html`<bdi>${own.name}</bdi>` })
    : t("Go to your match in the tournament");
  return html`
    <aside aria-label=${t("Your tournament")}>
      <a href="r/${room}" data-tournament=${own?.tournament} class=${low ? "low" : ""}>
        <span>${words}</span>
        ${timed && html`<b role="timer" aria-live="off">${clockFace(left)}</b>`}
      </a>
    </aside>`;
}
