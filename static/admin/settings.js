// The settings that the server stores.
import { html } from "../app/html.js";
import { useId, useState } from "../lib/hooks.js";
import { t } from "../texts.js";
import { ClassSetUp } from "./class.js";
import { gameTitle, onSubmit, Panel, withValue } from "./parts.js";
import { useSaving } from "./saving.js";

/** @import {Choices, Server} from "./types.js" */

const chats = [
  ["on", t("Players write what they like")],
  ["phrases", t("Set phrases only")],
  ["off", t("No chat")],
];

const usualDays = [7, 30, 90, 180, 365, 730];

/** @param {number} days */
const daysWords = (days) =>
  days ? t("{n, plural, one {# day} other {# days}}", { n: days }) : t("For ever");

/** One setting. If a flag has set it, it cannot be changed, and says so. @param {{isFixed: boolean, legend?: string, children: unknown}} props */
function Setting({ isFixed, legend, children }) {
  const id = useId();
  return html`
    <fieldset disabled=${isFixed} aria-describedby=${isFixed ? id : undefined}>
      ${legend && html`<legend>${legend}</legend>`}
      ${children}
      ${isFixed && html`<p class="aside" id=${id}>${t("Fixed by a flag when the server was started.")}</p>`}
    </fieldset>`;
}

/** @param {{checked: boolean, disabled?: boolean, toggle: () => void, children: unknown}} props */
const Tick = ({ children, toggle, ...state }) =>
  html`<label class="owner-tick"><input type="checkbox" ...${state} onChange=${toggle} />${children}</label>`;

/** @param {Server} props */
export function SettingsForm({ settings }) {
  // Only what has been changed here is sent, so that a change from another device stays.
  const [changes, setChanges] = useState(/** @type {Partial<Choices>} */ ({}));
  const choose = (/** @type {Partial<Choices>} */ choice) => setChanges({ ...changes, ...choice });
  const forgetChanges = () => setChanges({});
  const { save, question } = useSaving(forgetChanges);
  const { name, games, chat, members_only, keep_days } = { ...settings, ...changes };
  const isFixed = (/** @type {keyof Choices} */ setting) => settings.fixed.includes(setting);
  const allGames = settings.all_games.map(({ id }) => id);
  const toggleGame = (/** @type {string} */ id) =>
    choose({ games: games.includes(id) ? games.filter((other) => other !== id) : [...games, id] });
  const days = [...new Set([...usualDays, settings.keep_days])].filter(Boolean).sort((a, b) => a - b);

  return html`
    <${ClassSetUp} settings=${settings} onSaved=${forgetChanges} />
    <${Panel} title=${t("Settings")}>
      <form class="owner-settings" onSubmit=${onSubmit(() => save(changes))}>
        <${Setting} isFixed=${isFixed("name")}>
          <label class="owner-field">
            ${t("Name of the site")}
            <input type="text" required value=${name} onInput=${withValue((name) => choose({ name }))} />
          </label>
        <//>
        <${Setting} isFixed=${isFixed("members_only")}>
          <${Tick} checked=${members_only} toggle=${() => choose({ members_only: !members_only })}><b>${t("Members only")}</b><//>
          <p class="aside">${t("Anyone else is sent out, and sees only a door that asks for a key.")}</p>
        <//>
        <${Setting} isFixed=${isFixed("chat")}>
          <label class="owner-field">
            ${t("Chat")}
            <select value=${chat} onChange=${withValue((chat) => choose({ chat }))}>
              ${chats.map(([value, label]) => html`<option value=${value}>${label}</option>`)}
            </select>
          </label>
        <//>
        <${Setting} isFixed=${isFixed("games")} legend=${t("Games")}>
          <div class="owner-ticks">
            ${allGames.map(
              (id) => html`
                <${Tick} checked=${games.includes(id)} disabled=${games.every((other) => other === id)} toggle=${() => toggleGame(id)}>
                  ${gameTitle(settings, id)}
                <//>`,
            )}
          </div>
        <//>
        <${Setting} isFixed=${isFixed("keep_days")}>
          <label class="owner-field">
            ${t("Keep results")}
            <select value=${String(keep_days)} onChange=${withValue((value) => choose({ keep_days: Number(value) }))}>
              ${[...days, 0].map((count) => html`<option value=${String(count)}>${daysWords(count)}</option>`)}
            </select>
          </label>
        <//>
        <button class="primary">${t("Save")}</button>
      </form>
      ${question}
    <//>`;
}
