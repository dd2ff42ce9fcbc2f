// The sizes of bet that the controls offer.

/** @import {View} from "./board.js" */
/** @typedef {{least: number, most: number}} Limits */

/** @param {Limits} limits @param {number} chips */
export const within = ({ least, most }, chips) => Math.max(least, Math.min(most, chips));

/** What a seat raises to if it calls, and then adds a part of the pot. @param {View} view @param {number} seat @param {number} part */
export function potRaise({ pot, bets, call }, seat, part) {
  const afterCall = bets.reduce((sum, chips) => sum + chips, pot + call);
  return bets[seat] + call + Math.round(afterCall * part);
}

/** In blinds. Each is taken once the bet is ten times as much. */
const strides = [1, 10, 100, 1000, 10_000, 100_000].flatMap((blinds) => [blinds, 2 * blinds, 5 * blinds]);

/** The slider's stops: round numbers of blinds, ever further apart, so that small bets are as easy to hit as large ones. @param {Limits} limits @param {number} blind */
export function stepsBetween({ least, most }, blind) {
  const steps = [];
  for (let chips = least; chips < most; ) {
    steps.push(chips);
    const unit = blind * (strides.findLast((blinds) => chips >= 10 * blinds * blind) ?? 1);
    chips = (Math.floor(chips / unit) + 1) * unit;
  }
  return [...steps, most];
}
