// Making a tournament.
import { useState } from "../lib/hooks.js";
import {
  Choice,
  ClockPicker,
  count,
  DeadEnd,
  freeOptions,
  go,
  html,
  lastGame,
  onOffer,
  optionWords,
  ownClocks,
  request,
  sentence,
  store,
  useTitle,
  usualClock,
} from "../main.js";
import { formats } from "./formats.js";

/** @import {Game} from "../api-types.js" */
/** @import {ChatRule, Clock, Format, Options} from "../protocol.js" */

const waits = [30, 60, 120, 300, 600].map((value) => ({
  value,
  label: value < 60 ? count(value, "second") : count(value / 60, "minute"),
}));
const roundCounts = [0, 3, 4, 5, 6, 7, 9, 11].map((value) => ({
  value,
  label: String(value || "Automatic"),
}));
/** @type {{value: ChatRule, label: string}[]} */
const chatRules = [
  { value: "on", label: "On" },
  { value: "phrases", label: "Phrases only" },
  { value: "off", label: "Off" },
];

/** @param {Game} game */
const variantsForTwo = (game) => game.variants.filter(({ seats }) => seats.includes(2));

/** @param {Game} game @returns {{game: Game, variant: number, free: Options, clock: Clock}} */
const usualTerms = (game) => ({ game, variant: 0, free: {}, clock: ownClocks(game)[0] ?? usualClock });

/** @param {{games: Game[]}} props */
export function Form({ games }) {
  const playable = onOffer(games).filter((game) => variantsForTwo(game).length > 0);
  const first = lastGame(playable);
  if (first) return html`<${Fields} games=${playable} first=${first} />`;
  return html`<${DeadEnd} title="No game for two">A tournament needs a game that two can play, and this server has none.<//>`;
}

/** @param {{games: Game[], first: Game}} props */
function Fields({ games, first }) {
  useTitle("Tournament");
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
    label: optionWords(game, options) || "The usual",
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
  const usualName = `${game.title} tournament`;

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
      setSending({ busy: false, fault: sentence(/** @type {Error} */ (error).message) });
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
      <h1>Run a tournament</h1>
      <p class="aside">You get one code to show. Everyone who enters it is paired, round after round, until there is a winner.</p>
      <div class="ticket-choices">
        <div>
          <label for="title">Name</label>
          <input id="title" name="title" type="text" dir="auto" maxlength="60" autocomplete="off" placeholder=${usualName} />
        </div>
        <${Choice} label="Game" choices=${games.map(({ id, title }) => ({ value: id, label: title }))} value=${game.id} pick=${pickGame} />
        ${rules.length > 1 && html`<${Choice} label="Rules" choices=${rules} value=${variant} pick=${set("variant")} />`}
        ${moreRules}
      </div>
      <fieldset><legend>Format</legend>${formatChoices}</fieldset>
      <div class="ticket-choices">
        ${format === "swiss" && html`<${Choice} label="Rounds" choices=${roundCounts} value=${rounds} pick=${set("rounds")} />`}
        <${ClockPicker} key=${game.id} game=${game} clock=${clock} pick=${set("clock")} oneSitting />
        <${Choice} label="Wait for a player" choices=${waits} value=${wait} pick=${set("wait")} />
        <${Choice} label="Chat" choices=${chats} value=${chat} pick=${set("chat")} />
      </div>
      ${fault && html`<p class="fault" role="alert">${fault}</p>`}
      <button class="primary">Open the tournament</button>
    </form>`;
}
