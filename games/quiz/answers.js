import { letters } from "./captions.js";
import { t } from "./texts.js";

/** @typedef {import("./board.js").Props} Props */

/** Buttons for a player, and plain tiles for whoever watches. Once the right one is known, each is a bar too. @param {Props} props */
export function Answers(props) {
  const { html, state, move } = props;
  const { view, seat, you, sending } = state;
  useLetterKeys(props);
  const chosen = view.chosen ?? sending;
  const tiles = view.answers.map((text, place) => {
    const count = view.counts?.[place];
    const isRight = place === view.right;
    const looks = {
      class: "answer",
      "data-place": place,
      "data-chosen": place === chosen || undefined,
      "data-faded": (view.right === null ? chosen !== undefined && place !== chosen : !isRight) || undefined,
      style: { "--share": (count ?? 0) / Math.max(view.answered, 1) },
    };
    const content = html`
      <span class="letter">${letters[place]}</span>${" "}
      <span class="text" dir="auto" translate=${false}>${text}</span>${" "}
      <span class="marks">
        ${place === chosen && html`<span class="sr-only">${t("Your answer")}</span>`}${" "}
        ${isRight && html`<span class="tick" role="img" aria-label=${t("Right answer")}>✓</span>`}${" "}
        ${
          count !== undefined &&
          html`<span class="count" aria-hidden="true">${count}</span><span class="sr-only">${t("{n, plural, other {chosen by #}}", { n: count })}</span>`
        }
      </span>`;
    const tag = place === chosen && html`<span class="yours" aria-hidden="true">${t("Your answer")}</span>`;
    return seat === undefined
      ? html`<li><div ...${looks}>${content}</div></li>`
      : html`<li><button type="button" ...${looks} disabled=${!you?.moves.includes(place)} onClick=${() => move(place)}>${content}</button>${tag}</li>`;
  });
  const longest = Math.max(...view.answers.map((text) => text.length));
  return html`<ol class="answers" key=${view.number} style=${{ "--length": longest }}>${tiles}</ol>`;
}

/** A letter chooses its answer, unless it is typed into a field or behind a dialog. @param {Props} props */
function useLetterKeys({ hooks, state, move }) {
  hooks.useLayoutEffect(() => {
    /** @param {KeyboardEvent} event */
    const onKey = ({ key, target, repeat, ctrlKey, metaKey, altKey }) => {
      const elsewhere = target instanceof Element && target.closest("input, textarea, select, dialog");
      if (elsewhere || repeat || ctrlKey || metaKey || altKey) return;
      const place = letters.indexOf(key.toUpperCase());
      if (state.you?.moves.includes(place)) move(place);
    };
    document.addEventListener("keydown", onKey);
    return () => document.removeEventListener("keydown", onKey);
  });
}
