import { html } from "../app/html.js";
import { useLoaded } from "../app/load.js";
import { store } from "../app/store.js";
import { Loading, Unreachable } from "./dead-end.js";

/** A replay, a player's page or a leaderboard, once their code has come. @param {object} props */
export function ArchivePage(props) {
  const { value, error } = useLoaded("archive", () => import("../archive/pages.js"));
  const page = /** @type {keyof NonNullable<typeof value>} */ (store.route.page);
  // A browser may remember a failed import for as long as the page lasts.
  if (error) return html`<${Unreachable} retry=${() => location.reload()} />`;
  return value ? html`<${value[page]} ...${props} />` : html`<${Loading} />`;
}
