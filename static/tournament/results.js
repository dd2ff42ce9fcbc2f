// The rounds so far, as a bracket or a table, and the ways to find one's way around them.
import { useLayoutEffect, useRef, useState } from "../lib/hooks.js";
import { Choice, html, shownName, store } from "../main.js";
import { locale, t } from "../texts.js";
import { Bracket, bracketPart, bracketParts } from "./bracket.js";
import { Remove, Rename } from "./entrants.js";
import { RoomLink } from "./pairing.js";
import { entrantName, StandingsKey } from "./standings.js";
import { Table, tablePart, tableParts } from "./table.js";

/** @import {Tournament} from "../protocol.js" */
/** @import {Whole} from "./whole.js" */

// Each shows a part of 32 players at a time, names its parts, and knows the one to show for a player or for nobody.
const bracket = { Chart: Bracket, parts: bracketParts, partFor: bracketPart };
const table = { Chart: Table, parts: tableParts, partFor: tablePart };

const alphabetically = new Intl.Collator(locale, { numeric: true }).compare;

/** @param {{whole: Whole, isHost: boolean}} props */
export function Results({ whole, isHost }) {
  const { Chart, parts, partFor } = whole.format === "knockout" ? bracket : table;
  const players = new Map(whole.players.map((player) => [player.id, player]));
  const [{ sought, picked }, setView] = useState(
    /** @type {{sought: string, picked?: number}} */ ({ sought: "" }),
  );
  const [round, setRound] = useState(0);
  const marked = players.get(sought || (store.welcome?.player.id ?? ""));
  const part = picked ?? partFor(whole, marked);

  const frame = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    if (sought)
      frame.current?.querySelector(".marked")?.scrollIntoView({ block: "nearest", inline: "center" });
  }, [sought]);

  const names = whole.players
    .map((player) => ({ value: player.id, label: shownName(player) }))
    .sort((a, b) => alphabetically(a.label, b.label));
  const partChoices = parts(whole).map((label, value) => ({ value, label }));
  const rounds = [
    t("[round] Latest"),
    ...whole.rounds.map((_, index) => (index + 1).toLocaleString(locale)),
  ].map((label, value) => ({
    value,
    label,
  }));
  const removable = isHost && whole.phase === "running" && sought && marked && !marked.removed;
  return html`
    <div class="results" ref=${frame}>
      <${Chart} whole=${whole} part=${part} round=${round || whole.round} cast=${{ code: whole.tournament, players, marked: marked?.id }} />
      <div class="ticket-choices">
        ${partChoices.length > 1 && html`<${Choice} label=${t("Show")} choices=${partChoices} value=${part} pick=${(/** @type {number} */ picked) => setView({ sought, picked })} />`}
        ${Chart === Table && html`<${Choice} label=${t("Round")} choices=${rounds} value=${round} pick=${setRound} />`}
        <${Choice} label=${t("Find a player")} choices=${[{ value: "", label: t("Nobody") }, ...names]} value=${sought} pick=${(/** @type {string} */ sought) => setView({ sought })} />
        ${isHost && sought && marked && !marked.removed && html`<${Rename} key=${marked.id} whole=${whole} player=${marked}>${t("Rename")}<//>`}
        ${removable && html`<${Remove} whole=${whole} player=${marked}>${t("Remove")}<//>`}
        <${StandingsKey} format=${whole.format} players=${whole.players} />
      </div>
    </div>`;
}

/** @param {{tournament: Tournament}} props */
export function StillPlaying({ tournament: { tournament, live, undecided, room: ownRoom } }) {
  const links = live.map(({ room, names }) => {
    const [first, second] = names.map((name) => html`<bdi translate=${false}>${entrantName({ name })}</bdi>`);
    return html`<li key=${room}><${RoomLink} room=${room} code=${tournament} own=${room === ownRoom}>${t("{first} v {second}", { first, second })}<//></li>`;
  });
  return html`
    <section class="still-playing" aria-labelledby="still-playing">
      <h2 id="still-playing">${t("Still playing")}</h2>
      <ul>${links}</ul>
      ${undecided > live.length && html`<p class="aside">${t("and {count, number} more", { count: undecided - live.length })}</p>`}
    </section>`;
}
