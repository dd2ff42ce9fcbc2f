// The controls of whoever is in charge: the host, or the players while the host is away.
import { html } from "../app/html.js";
import { ask } from "../app/session.js";
import { store, update } from "../app/store.js";
import { clockFace } from "../app/time.js";
import { useLayoutEffect, useState } from "../lib/hooks.js";
import { later } from "../parts/later.js";
import { t } from "../texts.js";
import { usePowers } from "./powers.js";

/** @import {Props} from "./host-panel.js" */

const HostPanel = later("HostPanel", () => import("./host-panel.js"));

/** @param {Props} props */
export function HostControls(props) {
  const { state, player } = props;
  const { isHost, inCharge, wait } = usePowers(state, player);
  const [open, setOpen] = useState(false);
  const listening = useListening(isHost && state.you !== undefined);
  if (wait > 0) {
    return html`<p class="aside stage-note" key=${wait}>${t("The host is away. You can change the seats in {left}.", { left: clockFace(wait) })}</p>`;
  }
  if (!inCharge) return null;
  const toggled = (/** @type {{currentTarget: HTMLDetailsElement}} */ event) =>
    setOpen(event.currentTarget.open);
  return html`
    <details class="panel host-controls" open=${open} onToggle=${toggled}>
      <summary><h2>${t("Host controls")}</h2>${state.locked && html`<span class="aside"> · ${t("locked")}</span>`}</summary>
      ${open && html`<${HostPanel} ...${props} isHost=${isHost} listening=${listening} />`}
    </details>`;
}

/** Whether a host who plays reads the spectators' asides. @param {boolean} allowed */
export function useListening(allowed) {
  const [wanted, setWanted] = useState(false);
  const on = wanted && allowed;
  const connected = store.status === "open";
  // The server forgets with the connection.
  useLayoutEffect(() => {
    if (!allowed) setWanted(false);
    else if (on && connected) ask({ type: "listen" });
  }, [allowed, on, connected]);

  const stop = async () => {
    if (!(await ask({ type: "listen", on: false }))) return;
    setWanted(false);
    update({ chat: store.chat.filter(({ aside }) => !aside) });
  };
  return { allowed, on, start: () => setWanted(true), stop };
}
