// Prints seeded histories, as npm's glicko2 rates them, for the tests of internal/ratings:
// `node scripts/glicko-histories.js > internal/ratings/testdata/histories.jsonl`.
import glicko2 from "glicko2";

const [histories, matches, players] = [4, 100, 6];

let seed = 1;
/** @param {number} n */
function below(n) {
  seed = (seed * 48271) % 2147483647;
  return seed % n;
}

for (let history = 0; history < histories; history++) {
  const system = new glicko2.Glicko2({ tau: 0.5, rating: 1500, rd: 350, vol: 0.06 });
  const everyone = Array.from({ length: players }, (_, i) => ({
    id: history * players + i,
    player: system.makePlayer(),
  }));
  for (let match = 0; match < matches; match++) {
    const free = [...everyone];
    const seats = Array.from({ length: 2 + below(3) }, () => {
      const { id, player } = free.splice(below(free.length), 1)[0];
      // In every other history the lower ids mostly win, so that ratings part and upsets are large.
      const place = history % 2 && below(10) ? id % players : below(3);
      return { id, player, place, weeks: below(8) ? 0 : below(10) ** 3 };
    });
    for (const { player, weeks } of seats) for (let week = 0; week < weeks; week++) endPeriod(player);
    for (const { player, place } of seats) {
      for (const other of seats) {
        if (other.player !== player) player.addResult(other.player, (1 + Math.sign(other.place - place)) / 2);
      }
    }
    for (const { player } of seats) endPeriod(player);
    system.cleanPreviousMatches();
    console.log(JSON.stringify(seats.map(({ player, ...seat }) => ({ ...seat, after: ratingOf(player) }))));
  }
}

/** @typedef {ReturnType<glicko2.Glicko2["makePlayer"]>} Player */

/**
 * The library has no highest RD, so Parlor's is applied here.
 * @param {Player} player
 */
function endPeriod(player) {
  player.update_rank();
  player.setRd(Math.min(350, player.getRd()));
}

/** @param {Player} player */
function ratingOf(player) {
  return [player.getRating(), player.getRd(), player.getVol()].map((x) => Number(x.toPrecision(8)));
}
