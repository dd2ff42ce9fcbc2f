import { html } from "../app/html.js";
import { clockFace, useSeconds } from "../app/time.js";
import { secondsLeft } from "./powers.js";

/** What is left of a wait that the latest state gave. A live region around it does not read each second. @param {{ms: number}} props */
export function Countdown({ ms }) {
  const left = useSeconds(() => secondsLeft(ms));
  return html`<b role="timer" aria-live="off">${clockFace(left)}</b>`;
}
