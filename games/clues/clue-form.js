import { t } from "./texts.js";

/** @import {Props} from "./board.js" */

const counts = [1, 2, 3, 4, 5, 6, 7, 8, 9];

/** The server judges a clue, and the page shows its reason. The text stays here to be mended. @param {Props} props */
export function ClueForm({ html, hooks, move }) {
  const form = hooks.useRef(/** @type {HTMLFormElement | null} */ (null));

  // The page hands the keyboard's focus to the first button. A touch screen's keyboard would hide the key.
  hooks.useEffect(() => {
    if (form.current?.querySelector("button:focus-visible")) form.current.clue.focus();
  }, []);

  /** @param {SubmitEvent & {currentTarget: HTMLFormElement}} event */
  const send = (event) => {
    event.preventDefault();
    const { clue, count } = event.currentTarget;
    // A phone's keyboard would cover the reason for a refusal.
    if (matchMedia("(pointer: coarse)").matches) clue.blur();
    move({ clue: clue.value, count: Number(count.value) });
  };
  return html`
    <form class="clue-form" ref=${form} onSubmit=${send}>
      <input type="text" name="clue" dir="auto" aria-label=${t("Your clue")} placeholder=${t("One word")}
        autocomplete="off" autocapitalize="off" enterkeyhint="send" />
      <select name="count" aria-label=${t("How many words")}>${counts.map((count) => html`<option>${count}</option>`)}</select>
      <button class="primary">${t("Give clue")}</button>
    </form>`;
}
