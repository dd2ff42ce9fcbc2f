import { LogOut } from "../account/log-out.js";
import { LoginLink } from "../account/login-link.js";
import { useTitle } from "../app/attention.js";
import { onOffer } from "../app/games.js";
import { html } from "../app/html.js";
import { identity } from "../app/identity.js";
import { invitations } from "../app/places.js";
import { switchPlayer } from "../app/session.js";
import { store, update } from "../app/store.js";
import { ChallengePart } from "../parts/challenge-part.js";
import { CodeForm } from "../parts/code-form.js";
import { Marquee, NameInLights } from "../parts/marquee.js";
import { NameForm } from "../parts/name-form.js";
import { t } from "../texts.js";
import { Online, PublicRooms } from "./listings.js";
import { Ticket } from "./ticket.js";
import { Tournaments } from "./tournaments.js";
import { Finished, Unfinished } from "./your-matches.js";

/** @import {Game} from "../api-types.js" */

/** @param {{games: Game[]}} props */
export function Lobby({ games }) {
  useTitle("");
  return html`
    <div class="lobby">
      <${Marquee}><${Headline} /><//>
      <div class="lobby-yours">
        ${invitations().length > 0 && html`<${ChallengePart} part="Invitations" games=${games} />`}
        <${Unfinished} games=${games} />
        <div class="panel"><${CodeForm} /></div>
      </div>
      <div class="lobby-games">
        ${onOffer(games).map((game) => html`<${Ticket} key=${game.id} game=${game} />`)}
      </div>
      <div class="lobby-others">
        <div class="panel"><${PublicRooms} games=${games} /></div>
        ${store.welcome && html`<${Tournaments} games=${games} />`}
        <${Finished} games=${games} />
        <${Online} />
      </div>
    </div>`;
}

/** @param {unknown} words */
const caption = (words) => html`<span class="marquee-caption">${words}</span>`;

function Headline() {
  const { name, naming, welcome } = store;
  if (!name || naming) {
    return html`
      <h1 class="marquee-caption">${t("Come and play")}</h1>
      <${NameForm} action=${t("Let's play")} />
      ${!name && html`<a class="aside" href="me">${t("Played before?")}</a>`}
      ${!name && html`<${LoginLink} kind="aside" />`}`;
  }
  const change = () => update({ naming: { typed: name, hint: "" } });
  return html`
    <h1>${t("<caption>Playing as </caption>{name}", { caption, name: html`<${NameInLights} name=${name} />` })}</h1>
    <div class="button-row">
      ${identity.mayRename && html`<button class="quiet" onClick=${change}>${t("Change name")}</button>`}
      <a class="aside" href="me">${t("Your page")}</a>
      ${identity.key && html`<${LogOut} kind="quiet" />`}
      ${welcome?.token && html`<${LoginLink} kind="aside" />`}
      ${identity.tabHasOwnPlayer && html`<button class="quiet" onClick=${() => switchPlayer(undefined)}>${t("Switch player back")}</button>`}
    </div>`;
}
