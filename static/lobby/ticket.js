import { useBookmarked } from "../app/bookmark.js";
import { optionWords, variantForCompany, variantOf } from "../app/games.js";
import { html } from "../app/html.js";
import { loadBoard, useLoaded } from "../app/load.js";
import { create as createRoom } from "../app/session.js";
import { useId, useRef } from "../lib/hooks.js";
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
  const [options, setOptions] = useBookmarked(`options/${game.id}`, game.variants[0].options);
  const boardIcon = useLoaded(game, async () => (game.icon ? undefined : (await loadBoard(game)).icon)).value;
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
    await createRoom({ game: game.id, ...settings });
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
          <span aria-hidden="true">${game.icon ?? boardIcon ?? "★"}</span>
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
      ${company && html`<${Stub} game=${game} variant=${company} create=${create} />`}
    </section>`;
}

/** A room of one's own, with its settings folded away. @param {{game: Game, variant: Variant, create: Create}} props */
function Stub({ game, variant, create }) {
  const [settings, setSettings] = useBookmarked(`room/${game.id}`, { clock: 0, wanted: 0, listed: false });
  const { clock, wanted, listed } = settings;
  const set = (/** @type {string} */ name) => (/** @type {unknown} */ value) =>
    setSettings({ ...settings, [name]: value });
  const seats = variant.seats.includes(wanted) ? wanted : variant.seats[0];
  const counts = variant.seats
    .map((value) => ({ value, label: String(value) }))
    .sort((a, b) => a.value - b.value);
  const room = { options: variant.options, seats, clock, public: listed, host: true };
  const facts = [
    counts.length > 1 && `${seats} seats`,
    clock ? clocks.find(({ value }) => value === clock)?.label : "no clock",
    listed ? "public" : "private",
  ];
  return html`
    <div class="ticket-stub">
      <div class="button-pair">
        <button onClick=${() => withName(() => create(room))}>Invite a friend</button>
        <button class="quiet" onClick=${() => create({ ...room, sit: false })}>Host on this screen</button>
      </div>
      <details>
        <summary>Settings: ${facts.filter(Boolean).join(", ")}</summary>
        <div class="ticket-choices">
          <${Choice} label="Clock" choices=${clocks} value=${clock} pick=${set("clock")} />
          ${counts.length > 1 && html`<${Choice} label="Seats" choices=${counts} value=${seats} pick=${set("wanted")} />`}
          <label><input type="checkbox" checked=${listed} onChange=${() => set("listed")(!listed)} />Public</label>
        </div>
      </details>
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
