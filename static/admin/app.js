// What surrounds the sections of the owner's page. The address's fragment names the section.
import { html } from "../app/html.js";
import { refreshLogin, siteName } from "../app/site.js";
import { onUpdate, store, update } from "../app/store.js";
import { useEffect, useLayoutEffect, useReducer, useRef } from "../lib/hooks.js";
import { LanguagePicker } from "../parts/language-picker.js";
import { PrivacyLink } from "../parts/privacy-link.js";
import { t } from "../texts.js";
import { call } from "./api.js";
import { Bans } from "./bans.js";
import { useFresh } from "./fresh.js";
import { LogIn } from "./login.js";
import { Members } from "./members.js";
import { Overview } from "./overview.js";
import { Awaited, addressOf } from "./parts.js";
import { Player } from "./player.js";
import { Players } from "./players.js";
import { countOf, Reports } from "./reports.js";
import { Rooms } from "./rooms.js";
import { SettingsForm } from "./settings.js";
import { logOut, takeTokenFromAddress, token } from "./token.js";

/** @import {Server} from "./types.js" */

const noticeMs = 10_000;

/** Those with no tab of their own are under another's. @type {Record<string, {title: string, Section: unknown, under?: string}>} */
const sections = {
  overview: { title: t("Overview"), Section: Overview },
  players: { title: t("Players"), Section: Players },
  rooms: { title: t("Rooms"), Section: Rooms },
  reports: { title: t("Reports"), Section: Reports },
  members: { title: t("Members"), Section: Members },
  settings: { title: t("Settings"), Section: SettingsForm },
  bans: { title: t("Bans"), Section: Bans, under: "players" },
  player: { title: t("Player"), Section: Player, under: "players" },
};

takeTokenFromAddress();
addEventListener("hashchange", () => {
  takeTokenFromAddress();
  update({ notice: undefined });
});

/** @returns {Promise<Server>} */
async function loadServer() {
  const [health, settings, reported] = await Promise.all([
    call("GET", "health"),
    call("GET", "settings"),
    // They need the store, and the health must show when that is down.
    call("GET", "reports").catch((error) => ({ reports: [], error })),
  ]);
  if (settings.name !== siteName) await refreshLogin(); // the cards have the name too
  return { health, settings, reported };
}

/** @param {{current: string, reported?: Server["reported"]}} props */
function Tabs({ current, reported }) {
  const count = reported && reported.reports.length > 0 && html` <b>${countOf(reported)}</b>`;
  const tabs = Object.entries(sections).filter(([, { under }]) => !under);
  return html`
    <nav class="owner-tabs" aria-label=${t("The owner’s page")}>
      ${tabs.map(
        ([name, { title }]) => html`
          <a href=${addressOf(name)} aria-current=${name === current ? "page" : undefined}>
            ${title}${name === "reports" && count}
          </a>`,
      )}
    </nav>`;
}

/** @param {{title: string}} props */
function Header({ title }) {
  useLayoutEffect(() => {
    document.title = `${title} · ${siteName}`;
  });
  return html`
    <header class="valance owner-header">
      <nav>
        <a class="wordmark long" href="./" target="_blank" translate=${false}>${siteName}</a>
        <${LanguagePicker} />
        ${token() && html`<button onClick=${logOut}>${t("Log out")}</button>`}
      </nav>
    </header>`;
}

/** How the last change went, and whether what is shown is up to date. @param {{isStale: boolean}} props */
function Notices({ isStale }) {
  const { notice } = store;
  const dismiss = () => update({ notice: undefined });
  useEffect(() => {
    const timer = notice ? setTimeout(dismiss, noticeMs) : undefined;
    return () => clearTimeout(timer);
  }, [notice]);
  return html`
    <div class="notices owner-notices" role="status">
      ${isStale && html`<p>${t("The server does not answer, so this may be out of date. Trying again…")}</p>`}
      ${notice && html`<p>${notice}</p>`}
    </div>`;
}

function LoggedIn() {
  const { value: server, error } = useFresh("server", loadServer);
  const [asked, id] = location.hash.slice(1).split("/");
  const name = Object.hasOwn(sections, asked) ? asked : "overview";
  const { title, Section, under = name } = sections[name];

  const main = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    scrollTo(0, 0);
    main.current?.focus({ preventScroll: true });
  }, [location.hash]);

  return html`
    <${Header} title=${title} />
    <${Tabs} current=${under} reported=${server?.reported} />
    <main class="owner" ref=${main} tabindex="-1">
      <h1 class="sr-only">${title}</h1>
      ${server ? html`<${Section} key=${location.hash} ...${server} id=${id} />` : html`<${Awaited} error=${error} />`}
      <${PrivacyLink} />
      <${Notices} isStale=${Boolean(server && error)} />
    </main>`;
}

export function App() {
  const [, redraw] = useReducer((/** @type {number} */ count) => count + 1, 0);
  onUpdate(() => redraw(undefined));
  if (token()) return html`<${LoggedIn} key=${token()} />`;
  return html`<${Header} title=${t("The owner’s page")} /><main><${LogIn} /><${PrivacyLink} /></main>`;
}
