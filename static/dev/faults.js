// What went wrong, in a game's rules or in its board.
import { useEffect, useState } from "../lib/hooks.js";
import { html, loadBoard, sentence } from "../main.js";

/** @import {Game} from "../api-types.js" */
/** @typedef {{seat: number, move?: unknown, forfeit?: string, undo?: boolean, end?: string}} Step */

/** @param {{game: string, options: object | null, cause: string, stack: string, moves: Step[] | null}} props */
export function Breakage({ game, options, cause, stack, moves }) {
  return html`
    <section class="panel dev-fault">
      <div role="alert"><h2>${sentence(cause)}</h2></div>
      <p>In <code>${game}</code>, with the options <code>${JSON.stringify(options)}</code>.</p>
      ${stack ? html`<${Trace} text=${fromPanic(stack)} />` : html`<p>If its rules have changed since, make a new room.</p>`}
      <h3>${moves?.length ? "The moves that led to it" : "No move had been made"}</h3>
      <ol>${moves?.map((step) => html`<li>Seat ${step.seat}: <code>${deed(step)}</code></li>`)}</ol>
    </section>`;
}

/** Leaves out the frames that caught the panic. @param {string} stack */
const fromPanic = (stack) => stack.replace(/^[\s\S]*\npanic\(.*\n.*\n/, "");

/** @param {Step} step */
const deed = ({ move, forfeit, undo, end }) => forfeit ?? end ?? (undo ? "takeback" : JSON.stringify(move));

/** @param {{text: string}} props */
const Trace = ({ text }) => html`<pre tabindex="0">${text}</pre>`;

/** Without this, the page would draw a plain board in place of a faulty one, and not say why. @param {{game?: Game}} props */
export function BoardFault({ game }) {
  const [fault, setFault] = useState("");
  /** @param {any} error */
  const note = (error) =>
    setFault(error?.stack?.includes(error) ? error.stack : `${error}\n${error?.stack ?? ""}`);
  useEffect(() => addEventListener("error", (event) => note(event.error ?? event.message)), []);
  useEffect(() => void loadBoard(game).catch(note), [game]);
  if (!fault) return null;
  return html`
    <section class="panel dev-fault">
      <div role="alert"><h2>The board failed</h2></div>
      <${Trace} text=${fault} />
      <p>The browser's console has more. The page reloads when you save a change.</p>
    </section>`;
}
