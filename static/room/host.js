// The controls of whoever is in charge: the host, or the players while the host is away.
import { html } from "../app/html.js";
import { ask } from "../app/session.js";
import { store } from "../app/store.js";
import { clockFace } from "../app/time.js";
import { useId, useState } from "../lib/hooks.js";
import { shownName } from "../parts/words.js";
import { canShuffle, computer, seatCounts, shuffled, swapped, useLayout } from "./arrange.js";
import { audienceSize, usePowers } from "./powers.js";
import { AskFirst } from "./question.js";

/** @import {BoardModule} from "../board.js" */
/** @import {Game} from "../api-types.js" */
/** @import {Chat, ChatRule, Player, Seat, State} from "../protocol.js" */
/** @typedef {{state: State, player: string, game: Game, board?: Partial<BoardModule<any, any>>}} Props */

/** From the freest to the strictest. */
const chatRules = { on: "On", phrases: "Phrases only", off: "Off" };

/** @param {Props} props */
export function HostControls(props) {
  const { state, player } = props;
  const { isHost, inCharge, wait } = usePowers(state, player);
  const [open, setOpen] = useState(false);
  if (wait > 0) {
    return html`<p class="aside stage-note" key=${wait}>The host is away. You can change the seats in ${clockFace(wait)}.</p>`;
  }
  if (!inCharge) return null;
  const controls = html`
    <div>
      ${!isHost && html`<p class="aside">The host is away, so any player can change the seats.</p>`}
      <${Seating} ...${props} />
      ${isHost && html`<${RoomRules} state=${state} /><${Audience} state=${state} />`}
    </div>`;
  const toggled = (/** @type {{currentTarget: HTMLDetailsElement}} */ event) =>
    setOpen(event.currentTarget.open);
  return html`
    <details class="panel host-controls" open=${open} onToggle=${toggled}>
      <summary><h2>Host controls</h2>${state.locked && html`<span class="aside"> · locked</span>`}</summary>
      ${open && controls}
    </details>`;
}

/** @param {Props} props */
function Seating({ state, player, game, board }) {
  const { layout, drafted, change, discard, start } = useLayout(state);
  const between = state.phase !== "playing";
  const counts = seatCounts(game, state);
  const more = Math.min(...counts.filter((count) => count > layout.length));
  const fewer = Math.max(...counts.filter((count) => count < layout.length));
  const free = layout.flatMap((seat, index) => (seat ? [] : index));
  const spare = layout.length - fewer;
  const add = () => change([...layout, ...Array(more - layout.length).fill(null)]);
  const takeAway = () => change(layout.filter((_, index) => !free.slice(-spare).includes(index)));
  const mayBeComputer = !game.people_only && (free.length > 1 || layout.some((seat) => seat && !seat.bot));

  const labels = layout.map((_, seat) => {
    const team = state.teams?.[seat];
    const part = board?.seatLabel?.(seat, layout.length) ?? (team !== undefined && `team ${team + 1}`);
    return `Seat ${seat + 1}${part ? `, ${part}` : ""}`;
  });
  const rows = layout.map((seat, index) => {
    const put = (/** @type {Seat | null} */ next) =>
      change(layout.map((old, at) => (at === index ? next : old)));
    const name = seat ? shownName(seat) : "Free seat";
    const person = seat && !seat.bot;
    /** @param {string} words @param {Seat | null} next */
    const swapFor = (words, next) =>
      html`<button class="quiet" aria-label="${words}: seat ${index + 1}" onClick=${() => put(next)}>${words}</button>`;
    const plays = !between && !state.out[index];
    const standIn = plays && game.stand_in && !seat?.away;
    const move = (/** @type {number} */ to) => change(swapped(layout, index, to));
    return html`
      <li key=${person ? seat.id : index}>
        ${
          between && seat
            ? html`<${SeatPicker} name=${name} at=${index} labels=${labels} move=${move} />`
            : html`<span class="aside">Seat ${index + 1}</span>`
        }
        <span class="occupant"><bdi>${name}</bdi></span>
        ${between && !seat && mayBeComputer && swapFor("Computer", computer)}
        ${between && seat?.bot && swapFor("Free", null)}
        ${person && state.host === player && seat.id !== player && html`<${Remove} who=${seat} loses=${plays} standIn=${standIn} />`}
      </li>`;
  });
  const tools = html`
    <div class="chips">
      <button disabled=${!canShuffle(layout)} onClick=${() => change(shuffled(layout))}>Shuffle</button>
      ${counts.length > 1 && html`<button disabled=${more === Infinity} onClick=${add}>Add a seat</button>`}
      ${counts.length > 1 && html`<button disabled=${spare > free.length} onClick=${takeAway}>Take a seat away</button>`}
    </div>`;
  const confirm = html`
    <div class="button-row">
      <button class="primary" onClick=${start}>Start with these seats</button>
      <button onClick=${discard}>Undo</button>
    </div>`;
  return html`<ul>${rows}</ul>${between && tools}${drafted && confirm}`;
}

