import { html } from "../app/html.js";
import { useLoaded } from "../app/load.js";
import { store } from "../app/store.js";
import { Loading, Unreachable } from "./dead-end.js";

/** The door, or why the visitor is not let in, once its code has come. */
export function Entrance() {
  const { value, error } = useLoaded("entrance", () => import("../account/barred.js"));
  // A browser may remember a failed import for as long as the page lasts.
  if (error) return html`<${Unreachable} retry=${() => location.reload()} />`;
  if (!value) return html`<${Loading} />`;
  return store.keyWanted ? html`<${value.Door} />` : html`<${value.Barred} ...${store.barred} />`;
}
