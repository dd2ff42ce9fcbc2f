// A knockout. A large one is shown in parts: the first five rounds of each 32 players, and the last five of all.
import { html } from "../main.js";
import { t } from "../texts.js";
import { PairingCard } from "./pairing.js";

/** @import {Standing} from "../protocol.js" */
/** @import {Cast} from "./pairing.js" */
/** @import {Pairing, Whole} from "./whole.js" */

const partRounds = 5;
const partPairings = 2 ** (partRounds - 1);

/** From so many rounds on, the two halves face each other, which takes half the height. */
const facingFrom = 4;

/** @param {Whole} whole */
const sectionCount = ({ last_round }) => (last_round > partRounds ? 2 ** (last_round - partRounds) : 0);

/** The last part is that of the final. @param {Whole} whole */
export const bracketParts = (whole) => [
  ...Array.from({ length: sectionCount(whole) }, (_, section) =>
    t("Section {number, number}", { number: section + 1 }),
  ),
  t("The last 32"),
];

/** The part with a player's latest pairing, or else the first with one under way. @param {Whole} whole @param {Standing} [player] */
export function bracketPart(whole, player) {
  const wanted = (/** @type {Pairing} */ { players, results }) =>
    player ? players.includes(player.id) : !results;
  const index = whole.rounds.map((round) => round.some(wanted)).lastIndexOf(true);
  if (index < 0 || index >= whole.last_round - partRounds) return sectionCount(whole);
  return Math.floor((whole.rounds[index].find(wanted)?.slot ?? 0) / (partPairings >> index));
}

/** @param {{whole: Whole, part: number, cast: Cast}} props */
export function Bracket({ whole, part, cast }) {
  const depth = Math.min(partRounds, whole.last_round);
  const [firstRound, section] = part < sectionCount(whole) ? [0, part] : [whole.last_round - depth, 0];
  const facing = depth >= facingFrom;

  /** @param {number} step @param {number} half @param {number} halves */
  const column = (step, half, halves) => {
    const round = firstRound + step;
    const size = 2 ** (depth - 1 - step) / halves;
    const cards = Array.from({ length: size }, (_, index) => {
      const pairing = pairingAt(whole, round, (section * halves + half) * size + index, cast);
      return html`<li><${PairingCard} pairing=${pairing} cast=${cast} folded=${depth === partRounds} /></li>`;
    });
    const kind = [
      step === 0 && "first",
      size * halves === 1 && "last",
      size === 1 && "lone",
      half && "mirrored",
    ];
    return html`
      <div class="bracket-round ${kind.filter(Boolean).join(" ")}">
        <h2>${roundName(round, whole.last_round)}</h2>
        <ol>${cards}</ol>
      </div>`;
  };
  const steps = [...Array(depth - 1).keys()];
  return html`
    <section class="bracket depth-${depth} ${facing ? "facing" : ""}" aria-label=${t("Bracket")} tabindex="0">
      ${steps.map((step) => column(step, 0, facing ? 2 : 1))}
      ${column(depth - 1, 0, 1)}
      ${facing && [...steps].reverse().map((step) => column(step, 1, 2))}
    </section>`;
}

/** @param {number} round From 0. @param {number} rounds */
const roundName = (round, rounds) =>
  [t("Final"), t("Semi-finals"), t("Quarter-finals")][rounds - 1 - round] ??
  t("Round {round, number}", { round: round + 1 });

/** A round that is yet to come has those who are through to it. @param {Whole} whole @param {number} round @param {number} slot @param {Cast} cast */
function pairingAt({ rounds }, round, slot, cast) {
  /** @param {number} round @param {number} slot */
  const listed = (round, slot) => rounds[round]?.find((pairing) => pairing.slot === slot);
  const feeders = [0, 1].map((side) => (rounds[round] ? undefined : listed(round - 1, 2 * slot + side)));
  return listed(round, slot) ?? { players: feeders.map((pairing) => goesOn(pairing, cast)) };
}

/** The winner, or after the last draw the higher seed. @param {Pairing | undefined} pairing @param {Cast} cast */
function goesOn(pairing, cast) {
  if (!pairing?.results) return null;
  const { players, results } = pairing;
  const [first, second] = players.map((id) => cast.players.get(id)?.seed ?? 0);
  return players[results[0] === "draw" ? Number(second < first) : results.indexOf("won")] ?? null;
}
