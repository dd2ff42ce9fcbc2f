// Making a tournament, correcting one, or making the next of its season.
import { useState } from "../lib/hooks.js";
import {
  Choice,
  ClockPicker,
  clockName,
  DeadEnd,
  freeOptions,
  go,
  html,
  inSentence,
  Loading,
  lastGame,
  onOffer,
  optionWords,
  refusalWords,
  request,
  store,
  TypedOptions,
  Unreachable,
  useTitle,
} from "../main.js";
import { locale, t } from "../texts.js";
import { Count, Start, Tick } from "./form-fields.js";
import { Length } from "./form-length.js";
import {
  aWeekAfter,
  formatOf,
  optionsOf,
  requestOf,
  rulesOf,
  usualTerms,
  usualValues,
  valuesOf,
  variantsFor,
  withRememberedLines,
} from "./form-values.js";
import { formats } from "./formats.js";
import { useSeason } from "./season.js";

/** @import {Game} from "../api-types.js" */
/** @import {ChatRule, Tournament} from "../protocol.js" */
/** @import {Values} from "./form-values.js" */
/** @typedef {{values: Values, set: (name: keyof Values) => (value: unknown) => void}} Editing */

/** @type {{value: ChatRule, label: string}[]} */
const chatRules = [
  { value: "on", label: t("On") },
  { value: "phrases", label: t("Phrases only") },
  { value: "off", label: t("Off") },
];

/** @param {{games: Game[], from?: Tournament, view?: string}} props `view` says what to do with the tournament `from`. */
export function Form({ games, from, view }) {
  const playable = onOffer(games).filter((game) => variantsFor(game, "arena").length > 0);
  const game = playable.find(({ id }) => id === from?.game) ?? lastGame(playable);
  if (!game)
    return html`<${DeadEnd} title=${t("No game to play together")}>${t("This server has only games for one.")}<//>`;
  if (!from) return html`<${Fields} games=${playable} first=${usualValues(game)} />`;

  const back = html`<a class="button primary" href="t/${from.tournament}">${t("Back to the tournament")}</a>`;
  if (from.host !== store.welcome?.player.id)
    return html`<${DeadEnd} title=${t("You cannot go in")} next=${back}>${t("This page is for the tournament’s host.")}<//>`;
  const first = valuesOf(from, game);
  if (view === "next") return html`<${NextWeek} games=${playable} first=${first} last=${from} />`;
  if (from.phase === "open") return html`<${Fields} games=${playable} first=${first} amended=${from} />`;
  return html`<${DeadEnd} title=${t("It has begun")} next=${back}>${t("A tournament can be changed only until its start.")}<//>`;
}

/** Only its season says when a tournament began that had no set time. @param {{games: Game[], first: Values, last: Tournament}} props */
function NextWeek({ games, first, last }) {
  const { value: season, error, retry } = useSeason(last.tournament);
  if (error) return html`<${Unreachable} retry=${retry} />`;
  if (!season) return html`<${Loading} />`;
  const starts = aWeekAfter(last.starts || season.tournaments.at(-1)?.at || Date.now());
  return html`<${Fields} games=${games} first=${{ ...withRememberedLines(first, last), starts, after: last.tournament }} last=${last} />`;
}

