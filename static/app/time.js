import { useLayoutEffect, useState } from "../lib/hooks.js";

const tickMs = 250;

/**
 * A count of whole seconds that draws the component again whenever it changes.
 *
 * @param {() => number} read
 */
export function useSeconds(read) {
  const [, setSeconds] = useState(0);
  useLayoutEffect(() => {
    const timer = setInterval(() => setSeconds(read()), tickMs);
    return () => clearInterval(timer);
  });
  return read();
}

/** Such as "0:07" or "1:00:00". @param {number} seconds */
export function clockFace(seconds) {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const pad = (/** @type {number} */ n) => String(n).padStart(2, "0");
  return `${hours ? `${hours}:${pad(minutes)}` : minutes}:${pad(seconds % 60)}`;
}
