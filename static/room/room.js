import { useTitle } from "../app/attention.js";
import { html } from "../app/html.js";
import { useBoard } from "../app/load.js";
import { enterAs } from "../app/session.js";
import { store } from "../app/store.js";
import { CodeForm } from "../parts/code-form.js";
import { DeadEnd } from "../parts/dead-end.js";
import { Marquee } from "../parts/marquee.js";
import { NameForm } from "../parts/name-form.js";
import { sentence } from "../parts/words.js";
import { NotPlayed, unplayedEndings } from "./arranged.js";
import { Stage } from "./stage.js";

/** @import {Game} from "../api-types.js" */

/** @type {Record<string, [title: string, words: string]>} */
const endings = {
  room_not_found: [
    "No such room",
    "Check the code, or ask for a new link. Most rooms close after a day of quiet.",
  ],
  expired: ["This room has closed", "Nothing had happened in it for too long."],
  closed: [
    "This room was closed",
    "Whoever runs this server closed it. An unfinished match counts for no one.",
  ],
  failed: ["This room broke down", "The server could not go on with the match. It counts for no one."],
  no_show: ["The match didn't start", "Not everyone was ready in time."],
  removed: [
    "You were removed from this room",
    "The host, or the players who were waiting for you, went on without you.",
  ],
  left: ["You left this room", "You gave up your seat in another tab."],
};

/** @param {{id: string, games: Game[]}} props */
export function Room({ id, games }) {
  const { state, ending, name, route, welcome } = store;
  const game = games.find(({ id }) => id === state?.game);
  const board = useBoard(game);
  if (ending && route.tournament && ending.code in unplayedEndings)
    return html`<${NotPlayed} code=${ending.code} />`;
  if (ending) return html`<${Ending} ...${ending} />`;

  const hosting = route.as === "host";
  const player = welcome?.player.id;
  const door = !name && !route.as && html`<${Door} />`;
  return html`
    <div class="room ${hosting ? "hosting" : ""}">
      ${door}
      ${
        state && player
          ? html`<${Stage} latest=${state} player=${player} games=${games} board=${board} />`
          : html`<${Opening} code=${id} />`
      }
    </div>`;
}

/** A visitor without a name sees the room as a guest, and is asked for one. */
const Door = () => html`
  <${Marquee}>
    <p class="marquee-caption">You are invited</p>
    <${NameForm} action="Come in" />
    <button class="quiet" onClick=${() => enterAs("spectator")}>Just watch</button>
  <//>`;

/** @param {{code: string}} props */
function Opening({ code }) {
  useTitle(`Room ${code}`);
  return html`<div class="stage-heading"><h1 class="stage-title">Opening the room…</h1></div>`;
}

/** @param {{code: string, message?: string}} props */
function Ending({ code, message = "" }) {
  const [title, words] = endings[code] ?? ["You cannot go in", sentence(message)];
  const retry = html`<button class="primary" onClick=${() => enterAs()}>Go back in</button>`;
  const canRetry = ["left", "removed"].includes(code) || !(code in endings);
  const next = code === "room_not_found" ? html`<${CodeForm} />` : canRetry && retry;
  return html`<${DeadEnd} title=${title} next=${next}>${words}<//>`;
}
