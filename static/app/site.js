// What the server has written into index.html.

const refreshMs = 3000;

/** @param {string} selector */
const meta = (selector) =>
  /** @type {HTMLMetaElement | null} */ (document.querySelector(`meta[${selector}]`));

/** @param {Document} page */
const nameOf = (page) => page.querySelector("meta[property='og:site_name']")?.getAttribute("content") ?? "";

export let siteName = nameOf(document);

/** The version of the owner's settings that the page was served under. */
export const servedVersion = meta("name=site-version")?.content;

/** The path of the owner's logo, if there is one. */
export const logo = meta("name=logo")?.content;

/** The codes of the languages on offer. */
export const languages = meta("name=languages")?.content.split(" ") ?? [];

/** Where the server is mounted. */
export const base = new URL(document.baseURI);

// A relative base must not move with the address.
document.querySelector("base")?.setAttribute("href", base.href);

/** Where the site says what it does with people's data, if it does. */
export const privacyURL = meta("name=privacy")?.content;

/** @param {Document} page */
function loginOf(page) {
  const found = /** @type {HTMLMetaElement | null} */ (page.querySelector("meta[name=login]"));
  return {
    url: found?.content ?? "",
    byAuth: found?.dataset.auth === "true",
    byCookie: found?.dataset.cookie === "true",
    keys: found?.dataset.keys === "true",
    guests: found?.dataset.guests !== "false",
  };
}

/** Who may play. `byAuth` and `byCookie` are the site's own log-in, and `keys` says that there are members with a key. */
export const login = loginOf(document);

export const hasSiteLogIn = login.byAuth || login.byCookie;

/** The owner may add members, shut guests out or rename the site while a page is open. Without an answer, all stays as it was. */
export async function refreshLogin() {
  const response = await fetch(base, { cache: "no-store", signal: AbortSignal.timeout(refreshMs) }).catch(
    () => {},
  );
  const text = response?.ok && (await response.text().catch(() => ""));
  if (!text) return;
  // Only these tags are parsed, since the page's policy would refuse another <base>.
  const tags = text.match(/<meta (name="login"|property="og:site_name")[^>]*>/g)?.join("") ?? "";
  const page = new DOMParser().parseFromString(tags, "text/html");
  Object.assign(login, loginOf(page));
  siteName = nameOf(page) || siteName;
}
