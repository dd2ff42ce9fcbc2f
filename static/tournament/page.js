// A tournament's page. The server sends this folder as one file, which must take the rest of the page from main.js.
import { useState } from "../lib/hooks.js";
import {
  clockWords,
  DeadEnd,
  fullTitle,
  html,
  Invite,
  Loading,
  refusalWords,
  store,
  useTitle,
} from "../main.js";
import { t } from "../texts.js";
import { Entrants, Start } from "./entrants.js";
import { Form } from "./form.js";
import { charts, formats } from "./formats.js";
import { OwnLine, OwnPart } from "./own-part.js";
import { Podium } from "./podium.js";
import { Results, StillPlaying } from "./results.js";
import { Standings, StandingsKey } from "./standings.js";
import { useWhole } from "./whole.js";

/** @import {Game} from "../api-types.js" */
/** @import {Tournament} from "../protocol.js" */

/** @param {Tournament} tournament */
const earlyEnd = ({ ended_early, round }) =>
  ended_early === "too_few_players"
    ? t("It ended after round {round, number}, as too few players were left.", { round })
    : t(
        "It ended after round {round, number}, as no other round could be made without two players meeting again.",
        { round },
      );

/** @param {{id: string, games: Game[]}} props */
export function Page({ id, games }) {
  const { tournament, ending, welcome } = store;
  if (!id) return html`<${Form} games=${games} />`;
  if (tournament?.tournament === id && welcome)
    return html`<${Followed} tournament=${tournament} isHost=${tournament.host === welcome.player.id} games=${games} />`;
  if (!ending) return html`<${Loading} />`;
  if (ending.code !== "not_found")
    return html`<${DeadEnd} title=${t("You cannot go in")}>${refusalWords(ending)}<//>`;
  return html`
    <${DeadEnd} title=${t("No such tournament")}>
      ${t("Check the code, or ask for a new link. A tournament that never begins closes after a day.")}
    <//>`;
}

/** @param {{tournament: Tournament, isHost: boolean, games: Game[]}} props */
function Followed({ tournament, isHost, games }) {
  const { tournament: code, name, phase, format, seq, you, leaders } = tournament;
  useTitle(name);
  const big = isHost || (!you && phase !== "open" && matchMedia("(min-width: 62rem)").matches);
  // Players are many, so they load the whole tournament only while they ask for it, and less often than a big screen.
  const [asked, setAsked] = useState(false);
  const loaded = useWhole(code, big || asked ? seq : 0, big);
  const { whole, failed } = big || asked ? loaded : { whole: undefined, failed: false };
  const shown = whole?.phase !== "open" && whole;

  const hasSign = you || !big || store.naming;
  const chart = phase === "open" ? charts.players : formats[format].chart;
  const facts = [fullTitle(games, tournament), formats[format].label, clockWords(tournament)];
  return html`
    <div class="tournament ${big ? "big" : ""} ${phase}">
      <div class="tournament-heading">
        <h1><bdi>${name}</bdi></h1>
        <p class="aside">${facts.join(" · ")}${phase !== "open" && ` · ${t("code {code}", { code })}`}</p>
        <p class="tournament-progress" aria-live=${big ? "polite" : "off"}>${progress(tournament)}</p>
        ${!hasSign && !isHost && phase === "running" && html`<${OwnLine} tournament=${tournament} />`}
        ${tournament.ended_early && html`<p class="aside">${earlyEnd(tournament)}</p>`}
      </div>
      ${phase === "finished" && html`<${Podium} tournament=${tournament} players=${whole?.phase === "finished" ? whole.players : leaders} />`}
      ${hasSign && html`<${OwnPart} tournament=${tournament} />`}
      ${
        phase === "open" &&
        html`
          <div class="admission">
            ${isHost && html`<${Invite} code=${code} path="t/${code}" title=${name} />`}
            ${whole && html`<${Entrants} whole=${whole} isHost=${isHost}>${isHost && html`<${Start} tournament=${tournament} />`}<//>`}
          </div>`
      }
      ${phase === "running" && html`<${StillPlaying} tournament=${tournament} />`}
      ${phase === "running" && !shown && !big && format !== "knockout" && html`<${Standings} caption=${t("Leaders")} players=${leaders} /><${StandingsKey} format=${format} players=${leaders} />`}
      ${shown && html`<${Results} whole=${shown} isHost=${isHost} />`}
      ${failed && html`<p class="fault" role="alert">${chart.failed}</p>`}
      <div class="button-row">
        ${!big && html`<button key="chart" onClick=${() => setAsked(!asked)}>${asked ? chart.hide : chart.show}</button>`}
        ${phase !== "open" && html`<a key="csv" class="button" href="api/tournaments/${code}/standings.csv" download>${t("Download the standings (CSV)")}</a>`}
      </div>
    </div>`;
}

/** @param {Tournament} tournament */
function progress({ phase, entered, round, last_round }) {
  if (phase === "open") return t("{entered, plural, one {# player} other {# players}} so far", { entered });
  return phase === "running"
    ? t("Round {round, number} of {rounds, number}", { round, rounds: last_round })
    : t("{entered, plural, one {# player} other {# players}} took part", { entered });
}