/** @param {{name: string, at: number, labels: string[], move: (to: number) => void}} props */
function SeatPicker({ name, at, labels, move }) {
  const pick = (/** @type {{currentTarget: HTMLSelectElement}} */ event) =>
    move(event.currentTarget.selectedIndex);
  const options = labels.map((label, seat) => html`<option value=${seat}>${label}</option>`);
  return html`<select aria-label="Seat for ${name}" value=${at} onChange=${pick}>${options}</select>`;
}

/** @param {{who: Player, loses?: boolean, standIn?: boolean, done?: () => void}} props */
function Remove({ who, loses, standIn, done }) {
  const name = shownName(who);
  const remove = (/** @type {boolean} */ bar) => async () =>
    (await ask({ type: "remove", player: who.id, bar })) && done?.();
  const keep = () => ask({ type: "remove", player: who.id, keep: true });
  const words = [
    standIn && html`The computer can play for <bdi>${name}</bdi>, who keeps the seat. Or remove them? `,
    !standIn && html`Remove <bdi>${name}</bdi>? `,
    loses && "They lose this match. ",
    "If you bar them, they cannot come back.",
  ];
  const answers = {
    ...(standIn && { "Let the computer play for them": keep }),
    "Yes, remove": remove(false),
    "Remove and bar": remove(true),
  };
  return html`<${AskFirst} label="Remove ${name}" words=${words} answers=${answers}>Remove<//>`;
}

/** @param {{state: State}} props */
function RoomRules({ state: { chat, locked } }) {
  const id = useId();
  const rules = Object.entries(chatRules);
  const allowed = rules.slice(rules.findIndex(([rule]) => rule === (store.welcome?.chat ?? "on")));
  /** @param {{currentTarget: {value: ChatRule}}} event */
  const setChat = (event) => ask({ type: "settle", chat: event.currentTarget.value });
  /** @param {{currentTarget: HTMLInputElement}} event */
  const lock = (event) => ask({ type: "settle", locked: event.currentTarget.checked });
  return html`
    <div class="room-rules">
      <label><input type="checkbox" checked=${locked} onChange=${lock} />Lock the room</label>
      <div class="field-row">
        <label for=${id}>Chat</label>
        <select id=${id} value=${chat} onChange=${setChat}>
          ${allowed.map(([rule, words]) => html`<option value=${rule}>${words}</option>`)}
        </select>
      </div>
    </div>`;
}

/** The server names no spectator, so the page knows only those who have spoken. @param {{state: State}} props */
function Audience({ state }) {
  // Someone who was removed is listed again once they speak again.
  const [dealtWith, setDealtWith] = useState(/** @type {Chat[]} */ ([]));
  const lastLines = new Map(store.chat.map((line) => [line.from.id, line]));
  for (const id of [state.host, ...state.seats.map((seat) => seat?.id ?? "")]) lastLines.delete(id);
  const rows = [...lastLines.values()]
    .filter((line) => !dealtWith.includes(line) && typeof line.seat !== "number")
    .map(
      (line) => html`
        <li key=${line.from.id}>
          <span class="occupant"><bdi>${shownName(line.from)}</bdi></span>
          <${Remove} who=${line.from} done=${() => setDealtWith([...dealtWith, line])} />
        </li>`,
    );
  if (rows.length === 0 && audienceSize(state) === 0) return null;
  return html`
    <h3>Audience</h3>
    <p class="aside">Spectators are listed once they have spoken.</p>
    ${rows.length > 0 && html`<ul>${rows}</ul>`}`;
}
