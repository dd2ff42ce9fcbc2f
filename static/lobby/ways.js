// Every way to start one game, and the choices that go with them.
import { clockWords, isSameClock, ownClocks, usualClock } from "../app/clocks.js";
import { optionWords, variantForCompany, variantOf } from "../app/games.js";
import { html } from "../app/html.js";
import { loadBoard, useLoaded } from "../app/load.js";
import { create } from "../app/session.js";
import { store } from "../app/store.js";
import { useRef } from "../lib/hooks.js";
import { typedFor } from "../options/remembered.js";
import { withName } from "../parts/name-form.js";
import { isCrowd } from "../parts/plates.js";
import { TypedOptions } from "../parts/typed-options.js";
import { locale, t } from "../texts.js";
import { Choice } from "./choice.js";
import { choicesFor, choose, chosenSeats, computerRoomFor, roomFor, seatAmong } from "./choices.js";
import { ClockPicker } from "./clock-picker.js";
import { joinQueue } from "./queue.js";

/** @import {Game, Variant} from "../api-types.js" */
/** @import {Clock} from "../protocol.js" */
/** @import {Choices} from "./choices.js" */
/** @typedef {{game: Game, choices: Choices, company: Variant}} Shared `company` is the variant for more than one person. */

/** @param {{game: Game, onGrown: () => void}} props */
export function Ways({ game, onGrown }) {
  const choices = choicesFor(game);
  const { options } = choices;
  const company = variantForCompany(game, options);
  const createOnce = useCreate();

  const variant = variantOf(game, options);
  // A game that is for one by default is played alone, however many seats an invitation has.
  const soloSeats = variant.seats[0] === 1 ? 1 : (chosenSeats(choices, variant) ?? variant.seats[0]);
  const playSolo = () => withName(() => createOnce(computerRoomFor(game, choices, options, soloSeats)));
  const quickMatch = () => company && joinQueue(game.id, company.options, choices.quickClock);

  const shared = { game, choices, company };
  return html`
    <div class="ticket-body">
      <div class="ticket-fields">
        <${OptionLists} ...${shared} />
        ${company && !game.people_only && html`<${SeatList} ...${shared} />`}
        <${LevelList} ...${shared} />
        <${ClockLists} ...${shared} />
        <${TypedOptions} game=${game} options=${{ ...(company ?? variant).options, ...typedFor(game) }} onShown=${onGrown} />
      </div>
      ${company && html`<${Exceptions} ...${shared} />`}
      <div class="ticket-buttons">
        ${company && html`<button class="primary" onClick=${quickMatch}>${t("Quick match")}</button>`}
        ${!(game.people_only && soloSeats > 1) && html`<button onClick=${playSolo}>${game.solo_label}</button>`}
      </div>
    </div>
    ${company && html`<${Stub} ...${shared} createOnce=${createOnce} />`}`;
}

/** A double click must not make two rooms. */
function useCreate() {
  const creating = useRef(false);
  return async (/** @type {Parameters<typeof create>[0]} */ room) => {
    if (creating.current) return;
    creating.current = true;
    await create(room);
    creating.current = false;
  };
}

/** Nobody knows how many will come to a party or to a continuous table, so all its seats are laid, and the host starts with those who do. @param {Shared} shared */
const invitedSeats = ({ game, choices, company }) =>
  chosenSeats(choices, company) ??
  (game.people_only || game.continuous ? Math.max(...company.seats) : company.seats[0]);

/** @param {Omit<Shared, "company">} props */
function OptionLists({ game, choices: { options } }) {
  return game.options.map(({ name, label, choices }) => {
    const pick = (/** @type {string} */ value) => choose(game, { options: { [name]: value } });
    return html`<${Choice} key=${name} label=${label} choices=${choices} value=${options[name]} pick=${pick} />`;
  });
}

