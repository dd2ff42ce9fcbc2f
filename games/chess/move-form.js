import { written } from "./letters.js";
import { t } from "./texts.js";

/**
 * A field to type moves in. `submit` gives what is wrong with the text, or nothing once it has taken it.
 *
 * @param {import("./board.js").Kit & {submit: (text: string) => string | undefined, ply: number}} props
 */
export function MoveForm({ html, hooks, submit, ply }) {
  const [problem, setProblem] = hooks.useState("");
  const field = hooks.useRef(/** @type {HTMLInputElement | null} */ (null));
  hooks.useLayoutEffect(() => setProblem(""), [ply]);

  /** @param {SubmitEvent} event */
  const send = (event) => {
    event.preventDefault();
    if (!field.current) return;
    const found = submit(field.current.value);
    setProblem(found ?? "");
    if (found) field.current.select();
    else field.current.value = "";
  };
  return html`
    <form class="move-form" onSubmit=${send}>
      <input type="text" ref=${field} aria-label=${t("Type a move")}
        placeholder=${t("Type: {move}", { move: written("Nf3") })} maxlength="24"
        aria-invalid=${String(problem !== "")} onInput=${() => setProblem("")}
        autocomplete="off" autocapitalize="off" autocorrect=${false} spellcheck=${false} enterkeyhint="send" />
      <button>${t("Move")}</button>
      <p aria-live="polite">${problem}</p>
    </form>`;
}
