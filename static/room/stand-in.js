// People who are not playing: the computer takes a seat, and a table that has nobody left waits.
import { html } from "../app/html.js";
import { ask } from "../app/session.js";
import { t } from "../texts.js";
import { Countdown } from "./countdown.js";
import { seatInPlay } from "./offers.js";
import { Prompt } from "./prompt.js";

/** @import {State} from "../protocol.js" */

/** The computer has the viewer's seat, and they may take it back. @param {State} state */
export const isAway = ({ you, seats, out }) => Boolean(you && seats[you.seat]?.away && !out[you.seat]);

const comeBack = () => ask({ type: "back" }, "wrong_phase");

export const ComeBack = () =>
  html`<${Prompt} answers=${{ [t("Take my seat back")]: comeBack }}>${t("The computer is playing for you.")}<//>`;

/** The wait before a match is abandoned. @param {{state: State}} props */
export function AbandonWait({ state }) {
  const left = html`<${Countdown} ms=${state.abandon_ms} />`;
  const words = t("Nobody is playing. The match ends in {left}.", { left });
  if (seatInPlay(state) === undefined) return html`<p class="offer-news">${words}</p>`;
  return html`<${Prompt} answers=${{ [t("Play on")]: comeBack }}>${words}<//>`;
}
