// One player, and all that the owner can do about them.
import { html } from "../app/html.js";
import { useState } from "../lib/hooks.js";
import { AskFirst } from "../room/question.js";
import { t } from "../texts.js";
import { call, wholeList } from "./api.js";
import { BanAddress, BanPlayer, banWords, Pardon } from "./bans.js";
import { Cards } from "./cards.js";
import { change, useFresh } from "./fresh.js";
import { addCards } from "./members-keys.js";
import { loadPerson } from "./names.js";
import { Awaited, onSubmit, Panel, plainName, withValue } from "./parts.js";
import { marksOf } from "./players.js";

/** @import {Ban, Connected, Found, Person} from "./types.js" */

/** The id of a guest or a member. Any other is from a site's own log-in. */
const parlorID = /^p[0-9a-f]{20}$/;

/** @param {string} id @returns {Promise<{player: Found, ban?: Ban, connected: Connected[]}>} */
async function load(id) {
  const [person, connected, bans, members] = await Promise.all([
    loadPerson(id),
    wholeList("players"),
    wholeList("bans"),
    wholeList("members"),
  ]);
  const isThem = (/** @type {Person} */ other) => other.id === id;
  const [online, member] = [connected.find(isThem), members.find(isThem)];
  const name = (member ?? online ?? person).name;
  const player = { id, name, online: Boolean(online), member: Boolean(member) };
  return { player, connected, ban: bans.find(({ who }) => who === id) };
}

/** @param {{player: Person}} props */
function Rename({ player }) {
  const [typed, setTyped] = useState(/** @type {string | undefined} */ (undefined));
  const rename = async () => {
    const request = call("PATCH", `players/${encodeURIComponent(player.id)}`, { name: typed ?? player.name });
    if (await change(request, t("The name is changed."))) setTyped(undefined);
  };
  return html`
    <form class="owner-row" onSubmit=${onSubmit(rename)}>
      <label class="owner-field">
        ${t("Name")}
        <input type="text" required autocomplete="off" value=${typed ?? player.name} onInput=${withValue(setTyped)} />
      </label>
      <button>${t("Rename")}</button>
    </form>`;
}

/** @param {{player: Person, onCard: (card: object) => void}} props */
function MakeMember({ player, onCard }) {
  const name = plainName(player);
  const make = () =>
    change(
      call("PUT", `members/${player.id}`, { name: player.name }).then((card) => {
        addCards([card]); // so that leaving this page does not lose the key
        onCard(card);
      }),
      t("{name} is a member now.", { name }),
    );
  const words = t(
    "Make {name} a member? Their results are kept, and they come back in with the key on their new card.",
    { name },
  );
  return html`<${AskFirst} kind="" words=${words} answers=${{ [t("Yes, make a member")]: make }}>${t("Make a member")}<//>`;
}

/** @param {{player: Found}} props */
function Erase({ player }) {
  const name = plainName(player);
  const erase = () =>
    change(
      call("DELETE", `players/${encodeURIComponent(player.id)}`),
      t("The data of {name} is erased.", { name }),
    );
  const words = player.member
    ? t("Erase the name, results and ratings of {name}? Their card stops working. This cannot be undone.", {
        name,
      })
    : t("Erase the name, results and ratings of {name}? This cannot be undone, and it is not a ban.", {
        name,
      });
  return html`<${AskFirst} kind="" words=${words} answers=${{ [t("Yes, erase")]: erase }}>${t("Erase")}<//>`;
}

/** @param {{id: string, connected: Connected[]}} props */
function Addresses({ id, connected }) {
  const own = connected.filter((player) => player.id === id);
  if (own.length === 0) return null;
  const sharing = (/** @type {string} */ address) =>
    connected.filter((other) => other.address === address).length;
  return html`
    <${Panel} title=${t("Connected from")}>
      <ul class="listings">
        ${own.map(
          ({ address }) =>
            html`<li key=${address}><p><code>${address}</code></p><${BanAddress} address=${address} sharing=${sharing(address)} /></li>`,
        )}
      </ul>
    <//>`;
}

/** @param {{id?: string}} props The id is as the address has it. */
export function Player({ id: inAddress = "" }) {
  const { value, error } = useFresh(inAddress, async () => load(decodeURIComponent(inAddress)));
  const [card, setCard] = useState(/** @type {object | undefined} */ (undefined));
  if (!value) return html`<${Awaited} error=${error} />`;
  const { player, ban, connected } = value;
  const isGuest = parlorID.test(player.id) && !player.member;
  return html`
    <div class="panel owner-player">
      <h2><bdi translate=${false}>${plainName(player)}</bdi></h2>
      <p class="aside">${marksOf(player)} · <code>${player.id}</code></p>
      ${ban && html`<p class="owner-alarm">${banWords(ban)}</p>`}
      <${Rename} player=${player} />
      <div class="owner-actions">
        ${ban ? html`<${Pardon} who=${player.id} name=${plainName(player)} />` : html`<${BanPlayer} person=${player} />`}
        <${Erase} player=${player} />
        ${isGuest && player.name && html`<${MakeMember} player=${player} onCard=${setCard} />`}
      </div>
    </div>
    ${card && html`<${Cards} cards=${[card]} />`}
    <${Addresses} id=${player.id} connected=${connected} />`;
}
