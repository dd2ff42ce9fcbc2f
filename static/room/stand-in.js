// The computer in a person's seat.
import { html } from "../app/html.js";
import { ask } from "../app/session.js";
import { Prompt } from "./prompt.js";

/** @import {State} from "../protocol.js" */

/** The computer has the viewer's seat, and they may take it back. @param {State} state */
export const isAway = ({ you, seats, out }) => Boolean(you && seats[you.seat]?.away && !out[you.seat]);

export function ComeBack() {
  const answers = { "Take my seat back": () => ask({ type: "back" }, "wrong_phase") };
  return html`<${Prompt} answers=${answers}>The computer is playing for you.<//>`;
}
