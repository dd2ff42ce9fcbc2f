// Making a tournament.
import { useState } from "../lib/hooks.js";
import {
  Choice,
  ClockPicker,
  clockName,
  DeadEnd,
  freeOptions,
  go,
  html,
  lastGame,
  onOffer,
  optionWords,
  ownClocks,
  refusalWords,
  request,
  startingOptions,
  store,
  useTitle,
  usualClock,
} from "../main.js";
import { locale, t } from "../texts.js";
import { formats } from "./formats.js";

/** @import {Game} from "../api-types.js" */
/** @import {ChatRule, Clock, Format, Options} from "../protocol.js" */

const waits = [30, 60, 120, 300, 600].map((value) => ({ value, label: clockName({ clock: value }) }));
const roundCounts = [0, 3, 4, 5, 6, 7, 9, 11].map((value) => ({
  value,
  label: value ? value.toLocaleString(locale) : t("Automatic"),
}));
/** @type {{value: ChatRule, label: string}[]} */
const chatRules = [
  { value: "on", label: t("On") },
  { value: "phrases", label: t("Phrases only") },
  { value: "off", label: t("Off") },
];

/** @param {Game} game */
const variantsForTwo = (game) => game.variants.filter(({ seats }) => seats.includes(2));

/** @param {Game} game @returns {{game: Game, variant: number, free: Options, clock: Clock}} */
function usualTerms(game) {
  const start = startingOptions(game);
  const variant = variantsForTwo(game).findIndex(({ options }) => options.language === start.language);
  const free = Object.fromEntries(freeOptions(game).map(({ name }) => [name, start[name]]));
  return { game, variant: Math.max(0, variant), free, clock: ownClocks(game)[0] ?? usualClock };
}

/** @param {{games: Game[]}} props */
export function Form({ games }) {
  const playable = onOffer(games).filter((game) => variantsForTwo(game).length > 0);
  const first = lastGame(playable);
  if (first) return html`<${Fields} games=${playable} first=${first} />`;
  return html`<${DeadEnd} title=${t("No game for two")}>${t("A tournament needs a game that two can play, and this server has none.")}<//>`;
}

/** @param {{games: Game[], first: Game}} props */
function Fields({ games, first }) {
  useTitle(t("Tournament"));
  const [values, setValues] = useState({
    ...usualTerms(first),
    format: /** @type {Format} */ ("knockout"),
    rounds: 0,
    wait: 60,
    chat: "on",
  });
  const [{ busy, fault }, setSending] = useState({ busy: false, fault: "" });
  const { game, variant, free, clock, format, rounds, wait } = values;
  const set = (/** @type {string} */ name) => (/** @type {unknown} */ value) =>
    setValues({ ...values, [name]: value });
  const pickGame = (/** @type {string} */ id) =>
    setValues({ ...values, ...usualTerms(games.find((game) => game.id === id) ?? first) });

  const variants = variantsForTwo(game);
  const rules = variants.map(({ options }, value) => ({
    value,
    label: optionWords(game, options) || t("The usual"),
  }));
  const options = { ...variants[variant].options, ...free };
  const moreRules = freeOptions(game)
    .filter(({ choices }) => choices.length > 1)
    .map(({ name, label, choices }) => {
      const pick = (/** @type {unknown} */ value) => set("free")({ ...free, [name]: value });
      return html`<${Choice} label=${label} choices=${choices} value=${options[name]} pick=${pick} />`;
    });
  const chats = chatRules.slice(chatRules.findIndex(({ value }) => value === (store.welcome?.chat ?? "on")));
  const chat = (chats.find(({ value }) => value === values.chat) ?? chats[0]).value;
  const usualName = t("{title} tournament", { title: game.title });

  /** @param {SubmitEvent & {currentTarget: HTMLFormElement}} event */
  const submit = async (event) => {
    event.preventDefault();
    if (busy) return;
    const name = String(new FormData(event.currentTarget).get("title")).trim() || usualName;
    const terms = { game: game.id, options, ...clock, wait, chat };
    setSending({ busy: true, fault: "" });
    try {
      const reply = await request({ type: "organize", name, format, rounds: rounds || undefined, ...terms });
      go(`t/${reply.tournament}`, { replace: true });
    } catch (error) {
      setSending({ busy: false, fault: refusalWords(/** @type {Error} */ (error)) });
    }
  };
  const formatChoices = Object.entries(formats).map(
    ([value, { label, meaning }]) => html`
      <label>
        <input type="radio" name="format" checked=${format === value} onChange=${() => set("format")(value)} />
        <span><strong>${label}</strong> <span class="aside">${meaning}</span></span>
      </label>`,
  );
  return html`
    <form class="panel tournament-form" onSubmit=${submit}>
      <h1>${t("Run a tournament")}</h1>
      <p class="aside">${t("You get one code to show. Everyone who enters it is paired, round after round, until there is a winner.")}</p>
      <div class="ticket-choices">
        <div>
          <label for="title">${t("Name")}</label>
          <input id="title" name="title" type="text" dir="auto" maxlength="60" autocomplete="off" placeholder=${usualName} />
        </div>
        <${Choice} label=${t("Game")} choices=${games.map(({ id, title }) => ({ value: id, label: title }))} value=${game.id} pick=${pickGame} />
        ${rules.length > 1 && html`<${Choice} label=${t("Rules")} choices=${rules} value=${variant} pick=${set("variant")} />`}
        ${moreRules}
      </div>
      <fieldset><legend>${t("Format")}</legend>${formatChoices}</fieldset>
      <div class="ticket-choices">
        ${format === "swiss" && html`<${Choice} label=${t("Rounds")} choices=${roundCounts} value=${rounds} pick=${set("rounds")} />`}
        <${ClockPicker} key=${game.id} game=${game} clock=${clock} pick=${set("clock")} oneSitting />
        <${Choice} label=${t("Wait for a player")} choices=${waits} value=${wait} pick=${set("wait")} />
        <${Choice} label=${t("Chat")} choices=${chats} value=${chat} pick=${set("chat")} />
      </div>
      ${fault && html`<p class="fault" role="alert">${fault}</p>`}
      <button class="primary">${t("Open the tournament")}</button>
    </form>`;
}
