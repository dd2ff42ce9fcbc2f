import { versioned } from "../app/build.js";
import { useLoaded } from "../app/load.js";
import { store } from "../app/store.js";

/**
 * The parts for reporting someone, once they have come. On a server whose reports
 * nobody can read there are none, since a button would promise help that never comes.
 *
 * @returns {typeof import("./report.js") | undefined}
 */
export function useReporting() {
  const read = store.welcome?.features.includes("reports");
  return useLoaded(read, async () => (read ? import(versioned("static/room/report.js")) : undefined)).value;
}
