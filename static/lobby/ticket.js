import { optionWords, variantForCompany, variantOf } from "../app/games.js";
import { html } from "../app/html.js";
import { loadBoard, useLoaded } from "../app/load.js";
import { ask } from "../app/session.js";
import { useId, useRef, useState } from "../lib/hooks.js";
import { withName } from "../parts/name-form.js";
import { joinQueue } from "./queue.js";

/** @import {Game, Variant} from "../protocol.js" */
/** @typedef {(settings: object) => void} Create */

const clocks = [
  { value: 0, label: "None" },
  { value: 15, label: "15 seconds" },
  { value: 30, label: "30 seconds" },
  { value: 60, label: "1 minute" },
  { value: 300, label: "5 minutes" },
  { value: 86_400, label: "1 day" },
];

/** One game, and every way to start it. @param {{game: Game}} props */
export function Ticket({ game }) {
  const heading = useId();
  const [options, setOptions] = useState(game.variants[0].options);
  const icon = useLoaded(game, () => loadBoard(game)).value?.icon;
  const [soloSeats] = variantOf(game, options).seats;
  const company = variantForCompany(game, options);
  const companyWords = optionWords(game, company?.options);
  const companyDiffers = company && companyWords !== optionWords(game, options);
  const quickMatch = () => company && joinQueue(game.id, company.options);

  // A double click must not make two rooms.
  const creating = useRef(false);
  /** @type {Create} */
  const create = async (settings) => {
    if (creating.current) return;
    creating.current = true;
    await ask({ type: "create", game: game.id, ...settings });
    creating.current = false;
  };
  const playSolo = () => withName(() => create({ options, seats: soloSeats, bots: soloSeats - 1 }));

  const lists = game.options.map(({ name, label, choices }) => {
    const pick = (/** @type {string} */ value) => setOptions({ ...options, [name]: value });
    return html`<${Choice} label=${label} choices=${choices} value=${options[name]} pick=${pick} />`;
  });
  return html`
    <section class="ticket" aria-labelledby=${heading}>
      <div class="ticket-body">
        <div class="ticket-title">
          <span aria-hidden="true">${icon ?? "★"}</span>
          <h2 id=${heading}>${game.title}</h2>
        </div>
        <p class="aside">${game.summary}</p>
        ${lists.length > 0 && html`<div class="ticket-choices">${lists}</div>`}
        ${companyDiffers && html`<p class="aside">With other people: ${companyWords || "the usual rules"}</p>`}
        <div class="button-pair">
          ${company && html`<button class="primary" onClick=${quickMatch}>Quick match</button>`}
          <button onClick=${playSolo}>${game.solo_label}</button>
        </div>
      </div>
      ${company && html`<${Stub} variant=${company} create=${create} />`}
    </section>`;
}

/** The host's choices for a room of their own. @param {{variant: Variant, create: Create}} props */
function Stub({ variant, create }) {
  const [clock, setClock] = useState(0);
  const [wanted, setSeats] = useState(0);
  const [listed, setListed] = useState(false);
  const seats = variant.seats.includes(wanted) ? wanted : variant.seats[0];
  const counts = variant.seats
    .map((value) => ({ value, label: String(value) }))
    .sort((a, b) => a.value - b.value);
  const room = { options: variant.options, seats, clock, public: listed, host: true };
  return html`
    <div class="ticket-stub">
      <div class="ticket-choices">
        <${Choice} label="Clock" choices=${clocks} value=${clock} pick=${setClock} />
        ${counts.length > 1 && html`<${Choice} label="Seats" choices=${counts} value=${seats} pick=${setSeats} />`}
        <label><input type="checkbox" checked=${listed} onChange=${() => setListed(!listed)} />Public</label>
      </div>
      <div class="button-pair">
        <button onClick=${() => withName(() => create(room))}>Invite a friend</button>
        <button class="quiet" onClick=${() => create({ ...room, sit: false })}>Host on this screen</button>
      </div>
    </div>`;
}

/**
 * @template T
 * @param {{label: string, choices: {value: T, label: string}[], value: T, pick: (value: T) => void}} props
 */
function Choice({ label, choices, value, pick }) {
  const id = useId();
  /** @param {{currentTarget: HTMLSelectElement}} event */
  const change = (event) => pick(choices[event.currentTarget.selectedIndex].value);
  return html`
    <div>
      <label for=${id}>${label}</label>
      <select id=${id} value=${String(value)} onChange=${change}>
        ${choices.map((choice) => html`<option value=${String(choice.value)}>${choice.label}</option>`)}
      </select>
    </div>`;
}