/** @param {Shared} props */
function SeatList(props) {
  const { game, choices } = props;
  // A browser does not fetch a module again that has failed once, so the board waits for the network.
  const online = store.status === "open";
  const board = useLoaded(online, async () => (online ? loadBoard(game) : undefined)).value;
  const seats = invitedSeats(props);
  const named = Array.from({ length: seats }, (_, seat) => ({
    value: seat,
    label: board?.seatLabel?.(seat, seats) ?? t("Seat {number, number}", { number: seat + 1 }),
  }));
  const all = [...named, { value: "random", label: t("Random") }];
  const pick = (/** @type {Choices["seat"]} */ seat) => choose(game, { seat });
  return html`<${Choice} label=${t("Play as")} choices=${all} value=${seatAmong(choices, seats)} pick=${pick} />`;
}

/** @param {Omit<Shared, "company">} props */
function LevelList({ game, choices }) {
  const levels = Array.from({ length: game.levels ?? 0 }, (_, index) => ({
    value: index + 1,
    label: t("Level {level, number}", { level: index + 1 }),
  }));
  if (levels.length < 2) return null;
  const pick = (/** @type {number} */ level) => choose(game, { level });
  return html`<${Choice} label=${t("Computer")} choices=${levels} value=${choices.level} pick=${pick} />`;
}

/** Both lists set the same clock. The queue has only a few clocks, so its list keeps the last of those. @param {Shared} props */
function ClockLists({ game, choices, company }) {
  const pick = (/** @type {Clock} */ clock) => choose(game, { clock });
  const quick = company ? ownClocks(game).map((value) => ({ value, label: clockWords(value) })) : [];
  return html`
    <${ClockPicker} game=${game} clock=${choices.clock} pick=${pick} />
    ${quick.length > 0 && html`<${Choice} label=${t("Quick match clock")} choices=${quick} value=${choices.quickClock} pick=${pick} />`}`;
}

/** Says which of the choices cannot hold with other people. @param {Shared} props */
function Exceptions(props) {
  const { game, choices, company } = props;
  const rules = optionWords(game, company.options);
  const withOthers = rules
    ? t("With other people: {rules}", { rules })
    : t("With other people: the usual rules");
  const hasOtherClock = choices.clock.clock !== 0 && !isSameClock(choices.clock, usualClock);
  const typed = typedFor(game);
  const lines = [
    rules !== optionWords(game, choices.options) && withOthers,
    hasOtherClock && !choices.quickClock && t("A quick match always has 1 minute a move."),
    game.typed?.some(({ name, default: usual }) => (typed[name] ?? usual) !== usual) &&
      t("A quick match does not use what you have typed."),
    seatAmong(choices, invitedSeats(props)) !== 0 && t("A quick match picks your seat for you."),
  ];
  return html`<div class="ticket-notes aside" aria-live="polite">${lines.map((line) => line && html`<p>${line}</p>`)}</div>`;
}

/** A room of one's own. @param {Shared & {createOnce: ReturnType<typeof useCreate>}} props */
function Stub(props) {
  const { game, choices, company, createOnce } = props;
  const { listed } = choices;
  const seats = invitedSeats(props);
  const counts = company.seats
    .toSorted((a, b) => a - b)
    .map((value) => ({ value, label: value.toLocaleString(locale) }));
  const pickSeats = (/** @type {number} */ seats) => choose(game, { seats });
  const room = () => ({ ...roomFor(game, choices, company.options, seats), public: listed, host: true });
  return html`
    <div class="ticket-stub">
      <div class="ticket-choices">
        ${counts.length > 1 && html`<${Choice} label=${t("Seats")} choices=${counts} value=${seats} pick=${pickSeats} />`}
        <label><input type="checkbox" checked=${listed} onChange=${() => choose(game, { listed: !listed })} />${t("Public")}</label>
      </div>
      <div class="ticket-buttons">
        <button onClick=${() => withName(() => createOnce(room()))}>${t("Invite a friend")}</button>
        <button class=${isCrowd({ seats: Array(seats) }) ? "" : "quiet"} onClick=${() => createOnce({ ...room(), seat: undefined, sit: false })}>${t("Host on this screen")}</button>
      </div>
    </div>`;
}
