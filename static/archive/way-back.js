// From a replay to its tournament. Anyone may have a replay's link, so neither that link nor the record has the
// tournament's code: the page looks for the match in the tournaments whose codes the visitor already has.
import { unlessMissing } from "../app/api.js";
import { html } from "../app/html.js";
import { forgetTournament, knownTournaments } from "../app/known-tournaments.js";
import { useLoaded } from "../app/load.js";
import { fetchOwn } from "../app/session.js";
import { store } from "../app/store.js";
import { t } from "../texts.js";

/** @import {MatchRecord} from "../api-types.js" */
/** @import {Known} from "../app/known-tournaments.js" */
/** @import {Whole} from "../tournament/whole.js" */

/** @param {{record: MatchRecord}} props */
export function WayBack({ record }) {
  const given = store.route.tournament;
  const player = store.welcome?.player.id;
  const found = useLoaded(player, async () => (!given && player ? findTournament(record) : undefined));
  const code = given ?? found.value;
  return code ? html`<a class="aside" href="t/${code}">${t("Back to the tournament")}</a>` : null;
}

/** @param {MatchRecord} record @returns {Promise<string | undefined>} */
async function findTournament({ event, match }) {
  if (!event) return undefined;
  /** @type {{tournaments: Known[]}} */
  const own = await fetchOwn("api/me/tournaments");
  const namesakes = [...knownTournaments(), ...own.tournaments].filter(({ name }) => name === event);
  for (const code of new Set(namesakes.map(({ tournament }) => tournament))) {
    /** @type {Whole | undefined} */
    const whole = await fetchOwn(`api/tournaments/${code}`).catch(unlessMissing);
    if (!whole) forgetTournament(code); // asking again would count as a wrong code
    if (whole?.rounds.flat().some(({ matches }) => matches.includes(match))) return code;
  }
  return undefined;
}
