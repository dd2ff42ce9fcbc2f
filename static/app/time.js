import { useLayoutEffect, useState } from "../lib/hooks.js";
import { locale, t } from "../texts.js";

/** A clock with less than this left is low. */
export const warningSeconds = 10;

/** The longest bank. A clock with more left than this is no reason to stay at the screen. */
export const sittingSeconds = 10_800;

/**
 * Something that changes with time, and draws the component again whenever it has.
 *
 * @template T
 * @param {() => T} read
 * @param {number | undefined} tickMs How often to look, if at all.
 */
export function useReading(read, tickMs) {
  const [, setReading] = useState(read);
  useLayoutEffect(() => {
    const timer = tickMs && setInterval(() => setReading(read()), tickMs);
    return () => clearInterval(timer);
  });
  return read();
}

/** A count of whole seconds that keeps up with the time. @param {() => number} read */
export const useSeconds = (read) => useReading(read, 250);

/** The whole seconds until a time by `performance.now()`. @param {number | undefined} ends */
export const useCountdown = (ends) =>
  useReading(() => ends && Math.max(0, Math.ceil((ends - performance.now()) / 1000)), ends && 250);

/** Such as "0:07", "1:00:00", "5 hours" or "2 days 23 h". @param {number} seconds */
export function clockFace(seconds) {
  if (seconds > sittingSeconds) return roughly(Math.round(seconds / 3600));
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const pad = (/** @type {number} */ n) => String(n).padStart(2, "0");
  return `${hours ? `${hours}:${pad(minutes)}` : minutes}:${pad(seconds % 60)}`;
}

/** @param {number} hours */
function roughly(hours) {
  if (hours < 24) return t("{n, plural, one {# hour} other {# hours}}", { n: hours });
  const n = Math.floor(hours / 24);
  if (hours % 24 === 0) return t("{n, plural, one {# day} other {# days}}", { n });
  return t("{n, plural, one {# day} other {# days}} {hours} h", { n, hours: hours % 24 });
}

const tenths = new Intl.NumberFormat(locale, { minimumFractionDigits: 1, numberingSystem: "latn" });

/** Like `clockFace`, with tenths once it is low. @param {number} ms */
export const bankFace = (ms) =>
  ms < warningSeconds * 1000
    ? `0:0${tenths.format(Math.floor(ms / 100) / 10)}`
    : clockFace(Math.floor(ms / 1000));

/** @type {Intl.DateTimeFormatOptions} */
const dayAndTime = {
  weekday: "short",
  day: "numeric",
  month: "short",
  hour: "numeric",
  minute: "2-digit",
};

/** In the visitor's time zone. @param {number} ms Unix time. */
export const dateAndTime = (ms) => new Date(ms).toLocaleString(locale, dayAndTime);

/** The day and time that is so many seconds away. @param {number} seconds */
export const deadline = (seconds) => dateAndTime(Date.now() + seconds * 1000);
