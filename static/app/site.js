// What the server has written into index.html.

/** @param {string} selector */
const meta = (selector) =>
  /** @type {HTMLMetaElement | null} */ (document.querySelector(`meta[${selector}]`));

export const siteName = meta("property='og:site_name'")?.content ?? "";

/** The path of the owner's logo, if there is one. */
export const logo = meta("name=logo")?.content;

/** The codes of the languages on offer. */
export const languages = meta("name=languages")?.content.split(" ") ?? [];

/** Where the server is mounted. */
export const base = new URL(document.baseURI);

// A relative base must not move with the address.
document.querySelector("base")?.setAttribute("href", base.href);

const loginMeta = meta("name=login");

/** The site's own log-in. */
export const login = {
  url: loginMeta?.content ?? "",
  byAuth: loginMeta?.dataset.auth === "true",
  byCookie: loginMeta?.dataset.cookie === "true",
  guests: loginMeta?.dataset.guests !== "false",
};
