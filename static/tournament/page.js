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
import { Arena } from "./arena.js";
import { UntilStart } from "./countdown.js";
import { Entrants } from "./entrants.js";
import { Form } from "./form.js";
import { charts, formats } from "./formats.js";
import { HostActions, Start } from "./host.js";
import { OwnLine, OwnPart } from "./own-part.js";
import { Podium } from "./podium.js";
import { Results, StillPlaying } from "./results.js";
import { Season } from "./season.js";
import { Standings, StandingsKey } from "./standings.js";
import { useWhole } from "./whole.js";

/** @import {Game} from "../api-types.js" */
/** @import {Tournament} from "../protocol.js" */

/** @param {Tournament} tournament */
function earlyEnd({ ended_early, round }) {
  if (ended_early === "host") return t("The host ended it early.");
  if (ended_early === "too_many_pairings") return t("It ended early, as an arena can hold no more matches.");
  return ended_early === "too_few_players"
    ? t("It ended after round {round, number}, as too few players were left.", { round })
    : t(
        "It ended after round {round, number}, as no other round could be made without two players meeting again.",
        { round },
      );
}

/** @param {{id: string, games: Game[]}} props */
export function Page({ id, games }) {
  const { tournament, ending, welcome } = store;
  const { view } = store.route;
  if (!id) return html`<${Form} games=${games} />`;
  if (view === "season") return html`<${Season} id=${id} />`;
  if (tournament?.tournament === id && welcome) {
    if (view) return html`<${Form} games=${games} from=${tournament} view=${view} />`;
    return html`<${Followed} tournament=${tournament} isHost=${tournament.host === welcome.player.id} games=${games} />`;
  }
  if (!ending) return html`<${Loading} />`;
  if (ending.code !== "not_found")
    return html`<${DeadEnd} title=${t("You cannot go in")}>${refusalWords(ending)}<//>`;
  return html`
    <${DeadEnd} title=${t("No such tournament")}>
      ${t("Check the code, or ask for a new link. The tournament may have been deleted, or have expired.")}
    <//>`;
}

/** @param {{tournament: Tournament, isHost: boolean, games: Game[]}} props */
function Followed({ tournament, isHost, games }) {
  const { tournament: code, name, phase, format, seq, you, leaders, starts } = tournament;
  useTitle(name);
  const big = isHost || (!you && phase !== "open" && matchMedia("(min-width: 62rem)").matches);
  const isArena = format === "arena" && phase !== "open";
  // Players are many, so they load the whole tournament only while they ask for it, and less often than a big screen.
  const [asked, setAsked] = useState(false);
  const wantsWhole = (big || asked) && !isArena;
  const loaded = useWhole(code, wantsWhole ? seq : 0, big);
  const { whole, failed } = wantsWhole ? loaded : { whole: undefined, failed: false };
  const shown = whole?.phase !== "open" && whole;

  const hasSign = Boolean(you || !big || store.naming);
  const sign = hasSign && html`<${OwnPart} tournament=${tournament} />`;
  const inRounds = phase === "running" && !isArena;
  const chart = phase === "open" ? charts.players : formats[format].chart;
  return html`
    <div class="tournament ${big ? "big" : ""} ${phase}">
      <${Heading} tournament=${tournament} games=${games} big=${big}>
        ${!hasSign && !isHost && phase === "running" && html`<${OwnLine} tournament=${tournament} />`}
        ${tournament.after && html`<a class="button quiet" href="t/${code}/season">${t("Season")}</a>`}
        ${isHost && html`<${HostActions} tournament=${tournament} />`}
      <//>
      ${phase === "open" && Boolean(starts) && html`<${UntilStart} tournament=${tournament} />`}
      ${phase === "finished" && html`<${Podium} tournament=${tournament} players=${whole?.phase === "finished" ? whole.players : leaders} />`}
      ${isArena ? html`<${Arena} tournament=${tournament} isHost=${isHost} big=${big} asked=${asked}>${sign}<//>` : sign}
      ${
        phase === "open" &&
        html`
          <div class="admission">
            ${isHost && html`<${Invite} code=${code} path="t/${code}" title=${name} />`}
            ${whole && html`<${Entrants} whole=${whole} isHost=${isHost}>${isHost && html`<${Start} tournament=${tournament} />`}<//>`}
          </div>`
      }
      ${inRounds && html`<${StillPlaying} tournament=${tournament} />`}
      ${inRounds && !shown && !big && format !== "knockout" && html`<${Standings} caption=${t("Leaders")} players=${leaders} /><${StandingsKey} format=${format} players=${leaders} />`}
      ${shown && html`<${Results} whole=${shown} isHost=${isHost} />`}
      ${failed && html`<p class="fault" role="alert">${chart.failed}</p>`}
      <div class="button-row">
        ${!big && !(isArena && tournament.entered <= leaders.length) && html`<button key="chart" onClick=${() => setAsked(!asked)}>${asked ? chart.hide : chart.show}</button>`}
        ${phase !== "open" && html`<a key="csv" class="button" href="api/tournaments/${code}/standings.csv" download>${t("Download the standings (CSV)")}</a>`}
      </div>
    </div>`;
}

/** @param {{tournament: Tournament, games: Game[], big: boolean, children: unknown}} props */
function Heading({ tournament, games, big, children }) {
  const { tournament: code, name, phase, format, minutes, rated } = tournament;
  const facts = [
    fullTitle(games, tournament),
    minutes
      ? t("Arena of {minutes, plural, one {# minute} other {# minutes}}", { minutes })
      : formats[format].label,
    clockWords(tournament),
    rated && t("rated"),
    phase !== "open" && t("code {code}", { code }),
  ];
  return html`
    <div class="tournament-heading">
      <h1><bdi>${name}</bdi></h1>
      <p class="aside">${facts.filter(Boolean).join(" · ")}</p>
      <p class="tournament-progress" aria-live=${big ? "polite" : "off"}>${progress(tournament)}</p>
      ${phase === "finished" && tournament.ended_early && html`<p class="aside">${earlyEnd(tournament)}</p>`}
      <div class="button-row">${children}</div>
    </div>`;
}

/** @param {Tournament} tournament */
function progress({ phase, format, entered, round, last_round, finishing }) {
  if (phase === "finished")
    return t("{entered, plural, one {# player} other {# players}} took part", { entered });
  if (phase === "open" || format === "arena")
    return t("{entered, plural, one {# player} other {# players}} so far", { entered });
  return finishing
    ? t("Finishing the last matches")
    : t("Round {round, number} of {rounds, number}", { round, rounds: last_round });
}