/** @param {{games: Game[], first: Values, amended?: Tournament, last?: Tournament}} props */
function Fields({ games, first, amended, last }) {
  const title = amended ? t("Change the tournament") : last ? t("Next week’s tournament") : "";
  useTitle(title || t("Tournament"));
  const [values, setValues] = useState(first);
  const [{ busy, fault }, setSending] = useState({ busy: false, fault: "" });
  const { game, clock, wait } = values;
  /** @type {Editing["set"]} */
  const set = (name) => (value) => setValues((values) => ({ ...values, [name]: value }));
  const pickGame = (/** @type {string} */ id) => {
    const terms = usualTerms(games.find((game) => game.id === id) ?? game);
    // Back at its own game, a tournament has its own texts again, and not those that this browser remembers.
    setValues({ ...values, ...terms, ...(amended?.game === id && { typed: first.typed }) });
  };

  const type = (/** @type {string} */ name, /** @type {string | number} */ value) =>
    setValues((values) => ({ ...values, typed: { ...values.typed, [name]: value } }));

  const chats = chatRules.slice(chatRules.findIndex(({ value }) => value === (store.welcome?.chat ?? "on")));
  const chat = (chats.find(({ value }) => value === values.chat) ?? chats[0]).value;
  const waits = including(wait, [30, 60, 120, 300, 600], (clock) => clockName({ clock }));
  const usualName = t("{title} tournament", { title: game.title });

  /** @param {SubmitEvent & {currentTarget: HTMLFormElement}} event */
  const submit = async (event) => {
    event.preventDefault();
    if (busy) return;
    const name = String(new FormData(event.currentTarget).get("title")).trim() || usualName;
    const fields = requestOf({ ...values, name, chat });
    setSending({ busy: true, fault: "" });
    try {
      if (amended) await request({ type: "amend", tournament: amended.tournament, ...fields });
      const { tournament } = amended ?? (await request({ type: "organize", ...fields }));
      go(`t/${tournament}`, { replace: true });
    } catch (error) {
      setSending({ busy: false, fault: refusalWords(/** @type {Error} */ (error)) });
    }
  };

  const source = amended ?? last;
  const introduction = amended
    ? t("Whoever has entered stays in, and the code stays the same.")
    : last
      ? t("Its points are added to those of {name}, in the season’s table.", { name: inSentence(last.name) })
      : t("You get one code to show. Everyone who enters it is paired, match after match.");
  return html`
    <form class="panel small-form tournament-form" onSubmit=${submit}>
      <h1>${title || t("Run a tournament")}</h1>
      <p class="aside">${introduction}</p>
      <div class="ticket-choices">
        <div>
          <label for="title">${t("Name")}</label>
          <input id="title" name="title" type="text" dir="auto" maxlength="60" autocomplete="off"
            placeholder=${usualName} defaultValue=${first.name} />
        </div>
        <${Choice} label=${t("Game")} choices=${games.map(({ id, title }) => ({ value: id, label: title }))} value=${game.id} pick=${pickGame} />
        <${Rules} values=${values} set=${set} />
        <${TypedOptions} game=${game} options=${optionsOf(values)} set=${type} held=${amended?.game === game.id ? amended.typed : undefined} />
      </div>
      <${Formats} values=${values} set=${set} />
      <div class="ticket-choices">
        <${Extent} values=${values} set=${set} />
        <${ClockPicker} key=${game.id} game=${game} clock=${clock} pick=${set("clock")} oneSitting />
        <${Choice} label=${t("Wait for a player")} choices=${waits} value=${wait} pick=${set("wait")} />
        <${Choice} label=${t("Chat")} choices=${chats} value=${chat} pick=${set("chat")} />
      </div>
      <div class="ticket-choices"><${Start} starts=${values.starts} set=${set("starts")} /></div>
      <div class="ticket-choices">
        <${Tick} label=${t("Listed in the lobby")} on=${values.listed} set=${set("listed")} />
        ${game.rated && html`<${Tick} label=${t("Rated")} on=${values.rated} set=${set("rated")} />`}
      </div>
      <${Length} values=${values} entered=${source?.entered} />
      ${fault && html`<p class="fault" role="alert">${fault}</p>`}
      <button class="primary">${amended ? t("Save") : t("Open the tournament")}</button>
      ${source && html`<a class="button" href="t/${source.tournament}">${t("Cancel")}</a>`}
    </form>`;
}

/**
 * A list's choices. A tournament that a program made may have a number that is not among the usual ones.
 *
 * @param {number} chosen @param {number[]} usual @param {(value: number) => string} label
 */
const including = (chosen, usual, label) =>
  [...new Set([...usual, chosen])].sort((a, b) => a - b).map((value) => ({ value, label: label(value) }));

/** @param {Editing} props */
function Rules({ values, set }) {
  const { game } = values;
  const { variants, index, free, options } = rulesOf(values);
  const rules = variants.map(({ options }, value) => ({
    value,
    label: optionWords(game, options) || t("The usual"),
  }));
  const pickRules = (/** @type {number} */ index) => set("options")({ ...variants[index].options, ...free });
  const moreRules = freeOptions(game)
    .filter(({ choices }) => choices.length > 1)
    .map(({ name, label, choices }) => {
      const pick = (/** @type {unknown} */ value) => set("options")({ ...options, [name]: value });
      return html`<${Choice} label=${label} choices=${choices} value=${options[name]} pick=${pick} />`;
    });
  return html`
    ${rules.length > 1 && html`<${Choice} label=${t("Rules")} choices=${rules} value=${index} pick=${pickRules} />`}
    ${moreRules}`;
}

/** @param {Editing} props */
function Formats({ values, set }) {
  const all = Object.entries(formats);
  const allowed = all.filter(([format]) => variantsFor(values.game, format).length > 0);
  const choices = allowed.map(
    ([format, { label, meaning }]) => html`
      <label key=${format} class="format-choice">
        <input type="radio" name="format" checked=${formatOf(values) === format} onChange=${() => set("format")(format)} />
        <span><strong>${label}</strong> <span class="aside">${meaning}</span></span>
      </label>`,
  );
  return html`
    <fieldset>
      <legend>${t("Format")}</legend>
      ${choices}
      ${allowed.length < all.length && html`<p class="aside">${t("The other formats need a game for two.")}</p>`}
    </fieldset>`;
}

/** An arena's minutes, or a Swiss's rounds. @param {Editing} props */
function Extent({ values, set }) {
  const { minutes, rounds } = values;
  const format = formatOf(values);
  if (format === "arena")
    return html`<${Count} label=${t("Minutes")} min=${1} max=${360} value=${minutes} set=${set("minutes")} />`;
  if (format !== "swiss") return null;
  const counts = including(rounds, [0, 3, 4, 5, 6, 7, 9, 11], (count) =>
    count ? count.toLocaleString(locale) : t("Automatic"),
  );
  return html`<${Choice} label=${t("Rounds")} choices=${counts} value=${rounds} pick=${set("rounds")} />`;
}
