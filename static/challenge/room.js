// A room whose challenge has not been accepted, for the two whom it concerns.
import { html } from "../app/html.js";
import { ask, go, leave } from "../app/session.js";
import { PushOffer } from "../parts/push-offer.js";
import { inSentence, shownName } from "../parts/words.js";
import { t } from "../texts.js";
import { challengeWords, termsWords } from "./words.js";

/** @import {Game} from "../api-types.js" */
/** @import {Invite, State} from "../protocol.js" */
/** @typedef {{state: State & {invite: Invite}, games: Game[], icon?: string}} Props */

/** It stands where the board will. @param {Props} props */
export function Terms({ state, games, icon }) {
  const waits = state.you && !state.invite.declined;
  return html`
    <div class="panel">
      <h2><span aria-hidden="true">${icon}</span> ${t("[noun] Challenge")}</h2>
      <p>${termsWords(games, state, state)}</p>
    </div>
    ${waits && html`<${PushOffer} reason="challenge" />`}`;
}

/** Where the challenge stands, and what the viewer can do about it. @param {Props} props */
export function Answer({ state }) {
  const { sign, note, buttons } = state.you ? forChallenger(state) : forInvited(state);
  return html`
    <div class="turn-sign ${state.you || state.invite.declined ? "" : "lit"}"><p class="turn-banner" role="status">${sign}</p></div>
    <p class="stage-note" aria-live="polite">${note}</p>
    <div class="button-row">${buttons}</div>`;
}

const lobbyLink = () => html`<a class="button" href="./">${t("Back to the lobby")}</a>`;

/** @param {Props["state"]} state */
function forChallenger({ invite }) {
  const name = inSentence(shownName(invite));
  if (invite.declined) {
    return {
      sign: t("{name} declined", { name }),
      note: t("You can challenge them again in a day."),
      buttons: html`<button key="leave" class="primary" onClick=${leave}>${t("Leave")}</button>`,
    };
  }
  return {
    sign: t("Waiting for {name}", { name }),
    note: t("You need not stay: the challenge waits in their lobby."),
    buttons: html`${lobbyLink()}<button key="cancel" class="quiet" onClick=${leave}>${t("Take it back")}</button>`,
  };
}

/** @param {Props["state"]} state */
function forInvited({ room, seats, invite }) {
  const challenger = seats.find((seat) => seat && !seat.bot);
  if (invite.declined) return { sign: t("You declined"), note: "", buttons: lobbyLink() };
  if (!challenger) return { sign: t("The challenge was taken back"), note: "", buttons: lobbyLink() };
  const decline = async () => (await ask({ type: "quit", room })) && go("", { replace: true });
  return {
    sign: challengeWords(challenger),
    note: t("If you decline, they cannot ask again for a day."),
    buttons: html`
      <button key="accept" class="primary" onClick=${() => go(`r/${room}`, { accept: true, replace: true })}>${t("Accept")}</button>
      <button key="decline" onClick=${decline}>${t("Decline")}</button>`,
  };
}
