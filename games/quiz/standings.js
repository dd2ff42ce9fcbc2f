/** @typedef {{seat: number, points: number, place: number}} Standing */

/**
 * Those who have not left, the best first. Equal points share a place: 1, 2, 2, 4.
 *
 * @param {import("./board.js").Props["state"]} state
 * @returns {Standing[]}
 */
export function standings({ view, out }) {
  const sorted = view.points
    .map((points, seat) => ({ seat, points }))
    .filter(({ seat }) => !out[seat])
    .sort((a, b) => b.points - a.points);
  return sorted.map((one) => ({
    ...one,
    place: 1 + sorted.findIndex(({ points }) => points === one.points),
  }));
}

/**
 * The first three places that have points, each with all who share it. A shared first place leaves no second.
 *
 * @param {Standing[]} all
 */
export const podium = (all) =>
  [1, 2, 3]
    .map((place) => all.filter((one) => one.place === place && one.points > 0))
    .filter((sharing) => sharing.length > 0);
