import { html } from "../app/html.js";
import { useLoaded } from "../app/load.js";
import { Loading, Unreachable } from "./dead-end.js";

/**
 * One of the parts that have to do with challenges, once their code has come.
 *
 * @param {{part: keyof typeof import("../challenge/parts.js"), needed?: boolean}} props The page is of no use without a part that is `needed`.
 */
export function ChallengePart({ part, needed, ...props }) {
  const { value, error } = useLoaded("challenge", () => import("../challenge/parts.js"));
  if (value) return html`<${value[part]} ...${props} />`;
  // A browser may remember a failed import for as long as the page lasts.
  return needed && (error ? html`<${Unreachable} retry=${() => location.reload()} />` : html`<${Loading} />`);
}

/** @param {object} props */
export const ChallengePage = (props) => html`<${ChallengePart} part="Page" needed ...${props} />`;
