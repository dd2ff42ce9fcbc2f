// Making, listing and ending bans.
import { html } from "../app/html.js";
import { useLoaded } from "../app/load.js";
import { useState } from "../lib/hooks.js";
import { AskFirst } from "../room/question.js";
import { t } from "../texts.js";
import { call, wholeList } from "./api.js";
import { change, useFresh } from "./fresh.js";
import { loadPerson, noteName } from "./names.js";
import { Awaited, dateAndTime, Panel, PersonLink, plainName, Rows, withValue } from "./parts.js";

/** @import {Ban, Person} from "./types.js" */

/** By their hours. */
const lengths = [
  ["1", t("For an hour")],
  ["24", t("For a day")],
  ["168", t("For a week")],
  ["720", t("For 30 days")],
  ["", t("For good")],
];

/** @param {string} who */
const isAddress = (who) => /^\d+(\.\d+){3}$|\/64$/.test(who);

/** @param {string} who */
const routeOf = (who) => `bans/${encodeURIComponent(who)}`;

/** @param {Ban} ban */
export const banWords = ({ until }) =>
  until ? t("Banned until {time}", { time: dateAndTime(until) }) : t("Banned for good");

/** @param {{who: string, name: string, question: string, children: unknown}} props */
function BanButton({ who, name, question, children }) {
  const [hours, setHours] = useState("24");
  const ban = () =>
    change(
      call("PUT", routeOf(who), hours ? { hours: Number(hours) } : {}),
      t("{name} is banned.", { name }),
    );
  const words = html`
    ${question}
    <label class="owner-field">
      ${t("How long")}
      <select value=${hours} onChange=${withValue(setHours)}>
        ${lengths.map(([value, label]) => html`<option value=${value}>${label}</option>`)}
      </select>
    </label>`;
  return html`<${AskFirst} kind="" words=${words} answers=${{ [t("Yes, ban")]: ban }}>${children}<//>`;
}

/** @param {{person: Person}} props */
export function BanPlayer({ person }) {
  const name = plainName(person);
  noteName(person);
  const question = t("Ban {name}? They are sent out at once, and cannot play until the ban ends.", { name });
  return html`<${BanButton} who=${person.id} name=${name} question=${question}>${t("Ban")}<//>`;
}

/** @param {{address: string, sharing: number}} props */
export function BanAddress({ address, sharing }) {
  const question = t(
    "Careful: a whole school or home often shares one address, and everyone there would be kept out. {sharing, plural, one {# player is} other {# players are}} online from this one now.",
    { sharing },
  );
  return html`<${BanButton} who=${address} name=${address} question=${question}>${t("Ban this address")}<//>`;
}

/** @param {{who: string, name: string}} props */
export function Pardon({ who, name }) {
  const pardon = () => change(call("DELETE", routeOf(who)), t("{name} can play again.", { name }));
  return html`<button aria-label=${t("Pardon {name}", { name })} onClick=${pardon}>${t("Pardon")}</button>`;
}

/** @param {{ban: Ban}} props */
function Row({ ban }) {
  const { who } = ban;
  const { value } = useLoaded(who, async () => (isAddress(who) ? undefined : loadPerson(who)));
  const person = value ?? { id: who, name: "" };
  return html`
    <li>
      <p>
        ${isAddress(who) ? t("Everyone at {address}", { address: who }) : html`<${PersonLink} person=${person} />`}
        <span class="aside">${banWords(ban)}</span>
      </p>
      <${Pardon} who=${who} name=${person.name ? plainName(person) : who} />
    </li>`;
}

export function Bans() {
  const { value: bans, error } = useFresh("bans", () => wholeList("bans"));
  if (!bans) return html`<${Awaited} error=${error} />`;
  return html`
    <${Panel} title=${t("Bans")}>
      <${Rows} none=${t("Nobody is banned.")}>${bans.map((ban) => html`<${Row} key=${ban.who} ban=${ban} />`)}<//>
    <//>`;
}
