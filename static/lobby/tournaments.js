// The way to run a tournament, and those that the player hosts or has entered.
import { isStillIn, noteTournament } from "../app/following.js";
import { fullTitle } from "../app/games.js";
import { html } from "../app/html.js";
import { useLoaded } from "../app/load.js";
import { fetchOwn, go, reconcile } from "../app/session.js";
import { store } from "../app/store.js";
import { useLayoutEffect } from "../lib/hooks.js";
import { t } from "../texts.js";
import { Listing } from "./listings.js";

/** @import {Game} from "../api-types.js" */
/** @import {Tournament} from "../protocol.js" */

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

  const listings = own
    .map((one) => (one.tournament === followed?.tournament && followed.seq > one.seq ? followed : one))
    .map(
      (one) => html`
        <${Listing} key=${one.tournament} title=${html`<bdi>${one.name}</bdi>`} urgent=${one.room}
          actions=${{ [t("[verb] Open")]: () => go(`t/${one.tournament}`) }}>
          ${fullTitle(games, one)} · ${progress(one)}
        <//>`,
    );
  return html`
    <div class="panel lobby-tournaments">
      <h2>${t("For a class or a club")}</h2>
      <a class="button" href="t">${t("Tournament")}</a>
      ${listings.length > 0 && html`<ul class="listings" aria-label=${t("Your tournaments")}>${listings}</ul>`}
    </div>`;
}

/** @param {Tournament} tournament */
function progress({ phase, room, round, last_round }) {
  if (room) return t("your match is on");
  if (phase === "running")
    return t("round {round, number} of {rounds, number}", { round, rounds: last_round });
  return phase === "open" ? t("[tournament] not started") : t("[tournament] finished");
}
