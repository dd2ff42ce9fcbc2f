// The terms of a new challenge.
import { useTitle } from "../app/attention.js";
import { lastGame, onOffer, optionWords, variantForCompany } from "../app/games.js";
import { html } from "../app/html.js";
import { create } from "../app/session.js";
import { useRef, useState } from "../lib/hooks.js";
import { Choice } from "../lobby/choice.js";
import { choicesFor } from "../lobby/choices.js";
import { ClockPicker } from "../lobby/clock-picker.js";
import { typedFor } from "../options/remembered.js";
import { DeadEnd } from "../parts/dead-end.js";
import { TypedOptions } from "../parts/typed-options.js";
import { inSentence, isolated, shownName } from "../parts/words.js";
import { t } from "../texts.js";

/** @import {Game, Variant} from "../api-types.js" */
/** @import {Clock, Options} from "../protocol.js" */
/** @import {Opponent} from "./opponents.js" */

/** What the player last chose for this game in the lobby. @param {Game} game */
function usualTerms(game) {
  const { options, clock } = choicesFor(game);
  return { game, options, clock };
}

/** @param {{opponent: Opponent, games: Game[]}} props */
export function Form({ opponent, games }) {
  const playable = onOffer(games).filter((game) => variantForCompany(game, {}));
  const first = lastGame(playable);
  if (first) return html`<${Fields} opponent=${opponent} games=${playable} first=${first} />`;
  return html`<${DeadEnd} title=${t("No game to play together")}>${t("This server has only games for one.")}<//>`;
}

/** @param {{opponent: Opponent, games: Game[], first: Game}} props */
function Fields({ opponent, games, first }) {
  useTitle(t("Challenge {name}", { name: isolated(shownName(opponent)) }));
  const [terms, setTerms] = useState(usualTerms(first));
  const [wantsRated, setRated] = useState(false);
  const { game, clock } = terms;
  const variant = /** @type {Variant} */ (variantForCompany(game, terms.options));
  const options = { ...variant.options, ...typedFor(game) };
  const seats = Math.min(...variant.seats);
  const bots = game.people_only ? 0 : seats - 2;
  const mayBeRated = game.rated && seats === 2;

  const sending = useRef(false);
  /** @param {SubmitEvent} event */
  const submit = async (event) => {
    event.preventDefault();
    if (sending.current) return;
    sending.current = true;
    const rated = Boolean(mayBeRated && wantsRated);
    // The first seat may be worth rating, so it goes by lot, as in the queue.
    const seat = rated ? Math.floor(Math.random() * seats) : 0;
    const room = { game: game.id, options, ...clock, seats, seat, bots };
    // A refusal is shown at the top of the page.
    if (!(await create({ ...room, invite: opponent.id, rated }))) scrollTo(0, 0);
    sending.current = false;
  };

  const titles = games.map(({ id, title }) => ({ value: id, label: title }));
  const pickGame = (/** @type {string} */ id) =>
    setTerms(usualTerms(games.find((game) => game.id === id) ?? first));
  const optionLists = game.options.map(({ name, label, choices }) => {
    const pick = (/** @type {Options[string]} */ value) =>
      setTerms({ ...terms, options: { ...terms.options, [name]: value } });
    return html`<${Choice} key=${name} label=${label} choices=${choices} value=${terms.options[name]} pick=${pick} />`;
  });
  const rules = optionWords(game, variant.options);
  const name = inSentence(shownName(opponent));
  const notes = [
    rules !== optionWords(game, terms.options) &&
      (rules ? t("With other people: {rules}", { rules }) : t("With other people: the usual rules")),
    bots > 0 && t("The computer takes the other seats."),
    game.people_only &&
      seats > 2 &&
      t("It takes {n, plural, one {# more player} other {# more players}} to start.", { n: seats - 2 }),
    !opponent.online && t("{name} is away. The challenge will wait in their lobby.", { name }),
  ];
  return html`
    <form class="panel small-form" onSubmit=${submit}>
      <h1>${t("Challenge {name}", { name })}</h1>
      <div class="ticket-choices">
        <${Choice} label=${t("Game")} choices=${titles} value=${game.id} pick=${pickGame} />
        ${optionLists}
        <${TypedOptions} game=${game} options=${options} />
        <${ClockPicker} key=${game.id} game=${game} clock=${clock} pick=${(/** @type {Clock} */ clock) => setTerms({ ...terms, clock })} />
        ${mayBeRated && html`<label><input type="checkbox" checked=${wantsRated} onChange=${() => setRated(!wantsRated)} />${t("Rated")}</label>`}
      </div>
      <div class="aside" aria-live="polite">${notes.map((note) => note && html`<p>${note}</p>`)}</div>
      <button class="primary">${t("Send the challenge")}</button>
    </form>`;
}
