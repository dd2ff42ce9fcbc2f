// New layouts of the seats, worked out so that everyone keeps their team and part where they can.

/** @import {Seat} from "../protocol.js" */
/** @typedef {{seats: (Seat | null)[], teams?: number[]}} Layout */

/**
 * What a game allows, with a room's options.
 *
 * @typedef {object} Rules
 * @property {number[]} counts The numbers of seats.
 * @property {Record<number, number[]>} [usualTeams] For each number of seats.
 * @property {number} fixed How many seats have a team that the players cannot choose.
 * @property {(seat: number, seats: number, teams?: number[]) => string} [seatLabel]
 */

/** The seats as `arrange` names them. @param {Layout} layout */
export const entries = ({ seats }) => seats.map((seat) => (seat?.bot ? "bot" : (seat?.id ?? null)));

/** @param {Layout} layout @param {number} seat @param {Rules} rules */
const partAt = ({ seats, teams }, seat, { seatLabel }) =>
  teams && `${teams[seat]} ${seatLabel?.(seat, seats.length, teams)}`;

/** The people who would have another team or part. @param {Layout} from @param {Layout} to @param {Rules} rules */
export const displaced = (from, to, rules) =>
  to.seats
    .filter((seat) => seat !== null)
    .filter((seat) => !seat.bot)
    .filter(
      (seat) => partAt(from, from.seats.indexOf(seat), rules) !== partAt(to, to.seats.indexOf(seat), rules),
    );

/** Seats these players of a layout with no gap. @param {Layout} from @param {Seat[]} players @param {Rules} rules @returns {Layout} */
export function closedUp(from, players, rules) {
  const usual = rules.usualTeams?.[players.length];
  if (!usual) return { seats: players };
  const oldSeat = (/** @type {Seat} */ player) => from.seats.indexOf(player);
  const oldTeam = (/** @type {Seat} */ player) => from.teams?.[oldSeat(player)] ?? 0;
  /** @type {Required<Layout>} */
  const to = { seats: players.map(() => null), teams: [...usual] };
  const unseated = () => players.filter((player) => !to.seats.includes(player));

  /** @param {Seat} player @param {number} seat */
  const samePart = (player, seat) => partAt(from, oldSeat(player), rules) === partAt(to, seat, rules);
  /** From the best claim to a seat to the weakest. @type {(typeof samePart)[]} */
  const claims = [
    (player, seat) => oldSeat(player) === seat && samePart(player, seat),
    samePart,
    (player, seat) => oldTeam(player) === usual[seat],
    () => true,
  ];
  const fixed = Math.min(rules.fixed, players.length);
  for (const claim of claims) {
    for (let seat = 0; seat < fixed; seat++)
      to.seats[seat] ??= unseated().find((player) => claim(player, seat)) ?? null;
  }
  for (const [extra, player] of unseated().entries()) {
    to.seats[fixed + extra] = player;
    if (usual.includes(oldTeam(player))) to.teams[fixed + extra] = oldTeam(player);
  }
  return to;
}

/** The next larger table, if there is one. A new seat joins the smallest team. @param {Layout} layout @param {Rules} rules @returns {Layout | undefined} */
export function grown({ seats, teams = [] }, { counts, usualTeams, fixed }) {
  const count = Math.min(...counts.filter((count) => count > seats.length));
  if (count === Infinity) return undefined;
  const more = [...seats, ...Array(count - seats.length).fill(null)];
  const usual = usualTeams?.[count];
  if (!usual || count <= fixed) return { seats: more, teams: usual };
  const chosen = [...teams];
  const size = (/** @type {number} */ team) => chosen.filter((other) => other === team).length;
  while (chosen.length < count) chosen.push(usual.toSorted((a, b) => size(a) - size(b) || a - b)[0]);
  return { seats: more, teams: chosen };
}

/** The next smaller table, if free seats can go and leave everyone their part. @param {Layout} layout @param {Rules} rules @returns {Layout | undefined} */
export function shrunk(layout, rules) {
  const count = Math.max(...rules.counts.filter((count) => count < layout.seats.length));
  const free = layout.seats.flatMap((seat, index) => (seat ? [] : index));
  const spare = layout.seats.length - count;
  if (spare > free.length) return undefined;
  const stays = (/** @type {unknown} */ _, /** @type {number} */ index) =>
    !free.slice(-spare).includes(index);
  const own = layout.teams?.filter(stays) ?? [];
  const teams = rules.usualTeams?.[count].map((usual, seat) => (seat < rules.fixed ? usual : own[seat]));
  const smaller = { seats: layout.seats.filter(stays), teams };
  return displaced(layout, smaller, rules).length === 0 ? smaller : undefined;
}

/** @param {Layout} layout @param {number} index @param {Seat | null} seat @returns {Layout} */
export const withSeat = ({ seats, teams }, index, seat) => ({ seats: seats.with(index, seat), teams });

/** @param {Layout} layout @param {number} a @param {number} b */
export const swapped = (layout, a, b) => withSeat(withSeat(layout, a, layout.seats[b]), b, layout.seats[a]);

/** Gives a seat to the next team. @param {Layout} layout @param {number} seat @returns {Layout} */
export function withNextTeam({ seats, teams = [] }, seat) {
  const all = [...new Set(teams)];
  return { seats, teams: teams.with(seat, all[(all.indexOf(teams[seat]) + 1) % all.length]) };
}

/** @param {Layout} layout */
export const canShuffle = (layout) => new Set(entries(layout).filter(Boolean)).size > 1;

/** Deals those who sit into the same seats at random, and never as they were. @param {Layout} layout @returns {Layout} */
export function shuffled(layout) {
  const pool = layout.seats.filter(Boolean);
  const seats = layout.seats.map(
    (seat) => seat && pool.splice(Math.floor(Math.random() * pool.length), 1)[0],
  );
  const next = { seats, teams: layout.teams };
  return canShuffle(layout) && String(entries(next)) === String(entries(layout)) ? shuffled(layout) : next;
}
