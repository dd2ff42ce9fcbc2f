// Who is online, and the search for anyone.
import { html } from "../app/html.js";
import { useEffect, useState } from "../lib/hooks.js";
import { locale, t } from "../texts.js";
import { call, wholeList } from "./api.js";
import { useFresh } from "./fresh.js";
import { Awaited, addressOf, Panel, PersonLink, Rows, withValue } from "./parts.js";
import { useSteady } from "./steady.js";

/** @import {Connected, Found} from "./types.js" */

const typingMs = 250;
const enoughFound = 20;
const { compare } = new Intl.Collator(locale);

/** @param {Found} player */
export const marksOf = ({ online, member, banned }) =>
  [online ? t("Online") : t("Offline"), member && t("Member"), banned && t("Banned")]
    .filter(Boolean)
    .join(" · ");

/** @param {{player: Found, note: unknown}} props */
const Row = ({ player, note }) =>
  html`<li class="owner-person"><${PersonLink} person=${player} /><span class="aside">${note}</span></li>`;

/** @param {{connected: Connected[]}} props */
function Online({ connected }) {
  const byName = connected.toSorted((a, b) => compare(a.name, b.name));
  const players = useSteady(byName, ({ id }) => id);
  const count = players.filter(({ gone }) => !gone).length;
  return html`
    <${Panel} title=${t("Online: {count, number}", { count })}>
      <${Rows} none=${t("Nobody is online.")}>
        ${players.map(
          (player) =>
            html`<${Row} key=${player.id} player=${player} note=${player.gone ? t("Offline") : html`<code>${player.address}</code>`} />`,
        )}
      <//>
    <//>`;
}

/** On a large server a page may be empty, and the next one not. @param {string} name */
async function find(name) {
  const players = [];
  let next = "";
  do {
    const page = await call("GET", `search?${new URLSearchParams({ name, cursor: next })}`);
    players.push(...page.players);
    next = page.next;
  } while (next && players.length < enoughFound);
  return { players, next };
}

/** The last match tells namesakes apart. @param {Found} player */
const foundNote = (player) =>
  html`${marksOf(player)}${player.played ? html`<br />${t("Last played {time, date, medium}", { time: player.played })}` : ""}`;

/** @param {{name: string}} props */
function Search({ name }) {
  const { value, error } = useFresh(name, () => find(name));
  if (!value || error) return html`<${Awaited} error=${error} />`;
  return html`
    <${Panel} title=${t("Found")}>
      <${Rows} none=${t("Nobody has that name.")}>
        ${value.players.map((/** @type {Found} */ player) => html`<${Row} key=${player.id} player=${player} note=${foundNote(player)} />`)}
      <//>
      ${value.next && html`<p class="aside">${t("There are more. Type more of the name.")}</p>`}
    <//>`;
}

export function Players() {
  // The history has the search, so that Back from a player finds it again.
  const [typed, setTyped] = useState(/** @type {string} */ (history.state?.sought ?? ""));
  const [sought, seek] = useState(typed.trim());
  useEffect(() => {
    const timer = setTimeout(() => {
      history.replaceState({ ...history.state, sought: typed }, "");
      seek(typed.trim());
    }, typingMs);
    return () => clearTimeout(timer);
  }, [typed]);
  const { value: connected, error } = useFresh("players", () => wholeList("players"));
  const online = connected ? html`<${Online} connected=${connected} />` : html`<${Awaited} error=${error} />`;
  return html`
    <div class="owner-row">
      <label class="owner-field">
        ${t("Search by name")}
        <input type="search" autocomplete="off" maxlength="100" value=${typed} onInput=${withValue(setTyped)} />
      </label>
      <a class="button" href=${addressOf("bans")}>${t("Bans")}</a>
    </div>
    ${sought ? html`<${Search} name=${sought} />` : online}`;
}
