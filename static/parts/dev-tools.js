// Loads the tools of a server that runs with --dev. No other server has them.
import { versioned } from "../app/build.js";
import { html } from "../app/html.js";
import { loadStyle, useLoaded } from "../app/load.js";

const edition = document.querySelector("meta[name=dev]")?.getAttribute("content");

/** @param {AbortSignal} unwanted */
const load = (unwanted) =>
  Promise.all([
    import(versioned("static/dev/tools.js")),
    loadStyle(versioned("static/dev/tools.css"), unwanted),
  ]);

/** @param {object} props */
export function DevTools(props) {
  const { value } = useLoaded(edition, async (unwanted) => (edition ? load(unwanted) : undefined));
  return value && html`<${value[0].Tools} edition=${edition} ...${props} />`;
}
