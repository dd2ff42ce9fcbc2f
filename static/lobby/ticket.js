import { html } from "../app/html.js";
import { loadBoard, useLoaded } from "../app/load.js";
import { useId, useLayoutEffect, useRef, useState } from "../lib/hooks.js";
import { Ways } from "./ways.js";

/** @import {Game} from "../api-types.js" */

/** One game in the list. Its title opens and closes its ways to play. @param {{game: Game}} props */
export function Ticket({ game }) {
  const id = useId();
  const [open, setOpen] = useState(false);
  const boardIcon = useLoaded(game, async () => (game.icon ? undefined : (await loadBoard(game)).icon)).value;
  const ticket = useRef(/** @type {HTMLElement | null} */ (null));
  const title = useRef(/** @type {HTMLElement | null} */ (null));
  const bringIntoSight = () => ticket.current?.scrollIntoView({ block: "nearest" });
  useLayoutEffect(() => {
    if (open) bringIntoSight();
  }, [open]);

  /** @param {KeyboardEvent} event */
  const closeOnEscape = ({ key }) => {
    if (key !== "Escape") return;
    setOpen(false);
    title.current?.focus();
  };
  return html`
    <section class="ticket ${open ? "ticket-open" : ""}" ref=${ticket} aria-labelledby=${id} onKeyDown=${closeOnEscape}>
      <div class="ticket-title">
        <span class="ticket-icon" aria-hidden="true">${game.icon ?? boardIcon ?? "★"}</span>
        <h2 id=${id}>
          <button ref=${title} aria-expanded=${String(open)} aria-describedby="${id}-summary"
            onClick=${() => setOpen(!open)}>${game.title}</button>
        </h2>
        <p id="${id}-summary" class="ticket-summary aside">${game.summary}</p>
      </div>
      ${open && html`<${Ways} game=${game} onGrown=${bringIntoSight} />`}
    </section>`;
}
