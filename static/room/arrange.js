// Laying out the seats between matches.
import { variantOf } from "../app/games.js";
import { html } from "../app/html.js";
import { ask } from "../app/session.js";
import { useState } from "../lib/hooks.js";
import { nameList } from "../parts/words.js";
import { secondsToFree } from "./powers.js";
import { AskFirst } from "./question.js";

/** @import {Game} from "../api-types.js" */
/** @import {Seat, State} from "../protocol.js" */
/** @typedef {(Seat | null)[]} Layout */

/** @type {Seat} */
export const computer = { id: "bot", name: "Computer", bot: true };

/** The numbers of seats that the room may have. @param {Game} game @param {State} state */
export const seatCounts = (game, { options }) => variantOf(game, options).seats;

/** @param {Layout} layout */
const entries = (layout) => layout.map((seat) => (seat?.bot ? "bot" : (seat?.id ?? null)));

/** @param {Layout} layout */
const arrange = (layout) => ask({ type: "arrange", seats: entries(layout) });

/**
 * The seats as the host sees them. A change is sent at once, unless it leaves no seat free: that would
 * start the match, so it stays a draft until `start`. A draft lapses when someone comes or goes.
 *
 * @param {State} state
 */
export function useLayout({ seats, match, phase }) {
  const basis = JSON.stringify([match, phase, entries(seats)]);
  const [draft, setDraft] = useState(/** @type {{basis: string, layout: Layout} | undefined} */ (undefined));
  const drafted = draft?.basis === basis;
  const layout = drafted ? draft.layout : seats;
  const discard = () => setDraft(undefined);

  /** @param {Layout} next */
  const change = (next) => {
    if (!next.includes(null)) return setDraft({ basis, layout: next });
    discard();
    arrange(next);
  };
  return { layout, drafted, change, discard, start: () => arrange(layout).then(discard) };
}

/** @param {Layout} layout @param {number} a @param {number} b */
export function swapped(layout, a, b) {
  const next = [...layout];
  [next[a], next[b]] = [layout[b], layout[a]];
  return next;
}

/** Deals those who sit into the same seats at random, and never as they were. @param {Layout} layout @returns {Layout} */
export function shuffled(layout) {
  const pool = layout.filter(Boolean);
  const next = layout.map((seat) => seat && pool.splice(Math.floor(Math.random() * pool.length), 1)[0]);
  return canShuffle(layout) && String(entries(next)) === String(entries(layout)) ? shuffled(layout) : next;
}

/** @param {Layout} layout */
export const canShuffle = (layout) => new Set(entries(layout).filter(Boolean)).size > 1;

/** @param {{state: State}} props */
export const ShuffleTeams = ({ state: { seats } }) =>
  canShuffle(seats) && html`<button onClick=${() => arrange(shuffled(seats))}>Shuffle the teams</button>`;

/** A match of days starts without its players. @param {Seat | null} seat @param {State} state */
export const isHere = (seat, { days }) => Boolean(seat?.online || seat?.bot || (days && seat?.ready));

/**
 * Seats these players with no gap. In a game with teams, all keep the seat that they chose if it is still
 * there, and the rest their team if it has room.
 *
 * @param {Seat[]} players
 * @param {State} state
 * @returns {Layout}
 */
function closedUp(players, { seats, teams }) {
  if (!teams) return players;
  const layout = seats.slice(0, players.length).map((seat) => (seat && players.includes(seat) ? seat : null));
  const unseated = () => players.filter((player) => !layout.includes(player));
  for (const anyTeam of [false, true]) {
    for (const index of layout.keys())
      layout[index] ??=
        unseated().find((player) => anyTeam || teams[seats.indexOf(player)] === teams[index]) ?? null;
  }
  return layout;
}

/**
 * Does away with the free seats, and with those of people who are offline.
 *
 * @param {{state: State, game: Game, isHost: boolean}} props
 */
export function StartNow({ state, game, isHost }) {
  const taken = state.seats.filter((seat) => seat !== null);
  const here = taken.filter((seat) => isHere(seat, state));
  const absent = taken.filter((seat) => !here.includes(seat));
  const fits = seatCounts(game, state).includes(here.length);
  const mayDrop = isHost || absent.every((seat) => secondsToFree(seat) === 0);
  if (here.length === state.seats.length || here.every(({ bot }) => bot) || !fits || !mayDrop) return null;

  const start = async () => {
    for (const seat of absent) {
      const dropped = isHost
        ? ask({ type: "remove", player: seat.id })
        : ask({ type: "vacate", seat: state.seats.indexOf(seat) });
      if (!(await dropped)) return;
    }
    await arrange(closedUp(here, state));
  };
  const label = "Start with those who are here";
  if (absent.length === 0)
    return html`<button class=${game.people_only ? "primary" : ""} onClick=${start}>${label}</button>`;
  const words = html`Start without ${nameList(absent)}?`;
  return html`<${AskFirst} kind="" words=${words} answers=${{ "Yes, start": start }}>${label}<//>`;
}
