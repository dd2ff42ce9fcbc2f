// The page for a challenge: first whom, then at what.
import { useTitle } from "../app/attention.js";
import { html } from "../app/html.js";
import { refusalWords } from "../app/refusals.js";
import { useLayoutEffect, useRef, useState } from "../lib/hooks.js";
import { DeadEnd, Loading, Unreachable } from "../parts/dead-end.js";
import { shownName } from "../parts/words.js";
import { t } from "../texts.js";
import { Form } from "./form.js";
import { ButtonFor, useOpponents } from "./opponents.js";

/** @import {Game} from "../api-types.js" */

/** How long typing must pause before the server is asked. */
const typingMs = 250;

/** @param {{id: string, games: Game[]}} props */
export const Page = ({ id, games }) =>
  id ? html`<${Opponent} id=${id} games=${games} />` : html`<${Search} />`;

/** @param {{id: string, games: Game[]}} props */
function Opponent({ id, games }) {
  const { value, error, retry } = useOpponents({ id });
  if (error) return html`<${Unreachable} retry=${retry} />`;
  if (!value) return html`<${Loading} />`;
  if (value.length > 0) return html`<${Form} opponent=${value[0]} games=${games} />`;
  return html`
    <${DeadEnd} title=${t("You cannot challenge this player")}>
      ${t("You can challenge fellow members and those you have played.")}
    <//>`;
}

function Search() {
  useTitle(t("Find someone to challenge"));
  const [typed, setTyped] = useState("");
  const [q, setSought] = useState("");
  useLayoutEffect(() => {
    const timer = setTimeout(() => setSought(typed.trim()), typingMs);
    return () => clearTimeout(timer);
  }, [typed]);
  const { value, error } = useOpponents(q ? { q } : {});
  // The names on show stay while the next ones load.
  const shown = useRef(value);
  shown.current = value ?? shown.current;

  const rows = shown.current?.map(
    (player) => html`
      <li key=${player.id}>
        <p><bdi translate=${false}>${shownName(player)}</bdi> <span class="aside">${player.online ? t("online") : t("offline")}</span></p>
        <${ButtonFor} player=${player} />
      </li>`,
  );
  const none = q
    ? t("Nobody of that name.")
    : t("You can challenge fellow members and those you have played.");
  /** @param {{currentTarget: HTMLInputElement}} event */
  const type = ({ currentTarget }) => setTyped(currentTarget.value);
  return html`
    <div class="panel small-form">
      <h1>${t("Find someone to challenge")}</h1>
      <label for="sought">${t("Name")}</label>
      <input id="sought" type="text" dir="auto" maxlength="60" autocomplete="off" onInput=${type} />
      ${error && html`<p class="fault" role="alert">${refusalWords(error)}</p>`}
      ${rows ? html`<ul class="listings">${rows}</ul>` : !error && html`<${Loading} />`}
      <p class="aside" aria-live="polite">${rows?.length === 0 && none}</p>
    </div>`;
}
