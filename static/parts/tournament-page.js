// Loads the tournament's page, which most visits never need.
import { versioned } from "../app/build.js";
import { html } from "../app/html.js";
import { loadStyle, useLoaded } from "../app/load.js";
import { Loading, Unreachable } from "./dead-end.js";

/** @param {object} props */
export function TournamentPage(props) {
  const { value, error } = useLoaded("tournament", (unwanted) =>
    Promise.all([
      import(versioned("static/tournament/page.js")),
      loadStyle(versioned("static/tournament/page.css"), unwanted),
    ]),
  );
  // A browser may remember a failed import for as long as the page lasts.
  if (error) return html`<${Unreachable} retry=${() => location.reload()} />`;
  return value ? html`<${value[0].Page} ...${props} />` : html`<${Loading} />`;
}
