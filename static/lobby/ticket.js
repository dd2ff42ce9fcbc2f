import { useBookmarked } from "../app/bookmark.js";
import { clockName, clockWords, ownClocks } from "../app/clocks.js";
import { optionWords, variantForCompany, variantOf } from "../app/games.js";
import { html } from "../app/html.js";
import { loadBoard, useLoaded } from "../app/load.js";
import { create as createRoom } from "../app/session.js";
import { useId, useRef } from "../lib/hooks.js";
import { withName } from "../parts/name-form.js";
import { Choice } from "./choice.js";
import { ClockPicker } from "./clock-picker.js";
import { joinQueue } from "./queue.js";

/** @import {Game, Variant} from "../api-types.js" */
/** @import {Clock} from "../protocol.js" */
/** @typedef {(settings: object) => void} Create */

/** One game, and every way to start it. @param {{game: Game}} props */
export function Ticket({ game }) {
  const heading = useId();
  const [options, setOptions] = useBookmarked(`options/${game.id}`, game.variants[0].options);
  const boardIcon = useLoaded(game, async () => (game.icon ? undefined : (await loadBoard(game)).icon)).value;
  const [soloSeats] = variantOf(game, options).seats;
  const company = variantForCompany(game, options);
  const companyWords = optionWords(game, company?.options);
  const companyDiffers = company && companyWords !== optionWords(game, options);
  const clocks = ownClocks(game).map((value) => ({ value, label: clockWords(value) }));
  const [clock, setClock] = useBookmarked(`clock/${game.id}`, clocks[0]?.value);
  const quickMatch = () => company && joinQueue(game.id, company.options, clock);
  const levels = Array.from({ length: game.levels ?? 0 }, (_, index) => ({
    value: index + 1,
    label: `Level ${index + 1}`,
  }));
  const [level, setLevel] = useBookmarked(`level/${game.id}`, levels[0]?.value);

  // A double click must not make two rooms.
  const creating = useRef(false);
  /** @type {Create} */
  const create = async (settings) => {
    if (creating.current) return;
    creating.current = true;
    await createRoom({ game: game.id, level, ...settings });
    creating.current = false;
  };
  const playSolo = () => withName(() => create({ options, seats: soloSeats, bots: soloSeats - 1 }));

  const lists = game.options.map(({ name, label, choices }) => {
    const pick = (/** @type {string} */ value) => setOptions({ ...options, [name]: value });
    return html`<${Choice} label=${label} choices=${choices} value=${options[name]} pick=${pick} />`;
  });
  if (company && clocks.length > 0)
    lists.push(
      html`<${Choice} label="Quick match clock" choices=${clocks} value=${clock} pick=${setClock} />`,
    );
  if (levels.length > 1)
    lists.push(html`<${Choice} label="Computer" choices=${levels} value=${level} pick=${setLevel} />`);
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
          ${!(game.people_only && soloSeats > 1) && html`<button onClick=${playSolo}>${game.solo_label}</button>`}
        </div>
      </div>
      ${company && html`<${Stub} game=${game} variant=${company} create=${create} />`}
    </section>`;
}

/** A room of one's own, with its settings folded away. @param {{game: Game, variant: Variant, create: Create}} props */
function Stub({ game, variant, create }) {
  const [settings, setSettings] = useBookmarked(`room/${game.id}`, { wanted: 0, listed: false });
  const [clock, setClock] = useBookmarked(`room-clock/${game.id}`, /** @type {Clock} */ ({ clock: 0 }));
  const { wanted, listed } = settings;
  const set = (/** @type {string} */ name) => (/** @type {unknown} */ value) =>
    setSettings({ ...settings, [name]: value });
  // Nobody knows how many will come to a party, so all its seats are laid, and the host starts with those who do.
  const usual = game.people_only ? Math.max(...variant.seats) : variant.seats[0];
  const seats = variant.seats.includes(wanted) ? wanted : usual;
  const counts = variant.seats
    .map((value) => ({ value, label: String(value) }))
    .sort((a, b) => a.value - b.value);
  const room = { options: variant.options, seats, ...clock, public: listed, host: true };
  const facts = [
    counts.length > 1 && `${seats} seats`,
    clock.clock === 0 ? "no clock" : clockName(clock),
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
          <${ClockPicker} game=${game} clock=${clock} pick=${setClock} />
          ${counts.length > 1 && html`<${Choice} label="Seats" choices=${counts} value=${seats} pick=${set("wanted")} />`}
          <label><input type="checkbox" checked=${listed} onChange=${() => set("listed")(!listed)} />Public</label>
        </div>
      </details>
    </div>`;
}
