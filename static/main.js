import { download } from "./app/api.js";
import { wakeSound } from "./app/attention.js";
import { useScrollKeeper } from "./app/bookmark.js";
import { html, onTranslation } from "./app/html.js";
import { identity } from "./app/identity.js";
import { loadGames, useLoaded } from "./app/load.js";
import { guardPresses } from "./app/presses.js";
import { usePush } from "./app/push.js";
import { refusalWords } from "./app/refusals.js";
import { go, start } from "./app/session.js";
import { base, hasSiteLogIn, login } from "./app/site.js";
import { browserStorage } from "./app/storage.js";
import { onUpdate, store, update } from "./app/store.js";
import { tintBrowser } from "./app/tint.js";
import { frame, keepInHistory, prepareFrame } from "./framed/frame.js";
import { NoRoom } from "./framed/no-room.js";
import { Reports } from "./framed/reports.js";
import { embedder, isFramed } from "./framed/where.js";
import { useLayoutEffect, useReducer, useRef } from "./lib/hooks.js";
import { render } from "./lib/preact.js";
import { Lobby } from "./lobby/lobby.js";
import { Queue } from "./lobby/queue.js";
import { ArchivePage } from "./parts/archive-page.js";
import { ChallengePage } from "./parts/challenge-part.js";
import { DeadEnd, Loading, Unreachable } from "./parts/dead-end.js";
import { DevTools } from "./parts/dev-tools.js";
import { Entrance } from "./parts/entrance.js";
import { Header, Notices } from "./parts/frame.js";
import { Reminders } from "./parts/reminders.js";
import { TournamentPage } from "./parts/tournament-page.js";
import { Room } from "./room/room.js";
import { t } from "./texts.js";

export * from "./app/shared.js";

const Missing = () =>
  html`<${DeadEnd} title=${t("No such page")}>${t("There is nothing at this address.")}<//>`;

/** @type {Record<import("./app/route.js").Page, unknown>} */
const pages = {
  lobby: frame.roomOnly ? NoRoom : Lobby,
  queue: Queue,
  room: Room,
  replay: ArchivePage,
  player: ArchivePage,
  me: ArchivePage,
  leaderboard: ArchivePage,
  tournament: TournamentPage,
  challenge: ChallengePage,
  missing: Missing,
};

/** These need no player, so anyone may read them. Without guests, lists of people are for members. */
function openPages() {
  if (login.guests) return ["replay", "missing", "player", "leaderboard"];
  return hasSiteLogIn ? ["replay", "missing"] : ["replay"];
}

/** @param {{games: import("./api-types.js").Game[]}} props */
function Page({ games }) {
  const { route, barred, welcome, keyWanted } = store;
  if (keyWanted) return html`<${Entrance} />`;
  const mayBeOwn = route.page === "player" && (identity.auth || barred?.ofKey) && barred?.code === "bad_auth";
  if (!openPages().includes(route.page) || mayBeOwn) {
    if (barred) return html`<${Entrance} />`;
    if (!welcome && identity.isMember) return html`<${Loading} />`;
  }
  return html`<${pages[route.page]} id=${route.id} games=${games} />`;
}

function App() {
  const [, redraw] = useReducer((/** @type {number} */ count) => count + 1, 0);
  onUpdate(() => redraw(undefined));
  const { page, id, view = "" } = store.route;
  const catalog = useLoaded(store.siteVersion ?? "", loadGames);
  // The games on show stay while a new offer loads.
  const lastGames = useRef(catalog.value);
  const games = catalog.value ?? lastGames.current;
  lastGames.current = games;
  const address = `${page}/${id}/${view}`;
  usePush();
  useScrollKeeper(address);
  useLayoutEffect(() => (isFramed ? keepInHistory() : undefined));

  const main = useRef(/** @type {HTMLElement | null} */ (null));
  const shown = useRef(address);
  useLayoutEffect(() => {
    if (shown.current === address) return;
    shown.current = address;
    main.current?.focus({ preventScroll: true });
  }, [address]);

  return html`
    ${!frame.roomOnly && html`<${Header} games=${games ?? []} />`}
    ${embedder && html`<${Reports} />`}
    <${Reminders} games=${games ?? []} />
    <${DevTools} games=${games ?? []} />
    <main ref=${main} tabindex="-1">
      <${Notices} />
      ${catalog.error && !games && html`<${Unreachable} retry=${() => location.reload()} />`}
      ${games ? html`<${Page} key=${address} games=${games} />` : !catalog.error && html`<${Loading} />`}
    </main>`;
}

/** Follows the site's own links without loading the page again. Their `data-` attributes are the intent. @param {MouseEvent} event */
function followLink(event) {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  if (!link?.href.startsWith(base.href) || link.target) return;
  if (link.hasAttribute("download")) {
    if (!(login.guests ? identity.key : identity.auth)) return;
    event.preventDefault();
    download(link).catch((error) => update({ notice: refusalWords(error) }));
    return;
  }
  if (event.button || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  go(link.href, { ...link.dataset, replace: link.href === location.href });
}

// Browsers once kept their own lists of matches. The lists hold names, and the server has the matches.
for (const key of browserStorage.keys("matches/")) browserStorage.set(key, undefined);

tintBrowser();
guardPresses();
addEventListener("click", followLink);
for (const event of ["click", "keydown"]) addEventListener(event, wakeSound, { capture: true });
if (isFramed) await prepareFrame();
await identity.recallKey().catch(() => {}); // the key can still be typed
start();

const root = /** @type {Element} */ (document.getElementById("app"));
render(html`<${App} />`, root);
onTranslation(root, () => render(html`<${App} key="translated" />`, root));
