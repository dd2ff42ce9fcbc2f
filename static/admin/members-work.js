import { html } from "../app/html.js";
import { refusalWords } from "../app/refusals.js";
import { useRef, useState } from "../lib/hooks.js";

/** Runs one request at a time, so that a double press does nothing twice. `fault` shows why the last one failed. */
export function useWork() {
  const running = useRef(false);
  const [state, setState] = useState({ busy: false, words: "" });
  /** @param {() => Promise<unknown>} work */
  const run = async (work) => {
    if (running.current) return;
    running.current = true;
    setState({ busy: true, words: "" });
    const words = await work().then(() => "", refusalWords);
    running.current = false;
    setState({ busy: false, words });
  };
  const fault = state.words && html`<p class="fault" role="alert">${state.words}</p>`;
  return { run, busy: state.busy, fault };
}
