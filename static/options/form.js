// The fields for a game's typed options, in the lobby, in a challenge and in a tournament's form.
import "../main.js";
import { versioned } from "../app/build.js";
import { html } from "../app/html.js";
import { loadStyle, useLoaded } from "../app/load.js";
import { useId, useLayoutEffect, useState } from "../lib/hooks.js";
import { t, textsOf } from "../texts.js";
import { useCheck } from "./check.js";
import { LinesEditor } from "./lines.js";
import { rememberTyped } from "./remembered.js";

/** @import {Game, TypedOption} from "../api-types.js" */
/** @import {Options} from "../protocol.js" */

/**
 * @typedef {object} Props
 * @property {Game} game
 * @property {Options} options All of them. A typed one that is left out has its default.
 * @property {(name: string, value: Options[string]) => void} [set] Hears of each change, which is remembered too.
 * @property {() => void} [onShown] The fields come a moment after the form around them.
 * @property {string[]} [held] The options of lines whose text the server has, and keeps if they are left out.
 */

/** @typedef {Omit<Props, "set"> & {option: TypedOption, set: (value: Options[string]) => void}} Field */

/** @param {Props} props */
export function TypedOptions({ set, onShown, ...props }) {
  const { game } = props;
  const style = useLoaded("style", (unwanted) => loadStyle(versioned("static/options/form.css"), unwanted));
  const shown = Boolean(style.value ?? style.error);
  useLayoutEffect(() => {
    if (shown) onShown?.();
  }, [shown]);
  if (!shown) return null;
  return game.typed?.map((option) => {
    const change = (/** @type {Options[string]} */ value) => {
      rememberTyped(game, option.name, value);
      set?.(option.name, value);
    };
    return html`<${option.kind === "number" ? NumberField : LinesField} key="${game.id} ${option.name}" ...${props} option=${option} set=${change} />`;
  });
}

/** Once it is left, it holds the number that counts: the nearest within the bounds. @param {Field} props */
function NumberField({ game, option, options, set }) {
  const id = useId();
  const { min = 0, max = Infinity, help } = option;
  const value = options[option.name] ?? option.default ?? 0;
  const [typed, setTyped] = useState(/** @type {string | undefined} */ (undefined));
  /** @param {{currentTarget: HTMLInputElement}} event */
  const type = ({ currentTarget: input }) => {
    setTyped(input.value);
    const number = Math.round(input.valueAsNumber);
    if (!Number.isNaN(number)) set(Math.min(max, Math.max(min, number)));
  };
  const own = textsOf(game.id);
  return html`
    <div class="typed-number">
      <label for=${id}>${own(option.label)}</label>
      <span id="${id}-bounds" class="aside">${t("{min, number} to {max, number}", { min, max })}</span>
      <input id=${id} type="number" min=${min} max=${max} value=${typed ?? value} title=${help && own(help)}
        aria-describedby="${id}-bounds" onInput=${type} onBlur=${() => setTyped(undefined)} />
    </div>`;
}

/** A button that says what is in use, and shows none of it. It opens the editor. @param {Field} props */
function LinesField(props) {
  const { game, option, options, held } = props;
  const [open, setOpen] = useState(false);
  const text = String(options[option.name] ?? "");
  const kept = Boolean(held?.includes(option.name) && !(option.name in options));
  const checked = useCheck(game, text.trim() ? options : undefined);
  const { fault, previews } = checked.value ?? {};
  const count = previews?.[option.name]?.count;

  let status = kept ? t("as before") : t("the game’s own");
  if (text.trim()) status = count ? t("your own ({count, number})", { count }) : t("your own");
  if (fault) status = t("to be corrected");
  const label = textsOf(game.id)(option.label);
  return html`
    <div class="typed-lines">
      <button type="button" class=${fault ? "refused" : ""} aria-haspopup="dialog" onClick=${() => setOpen(true)}>
        ${t("{label}: {status}", { label, status })}<span aria-hidden="true"> ✎</span>
      </button>
      ${open && html`<${LinesEditor} ...${props} text=${text} kept=${kept} checked=${checked} onClose=${() => setOpen(false)} />`}
    </div>`;
}
