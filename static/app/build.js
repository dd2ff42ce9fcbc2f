const pageBuild = document.querySelector("meta[name=build]")?.getAttribute("content");

/**
 * Reloads the page if the server's scripts are not the ones running. It does so once for each
 * build, since nodes differ in the middle of a deploy. History remembers even where storage is blocked.
 *
 * @param {string | undefined} build
 */
export function reloadIfStale(build) {
  /** @type {string[]} */
  const reloadedFor = history.state?.reloadedFor ?? [];
  if (!build || build === pageBuild || reloadedFor.includes(build)) return;
  history.replaceState({ ...history.state, reloadedFor: [...reloadedFor, build] }, "");
  location.reload();
}

const script = /** @type {HTMLScriptElement} */ (document.querySelector("script[type=module]")).src;

/**
 * The address of one of the server's files in this build, which a browser may keep for ever.
 *
 * @param {string} path Such as "static/icon.svg".
 */
export const versioned = (path) => new URL(`../${path}`, script).href;
