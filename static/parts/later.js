import { html } from "../app/html.js";
import { useLoaded } from "../app/load.js";
import { t } from "../texts.js";

/**
 * A component whose code is fetched when it is first drawn, so that the first page does without it.
 *
 * @template {string} Name
 * @param {Name} name
 * @param {() => Promise<Record<NoInfer<Name>, unknown>>} load
 */
export function later(name, load) {
  /** @type {unknown} */
  let Part;
  return (/** @type {object} */ props) => {
    const { value, error } = useLoaded(name, load);
    Part ??= value?.[name];
    if (Part) return html`<${Part} ...${props} />`;
    // A browser may remember a failed import for as long as the page lasts.
    return (
      error &&
      html`<p class="fault" role="alert">${t("Part of this page could not be fetched.")} <button onClick=${() => location.reload()}>${t("Try again")}</button></p>`
    );
  };
}
