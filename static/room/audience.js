// How a host keeps order among the spectators.
import { html } from "../app/html.js";
import { store } from "../app/store.js";
import { useState } from "../lib/hooks.js";
import { t } from "../texts.js";
import { namesIn } from "./names.js";
import { audienceSize } from "./powers.js";
import { AskFirst } from "./question.js";
import { Remove } from "./removal.js";

/** @import {Chat, State} from "../protocol.js" */
/** @typedef {ReturnType<typeof import("./host.js").useListening>} Listening */

/** The server names no spectator, so the page knows only those who have spoken. @param {{state: State, listening: Listening}} props */
export function Audience({ state, listening }) {
  // Someone who was removed is listed again once they speak again.
  const [dealtWith, setDealtWith] = useState(/** @type {Chat[]} */ ([]));
  const nameOf = namesIn(state, store.chat);
  const lastLines = new Map(store.chat.map((line) => [line.from.id, line]));
  for (const id of [state.host, ...state.seats.map((seat) => seat?.id ?? "")]) lastLines.delete(id);
  const rows = [...lastLines.values()]
    .filter((line) => !dealtWith.includes(line))
    .map(
      (line) => html`
        <li key=${line.from.id}>
          <span class="occupant"><bdi>${nameOf(line.from)}</bdi></span>
          <${Remove} state=${state} who=${line.from} done=${() => setDealtWith([...dealtWith, line])} />
        </li>`,
    );
  if (rows.length === 0 && audienceSize(state) === 0 && !listening.on) return null;
  return html`
    <h3>${t("Audience")}</h3>
    <p class="aside">${t("Spectators are listed once you have seen them speak.")}</p>
    ${rows.length > 0 && html`<ul>${rows}</ul>`}
    ${listening.allowed && html`<div class="chips"><${Listen} ...${listening} /></div>`}`;
}

/** @param {Listening} props */
function Listen({ on, start, stop }) {
  if (on) return html`<button onClick=${stop}>${t("Stop reading the audience")}</button>`;
  const words = t(
    "Read what the audience says during a match? You may see hints that the other players cannot.",
  );
  return html`<${AskFirst} kind="" words=${words} answers=${{ [t("Yes, read it")]: start }}>${t("Read the audience’s chat")}<//>`;
}
