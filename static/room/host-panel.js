// What the host's controls hold, once they are unfolded.
import "../main.js";
import { html } from "../app/html.js";
import { ask } from "../app/session.js";
import { store } from "../app/store.js";
import { useId, useLayoutEffect, useState } from "../lib/hooks.js";
import { isCrowd } from "../parts/plates.js";
import { t } from "../texts.js";
import { changeSeats, computer, layoutOf, Shuffle, seatingRules } from "./arrange.js";
import { Audience } from "./audience.js";
import { grown, shrunk, swapped, withNextTeam, withSeat } from "./layouts.js";
import { namesIn } from "./names.js";
import { Remove } from "./removal.js";

/** @import {BoardModule} from "../board.js" */
/** @import {Game} from "../api-types.js" */
/** @import {ChatRule, State} from "../protocol.js" */
/** @import {Layout} from "./layouts.js" */
/** @typedef {{state: State, player: string, game: Game, board?: Partial<BoardModule<any, any>>}} Props */

/** From the freest to the strictest. */
const chatRules = { on: t("[chat] On"), phrases: t("Phrases only"), off: t("[chat] Off") };

/** @param {Props & {isHost: boolean, listening: import("./audience.js").Listening}} props */
export const HostPanel = ({ isHost, listening, ...props }) => html`
  <div>
    ${!isHost && html`<p class="aside">${t("The host is away, so any player can change the seats.")}</p>`}
    <${Seating} ...${props} />
    ${isHost && html`<${RoomRules} state=${props.state} /><${Audience} state=${props.state} listening=${listening} />`}
  </div>`;

/** @param {Props} props */
function Seating(props) {
  const { state, player, game, board } = props;
  const layout = layoutOf(state);
  const { seats, teams } = layout;
  const between = state.phase !== "playing";
  const rules = seatingRules(props);
  const nameOf = namesIn(state, store.chat);
  const change = (/** @type {Layout} */ next) => changeSeats(state, next);
  const free = seats.filter((seat) => !seat);
  const mayBeComputer = !game.people_only && (free.length > 1 || seats.some((seat) => seat && !seat.bot));

  const labels = seats.map((_, seat) => {
    const number = seat + 1;
    const part = board?.seatLabel?.(seat, seats.length, teams);
    if (part) return t("Seat {number}, {part}", { number, part });
    if (teams) return t("Seat {number}, team {team}", { number, team: teams[seat] + 1 });
    return t("Seat {number}", { number });
  });
  // In a crowd it does not matter who sits where.
  const crowd = isCrowd(state);
  const rows = seats.map((seat, index) => {
    if (crowd && !seat) return null;
    const name = seat ? nameOf(seat) : t("Free seat");
    const person = seat && !seat.bot;
    /** @param {string} words @param {Layout} next */
    const button = (words, next) =>
      html`<button class="quiet" aria-label=${t("{button}: seat {number}", { button: words, number: index + 1 })} onClick=${() => change(next)}>${words}</button>`;
    const move = (/** @type {number} */ to) => change(swapped(layout, index, to));
    return html`
      <li key=${person ? seat.id : index}>
        ${
          between && seat && !crowd
            ? html`<${SeatPicker} name=${name} at=${index} labels=${labels} move=${move} />`
            : html`<span class="aside">${labels[index]}</span>`
        }
        <span class="occupant"><bdi>${name}</bdi></span>
        ${between && index >= rules.fixed && button(t("Change team"), withNextTeam(layout, index))}
        ${between && !seat && mayBeComputer && button(t("Computer"), withSeat(layout, index, computer))}
        ${between && seat?.bot && button(t("[button] Free"), withSeat(layout, index, null))}
        ${person && state.host === player && seat.id !== player && html`<${Remove} state=${state} game=${game} who=${seat} />`}
      </li>`;
  });
  /** @param {string} words @param {Layout | undefined} next */
  const resize = (words, next) =>
    rules.counts.length > 1 &&
    html`<button disabled=${!next} onClick=${() => next && change(next)}>${words}</button>`;
  const tools = html`
    <div class="chips">
      ${!crowd && html`<${Shuffle} state=${state}>${t("Shuffle")}<//>`}
      ${resize(t("Add a seat"), grown(layout, rules))}
      ${resize(t("Take a seat away"), shrunk(layout, rules))}
    </div>`;
  return html`<ul>${rows}</ul>${between && tools}`;
}

/** @param {{name: string, at: number, labels: string[], move: (to: number) => void}} props */
function SeatPicker({ name, at, labels, move }) {
  const pick = (/** @type {{currentTarget: HTMLSelectElement}} */ event) =>
    move(event.currentTarget.selectedIndex);
  const options = labels.map((label, seat) => html`<option value=${seat}>${label}</option>`);
  return html`<select aria-label=${t("Seat for {name}", { name })} value=${at} onChange=${pick}>${options}</select>`;
}

/**
 * A rule of the room, and a function that sets it. A choice shows while it is on its way, whatever frames come first.
 *
 * @template {"chat" | "locked"} Rule
 * @param {State} state
 * @param {Rule} rule
 * @returns {[State[Rule], (value: State[Rule]) => void]}
 */
function useRule(state, rule) {
  const [chosen, choose] = useState(/** @type {State[Rule] | undefined} */ (undefined));
  useLayoutEffect(() => choose(undefined), [state[rule]]);
  const set = async (/** @type {State[Rule]} */ value) => {
    choose(value);
    if (!(await ask({ type: "settle", [rule]: value }))) choose(undefined);
  };
  return [chosen ?? state[rule], set];
}

/** @param {{state: State}} props */
function RoomRules({ state }) {
  const id = useId();
  const [chat, chooseChat] = useRule(state, "chat");
  const [locked, chooseLocked] = useRule(state, "locked");
  const rules = Object.entries(chatRules);
  const allowed = rules.slice(rules.findIndex(([rule]) => rule === (store.welcome?.chat ?? "on")));
  /** @param {{currentTarget: {value: ChatRule}}} event */
  const setChat = (event) => chooseChat(event.currentTarget.value);
  /** @param {{currentTarget: HTMLInputElement}} event */
  const lock = (event) => chooseLocked(event.currentTarget.checked);
  return html`
    <div class="room-rules">
      <label><input type="checkbox" checked=${locked} onChange=${lock} />${t("Lock the room")}</label>
      <div class="field-row">
        <label for=${id}>${t("Chat")}</label>
        <select id=${id} value=${chat} onChange=${setChat}>
          ${allowed.map(([rule, words]) => html`<option value=${rule}>${words}</option>`)}
        </select>
      </div>
    </div>`;
}
