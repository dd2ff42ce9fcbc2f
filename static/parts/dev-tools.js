// Loads the tools of a server that runs with --dev. No other server has them.
import { versioned } from "../app/build.js";
import { html } from "../app/html.js";
import { loadStyle, useLoaded } from "../app/load.js";

const edition = document.querySelector("meta[name=dev]")?.getAttribute("content");

const load = () =>
  Promise.all([import(versioned("static/dev/tools.js")), loadStyle(versioned("static/dev/tools.css"))]);

/** @param {object} props */
export function DevTools(props) {
  const { value } = useLoaded(edition, async () => (edition ? load() : undefined));
  return value && html`<${value[0].Tools} edition=${edition} ...${props} />`;
}
