import { html } from "./app/html.js";
import { getJSON, useLoaded } from "./app/load.js";
import { base } from "./app/router.js";
import { go, start } from "./app/session.js";
import { onUpdate, store } from "./app/store.js";
import { Leaderboard } from "./archive/leaderboard.js";
import { PlayerPage } from "./archive/player.js";
import { Replay } from "./archive/replay.js";
import { useLayoutEffect, useReducer, useRef } from "./lib/hooks.js";
import { render } from "./lib/preact.js";
import { Lobby } from "./lobby/lobby.js";
import { Queue } from "./lobby/queue.js";
import { DeadEnd, Unreachable } from "./parts/dead-end.js";
import { Header, Notices } from "./parts/frame.js";
import { Room } from "./room/room.js";

const Missing = () => html`<${DeadEnd} title="No such page">Nothing is showing at this address.<//>`;

const pages = {
  lobby: Lobby,
  queue: Queue,
  room: Room,
  replay: Replay,
  player: PlayerPage,
  leaderboard: Leaderboard,
  missing: Missing,
};

function App() {
  const [, redraw] = useReducer((/** @type {number} */ count) => count + 1, 0);
  onUpdate(() => redraw(undefined));
  const { value, error, retry } = useLoaded("games", () => getJSON("api/games"));
  const { page, id } = store.route;
  const address = `${page}/${id}`;

  const main = useRef(/** @type {HTMLElement | null} */ (null));
  const shown = useRef(address);
  useLayoutEffect(() => {
    if (shown.current === address) return;
    shown.current = address;
    scrollTo(0, 0);
    main.current?.focus({ preventScroll: true });
  }, [address]);

  return html`
    <${Header} games=${value?.games ?? []} />
    <main ref=${main} tabindex="-1">
      <${Notices} />
      ${error && html`<${Unreachable} retry=${retry} />`}
      ${value && html`<${pages[page]} key=${address} id=${id} games=${value.games} />`}
    </main>`;
}

/** Follows the site's own links without loading the page again. @param {MouseEvent} event */
function followLink(event) {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  if (!link?.href.startsWith(base.href) || link.target || link.hasAttribute("download")) return;
  if (event.button || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  go(link.href, { replace: link.href === location.href });
}

addEventListener("click", followLink);
start();
render(html`<${App} />`, /** @type {Element} */ (document.getElementById("app")));
