// Takes a tournament's player to each match, and everyone back to the tournament after one.
import { chime, useVisible } from "../app/attention.js";
import { html } from "../app/html.js";
import { tournamentOf } from "../app/route.js";
import { go } from "../app/session.js";
import { store } from "../app/store.js";
import { useLayoutEffect, useRef } from "../lib/hooks.js";

/** How long a result stays on show, unless that would use up much of the wait for the next match. */
const lingerMs = 5000;

/** Draws only a link, for a player who is busy with something else. */
export function TournamentReminder() {
  const { route, state, ending, tournament } = store;
  const visible = useVisible();
  const room = tournament?.room;
  const here = route.page === "room" && route.id === room && !route.as;
  const code = tournament?.tournament;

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

  const calls = room && !here && !due && room !== state?.room && route.page !== "tournament";
  useLayoutEffect(() => {
    if (calls) chime("turn");
  }, [calls, room]);
  if (!calls) return null;
  return html`
    <aside aria-label="Your tournament">
      <a href="r/${room}"><span>Go to your match in <bdi>${tournament.name}</bdi></span></a>
    </aside>`;
}
