// The kinds of clock that a room may have, and their names.
import { t } from "../texts.js";

/** @import {Game} from "../api-types.js" */
/** @import {Clock} from "../protocol.js" */

/** That of a quick match, unless the game has its own. */
export const usualClock = { clock: 60 };

/** Just the clock of a room or a record, as a request takes it. @param {Clock} timed @returns {Clock} */
export function clockOf({ clock = 0, bank, increment = 0, days }) {
  if (bank) return { bank, increment };
  return days ? { days } : { clock };
}

/** @param {Clock} a @param {Clock} b */
export const isSameClock = (a, b) => JSON.stringify(clockOf(a)) === JSON.stringify(clockOf(b));

/** The clocks of a game's quick matches, or none if it has only the usual one. @param {Game | undefined} game */
export function ownClocks(game) {
  const clocks = game?.clocks ?? [];
  return clocks.length === 1 && clocks[0].clock === usualClock.clock ? [] : clocks;
}

/** Such as "30 seconds", "5 min + 3 s" or "3 days". @param {Clock} timed @returns {string} */
export function clockName({ clock, bank, increment = 0, days }) {
  if (bank && bank % 60) return t("{seconds} s + {increment} s", { seconds: bank, increment });
  if (bank) return t("{minutes} min + {increment} s", { minutes: bank / 60, increment });
  if (days) return t("{n, plural, one {# day} other {# days}}", { n: days });
  if (!clock) return t("[clock] None");
  if (clock % 60) return t("{n, plural, one {# second} other {# seconds}}", { n: clock });
  return t("{n, plural, one {# minute} other {# minutes}}", { n: clock / 60 });
}

/** A clock's name where nothing else says what it is. @param {Clock} clock */
export const clockWords = (clock) =>
  clock.bank ? clockName(clock) : t("{time} a move", { time: clockName(clock) });
