import { useTitle } from "../app/attention.js";
import { html } from "../app/html.js";
import { useBoard } from "../app/load.js";
import { refusalWords } from "../app/refusals.js";
import { enterAs } from "../app/session.js";
import { store } from "../app/store.js";
import { CodeForm } from "../parts/code-form.js";
import { DeadEnd } from "../parts/dead-end.js";
import { Marquee } from "../parts/marquee.js";
import { NameForm } from "../parts/name-form.js";
import { t } from "../texts.js";
import { NotPlayed, unplayedEndings } from "./arranged.js";
import { Stage } from "./stage.js";

/** @import {Game} from "../api-types.js" */

/** @type {Record<string, [title: string, words: string]>} */
const endings = {
  room_not_found: [
    t("No such room"),
    t("Check the code, or ask for a new link. Most rooms close after a day of quiet."),
  ],
  expired: [t("This room has closed"), t("Nothing had happened in it for too long.")],
  closed: [
    t("This room was closed"),
    t("Whoever runs this server closed it. An unfinished match counts for no one."),
  ],
  failed: [t("This room broke down"), t("The server could not go on with the match. It counts for no one.")],
  no_show: [t("The match didn't start"), t("Not everyone was ready in time.")],
  removed: [
    t("You were removed from this room"),
    t("The host, or the players who were waiting for you, went on without you."),
  ],
  withdrawn: [t("The challenge was taken back"), t("Its room has closed.")],
  left: [t("You left this room"), t("You gave up your seat in another tab.")],
};

/** @param {{id: string, games: Game[]}} props */
export function Room({ id, games }) {
  const { state, ending, name, route, welcome } = store;
  const game = games.find(({ id }) => id === state?.game);
  const board = useBoard(game);
  if (ending && route.tournament && ending.code in unplayedEndings)
    return html`<${NotPlayed} code=${ending.code} />`;
  if (ending) return html`<${Ending} ending=${ending} />`;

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
    <p class="marquee-caption">${t("You are invited")}</p>
    <${NameForm} action=${t("Come in")} />
    <button class="quiet" onClick=${() => enterAs("spectator")}>${t("Just watch")}</button>
  <//>`;

/** @param {{code: string}} props */
function Opening({ code }) {
  useTitle(t("Room {code}", { code }));
  return html`<div class="stage-heading"><h1 class="stage-title">${t("Opening the room…")}</h1></div>`;
}

/** @param {{ending: {code: string, message?: string}}} props */
function Ending({ ending }) {
  const { code, message } = ending;
  const [title, words] = endings[code] ?? [
    t("You cannot go in"),
    message && refusalWords({ ...ending, message }),
  ];
  const retry = html`<button class="primary" onClick=${() => enterAs()}>${t("Go back in")}</button>`;
  const canRetry = ["left", "removed"].includes(code) || !(code in endings);
  const next = code === "room_not_found" ? html`<${CodeForm} />` : canRetry && retry;
  return html`<${DeadEnd} title=${title} next=${next}>${words}<//>`;
}
