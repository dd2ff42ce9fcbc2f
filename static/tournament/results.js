// The rounds so far, as a bracket or a table, and the ways to find one's way around them.
import { useLayoutEffect, useRef, useState } from "../lib/hooks.js";
import { Choice, html, shownName, store } from "../main.js";
import { listOf, locale, t } from "../texts.js";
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

  const partChoices = parts(whole).map((label, value) => ({ value, label }));
  const rounds = [
    t("[round] Latest"),
    ...whole.rounds.map((_, index) => (index + 1).toLocaleString(locale)),
  ].map((label, value) => ({
    value,
    label,
  }));
  return html`
    <div class="results" ref=${frame}>
      <${Chart} whole=${whole} part=${part} round=${round || whole.round} cast=${{ code: whole.tournament, players, marked: marked?.id }} />
      <div class="ticket-choices">
        ${partChoices.length > 1 && html`<${Choice} label=${t("Show")} choices=${partChoices} value=${part} pick=${(/** @type {number} */ picked) => setView({ sought, picked })} />`}
        ${Chart === Table && html`<${Choice} label=${t("Round")} choices=${rounds} value=${round} pick=${setRound} />`}
        <${FindPlayer} whole=${whole} sought=${sought} isHost=${isHost} pick=${(/** @type {string} */ sought) => setView({ sought })} />
        <${StandingsKey} format=${whole.format} players=${whole.players} />
      </div>
    </div>`;
}

/**
 * Points a player out, whom the host can then rename or remove.
 *
 * @param {{whole: Whole, sought: string, isHost: boolean, pick: (id: string) => void}} props
 */
export function FindPlayer({ whole, sought, isHost, pick }) {
  const names = whole.players
    .map((player) => ({ value: player.id, label: shownName(player) }))
    .sort((a, b) => alphabetically(a.label, b.label));
  const found = whole.players.find(({ id }) => id === sought);
  const subject = isHost && !found?.removed && found;
  return html`
    <${Choice} label=${t("Find a player")} choices=${[{ value: "", label: t("Nobody") }, ...names]} value=${found ? sought : ""} pick=${pick} />
    ${subject && html`<${Rename} key=${sought} whole=${whole} player=${subject}>${t("Rename")}<//>`}
    ${subject && whole.phase === "running" && html`<${Remove} whole=${whole} player=${subject}>${t("Remove")}<//>`}`;
}

/** @param {{tournament: Tournament, most?: number}} props */
export function StillPlaying({ tournament: { tournament, format, live, undecided, room: ownRoom }, most }) {
  if (format === "arena" && undecided === 0) return null;
  const links = live.slice(0, most).map(({ room, names }) => {
    const shown = names.map((name) => html`<bdi translate=${false}>${entrantName({ name })}</bdi>`);
    const [first, second] = shown;
    const words = shown.length > 2 ? listOf(shown, "unit") : t("{first} v {second}", { first, second });
    return html`<li key=${room}><${RoomLink} room=${room} code=${tournament} own=${room === ownRoom}>${words}<//></li>`;
  });
  return html`
    <section class="still-playing" aria-labelledby="still-playing">
      <h2 id="still-playing">${format === "arena" ? t("Now playing") : t("Still playing")}</h2>
      <ul>${links}</ul>
      ${undecided > links.length && html`<p class="aside">${t("and {count, number} more", { count: undecided - links.length })}</p>`}
    </section>`;
}
