import { soundIsOn, toggleSound } from "../app/attention.js";
import { html } from "../app/html.js";
import { update } from "../app/store.js";
import { t } from "../texts.js";
import { frame } from "./frame.js";

function toggle() {
  toggleSound();
  update({});
}

/** Stands in for the header's switch, in a frame that has no header. */
export const SoundSwitch = () =>
  frame.roomOnly &&
  html`<button class="quiet" onClick=${toggle}>${soundIsOn() ? t("Turn the sound off") : t("Turn the sound on")}</button>`;
