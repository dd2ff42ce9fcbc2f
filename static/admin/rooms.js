// The rooms that someone is in.
import { html } from "../app/html.js";
import { AskFirst } from "../room/question.js";
import { listOf, t } from "../texts.js";
import { call, wholeList } from "./api.js";
import { change, useFresh } from "./fresh.js";
import { Awaited, gameTitle, Panel, PersonLink, Rows } from "./parts.js";
import { useSteady } from "./steady.js";

/** @import {OpenRoom, Server, Settings} from "./types.js" */

/** @type {Record<string, string>} */
const phases = { waiting: t("Waiting to start"), playing: t("Being played"), finished: t("Match over") };

/** @param {{room: string, disabled?: boolean}} props */
export function CloseRoom({ room, disabled }) {
  const close = () => change(call("DELETE", `rooms/${room}`), t("Room {room} is closed.", { room }));
  const words = t(
    "Close room {room}? Everyone is sent out, and a match that is being played has no result.",
    { room },
  );
  return html`
    <${AskFirst} kind="" disabled=${disabled} words=${words} answers=${{ [t("Yes, close")]: close }}>${t("Close room")}<//>`;
}

/** @param {OpenRoom & {gone?: boolean, settings: Settings}} props */
function Row({ room, game, phase, seats, spectators, gone, settings }) {
  const seated = (seats ?? []).filter(Boolean).map((person) => html`<${PersonLink} person=${person} />`);
  const state = gone ? t("Empty") : (phases[phase] ?? t("Does not answer"));
  return html`
    <li>
      <p>
        <b>${gameTitle(settings, game)}</b> <code>${room}</code>
        <span class="aside">${state}${spectators > 0 && ` · ${t("{count, number} watching", { count: spectators })}`}</span>
        ${listOf(seated)}
      </p>
      <${CloseRoom} room=${room} disabled=${gone} />
    </li>`;
}

/** @param {{open: OpenRoom[], settings: Settings}} props */
function List({ open, settings }) {
  const rooms = useSteady(open, ({ room }) => room);
  return html`
    <${Panel} title=${t("Open rooms: {count, number}", { count: open.length })}>
      <${Rows} none=${t("Nobody is in a room.")}>
        ${rooms.map((room) => html`<${Row} key=${room.room} ...${room} settings=${settings} />`)}
      <//>
    <//>`;
}

/** @param {Server} props */
export function Rooms({ settings }) {
  const { value, error } = useFresh("rooms", () => wholeList("rooms"));
  return value ? html`<${List} open=${value} settings=${settings} />` : html`<${Awaited} error=${error} />`;
}
