// The way to run a tournament, those that the player hosts or has entered, and the public ones.
import { isStillIn, noteTournament } from "../app/following.js";
import { fullTitle } from "../app/games.js";
import { html } from "../app/html.js";
import { useLoaded } from "../app/load.js";
import { fetchOwn, go, reconcile } from "../app/session.js";
import { store } from "../app/store.js";
import { dateAndTime } from "../app/time.js";
import { useLayoutEffect } from "../lib/hooks.js";
import { t } from "../texts.js";
import { Listing } from "./listings.js";

/** @import {Game} from "../api-types.js" */
/** @import {Tournament, TournamentListing} from "../protocol.js" */
/** @typedef {TournamentListing & Partial<Tournament>} Listed */

/** @param {{games: Game[]}} props */
export function Tournaments({ games }) {
  const { welcome, tournament: followed } = store;
  const { value } = useLoaded(welcome?.player.id, () => fetchOwn("api/me/tournaments"));
  /** @type {Tournament[]} */
  const own = value?.tournaments ?? [];
  // So a player on another device is called to their match too.
  useLayoutEffect(() => {
    const current = own.find(isStillIn);
    if (!current || (followed && isStillIn(followed))) return;
    noteTournament(current);
    reconcile();
  }, [value]);

  const latest = own.map((one) =>
    one.tournament === followed?.tournament && followed.seq > one.seq ? followed : one,
  );
  const open = (store.lobby?.tournaments ?? []).filter(
    ({ tournament }) => !own.some((one) => one.tournament === tournament),
  );
  /** @param {string} label @param {Listed[]} tournaments */
  const list = (label, tournaments) => {
    const listings = tournaments.map(
      (one) => html`
        <${Listing} key=${one.tournament} title=${html`<bdi>${one.name}</bdi>`} urgent=${one.room}
          actions=${{ [t("[verb] Open")]: () => go(`t/${one.tournament}`) }}>
          ${[fullTitle(games, one), one.rated && t("Rated"), progress(one)].filter(Boolean).join(" · ")}
        <//>`,
    );
    return listings.length > 0 && html`<ul class="listings" aria-label=${label}>${listings}</ul>`;
  };
  return html`
    <div class="panel lobby-tournaments">
      <h2>${t("For a class or a club")}</h2>
      <a class="button" href="t">${t("Tournament")}</a>
      ${list(t("Public tournaments"), open)}
      ${list(t("Your tournaments"), latest)}
    </div>`;
}

/** @param {Listed} tournament */
function progress({ phase, format, room, round, last_round, starts }) {
  if (room) return t("your match is on");
  if (phase === "finished") return t("[tournament] finished");
  if (phase === "open")
    return starts ? t("starts {time}", { time: dateAndTime(starts) }) : t("[tournament] not started");
  return round && format !== "arena"
    ? t("round {round, number} of {rounds, number}", { round, rounds: last_round })
    : t("in play");
}
