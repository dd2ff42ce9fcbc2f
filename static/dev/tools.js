// What --dev adds to the page. Like the tournament's page, it takes the rest from main.js.
import { useEffect, useState } from "../lib/hooks.js";
import { getJSON, html, store } from "../main.js";
import { BoardFault, Breakage } from "./faults.js";
import { Seats } from "./seats.js";

/** @import {Game} from "../api-types.js" */

const askEveryMs = 400;

/** @param {{edition: string, games: Game[]}} props */
export function Tools({ edition, games }) {
  const { route, state } = store;
  const room = route.page === "room" ? route.id : "";
  const breakage = useNews(edition, room);
  return html`
    <aside class="dev" aria-label="Development">
      <${Seats} room=${room} />
      <${BoardFault} game=${games.find(({ id }) => id === state?.game)} />
      ${breakage && html`<${Breakage} ...${breakage} />`}
    </aside>`;
}

/**
 * Reloads the page once the server has another edition of its files, and gives what broke this room.
 *
 * @param {string} edition
 * @param {string} room
 */
function useNews(edition, room) {
  const [breakage, setBreakage] = useState(/** @type {{room: string} | undefined} */ (undefined));
  useEffect(() => {
    let wanted = true;
    const ask = async () => {
      if (!wanted) return;
      const news = await getJSON(`api/dev?room=${encodeURIComponent(room)}`).catch(() => {}); // it may be restarting
      if (news && news.edition !== edition) return location.reload();
      if (news?.breakage) setBreakage((known) => (known?.room === room ? known : news.breakage));
      setTimeout(ask, askEveryMs);
    };
    ask();
    return () => {
      wanted = false;
    };
  }, [room]);
  return breakage?.room === room ? breakage : undefined;
}
