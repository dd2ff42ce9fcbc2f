/** What the server calls this site. */
export const siteName =
  document.querySelector("meta[property='og:site_name']")?.getAttribute("content") ?? "";
