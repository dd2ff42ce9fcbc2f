// Who has entered, and the host's powers over them.
import { useLayoutEffect, useRef, useState } from "../lib/hooks.js";
import { AskFirst, ask, html, shownName, store } from "../main.js";
import { t } from "../texts.js";

/** @import {Standing} from "../protocol.js" */
/** @import {Whole} from "./whole.js" */

/** @param {Standing} player */
const nameOf = (player) => html`<bdi class="seat-name" translate=${false}>${shownName(player)}</bdi>`;

/** The newest come first, where they are seen. @param {{whole: Whole, isHost: boolean, children: unknown}} props */
export function Entrants({ whole, isHost, children }) {
  const names = [...whole.players].reverse().map(
    (player) => html`
      <li key=${player.id}>
        ${isHost ? html`<${Rename} whole=${whole} player=${player}>${nameOf(player)}<//>` : nameOf(player)}
        ${isHost && html`<${Remove} whole=${whole} player=${player}>×<//>`}
      </li>`,
  );
  return html`
    <div class="panel entrants">
      <h2>${t("Players")}</h2>
      ${names.length > 0 ? html`<ul tabindex="0" aria-label=${t("Players")}>${names}</ul>` : html`<p class="aside">${t("Names appear here as people enter.")}</p>`}
      ${children}
    </div>`;
}

/** @param {{whole: Whole, player: Standing, children: unknown}} props */
export function Remove({ whole: { tournament, phase }, player, children }) {
  if (player.id === store.welcome?.player.id) return null;
  const name = shownName(player);
  const who = { name: html`<bdi>${name}</bdi>` };
  const words =
    phase === "open"
      ? t("Remove {name}? They cannot enter again.", who)
      : t("Remove {name}? They lose any match at hand, and are paired no more.", who);
  const answers = { [t("Yes, remove")]: () => ask({ type: "withdraw", tournament, player: player.id }) };
  return html`<${AskFirst} label=${t("Remove {name}", { name })} words=${words} answers=${answers}>${children}<//>`;
}

/** @param {{whole: Whole, player: Standing, children: unknown}} props */
export function Rename({ whole: { tournament }, player, children }) {
  const [open, setOpen] = useState(false);
  const button = useRef(/** @type {HTMLElement | null} */ (null));
  const field = useRef(/** @type {HTMLInputElement | null} */ (null));
  useLayoutEffect(() => field.current?.focus(), [open]);
  const close = () => {
    setOpen(false);
    button.current?.focus({ preventScroll: true });
  };
  /** @param {SubmitEvent} event */
  const submit = async (event) => {
    event.preventDefault();
    if (await ask({ type: "rename", tournament, player: player.id, name: field.current?.value ?? "" }))
      close();
  };
  const closeOnEscape = (/** @type {KeyboardEvent} */ { key }) => key === "Escape" && close();
  const form = html`
    <form class="question" onSubmit=${submit} onKeyDown=${closeOnEscape}>
      <label for="name-of-${player.seed}">${t("New name for {name}", { name: html`<bdi>${shownName(player)}</bdi>` })}</label>
      <input id="name-of-${player.seed}" ref=${field} type="text" dir="auto" autocomplete="off" required />
      <div class="button-row"><button class="primary">${t("Save")}</button><button type="button" onClick=${close}>${t("Cancel")}</button></div>
    </form>`;
  return html`
    <button class="quiet rename" title=${t("Rename")} ref=${button} aria-label=${t("Rename {name}", { name: shownName(player) })} aria-expanded=${String(open)}
      onClick=${() => setOpen(!open)}>${children}</button>
    ${open && form}`;
}
