// The player's controls. Only the last row makes a move, so a slip of the thumb on the others costs nothing.

import { potRaise, stepsBetween, within } from "./sizes.js";
import { amount, t } from "./texts.js";
import { atLeast, atMost } from "./words.js";

/** @import {Props} from "./board.js" */

/** @param {Props} props */
export function Bets({ html, hooks, state, move }) {
  const { view, you, turn, seat = 0 } = state;
  const inTurn = turn.includes(seat);
  const mayAct = Boolean(you?.moves.length);
  const limits = (inTurn && view.raise) || { least: 0, most: 0 };
  const mayRaise = mayAct && limits.most > 0;
  const mayChoose = mayRaise && limits.most > limits.least;

  // What was chosen holds for one decision.
  const decision = `${view.board.length} ${Math.max(...view.bets)}`;
  const [choice, setChoice] = hooks.useState({ decision: "", text: "" });
  const text = choice.decision === decision ? choice.text : String(limits.least);
  const choose = (/** @type {number | string} */ chips) => setChoice({ decision, text: String(chips) });
  const to = /^\d+$/.test(text.trim()) ? Number(text) : 0;
  const valid = to === within(limits, to);

  const presets = /** @type {[string, number][]} */ ([
    [t("Min"), limits.least],
    [t("½ pot"), within(limits, potRaise(view, seat, 1 / 2))],
    [t("Pot"), within(limits, potRaise(view, seat, 1))],
    [t("All in"), limits.most],
  ]).map(
    ([label, chips]) => html`
      <button type="button" disabled=${!mayChoose} aria-pressed=${mayChoose && chips === to} onClick=${() => choose(chips)}>
        ${label}
      </button>`,
  );

  const steps = stepsBetween(limits, view.blind);
  const nudge = (/** @type {string} */ sign, /** @type {string} */ label, /** @type {number} */ by) => html`
    <button type="button" aria-label=${label} data-repeats disabled=${!mayChoose} onClick=${() => choose(within(limits, to + by))}>
      ${sign}
    </button>`;

  const owed = inTurn ? view.call : Math.min(Math.max(...view.bets) - view.bets[seat], view.stacks[seat]);
  const submit = (/** @type {Event} */ event) => {
    event.preventDefault();
    if (mayRaise && valid) move({ raise: to });
  };
  return html`
    <form class="bets" aria-label=${t("Your bet")} onSubmit=${submit}>
      <div class="presets">${presets}</div>
      <div class="size">
        <input type="range" aria-label=${t("Size of the bet")} aria-valuetext=${amount(to)} disabled=${!mayChoose}
          min="0" max=${steps.length - 1} value=${steps.findLastIndex((chips) => chips <= within(limits, to))}
          onInput=${(/** @type {any} */ event) => choose(steps[event.target.value])} />
        ${nudge("−", t("Less"), -view.blind)}
        <input type="text" inputmode="numeric" autocomplete="off" maxlength="12" aria-label=${t("Chips")} aria-invalid=${!valid}
          disabled=${!mayChoose} value=${limits.most > 0 ? text : ""} onFocus=${(/** @type {any} */ event) => event.target.select()}
          onInput=${(/** @type {any} */ event) => choose(event.target.value)} />
        ${nudge("+", t("More"), view.blind)}
      </div>
      <div class="acts">
        <button type="button" disabled=${!mayAct} onClick=${() => move("fold")}>${t("Fold")}</button>
        <button type="button" disabled=${!mayAct} onClick=${() => move(owed > 0 ? "call" : "check")}>
          ${callLabel(owed, view.stacks[seat])}
        </button>
        <button type="submit" class="primary" data-meaning=${`raise ${you?.n}`} disabled=${!mayRaise || !valid}>
          ${raiseLabel(to, limits, Math.max(...view.bets) === 0)}
        </button>
      </div>
    </form>`;
}

/** @param {number} owed @param {number} stack */
function callLabel(owed, stack) {
  if (owed === 0) return t("Check");
  const chips = amount(owed);
  return owed === stack ? t("Call {chips}, all in", { chips }) : t("Call {chips}", { chips });
}

/** @param {number} to @param {import("./sizes.js").Limits} limits @param {boolean} opens Nobody has bet yet. */
function raiseLabel(to, { least, most }, opens) {
  const chips = amount(to);
  if (most === 0) return opens ? t("Bet") : t("Raise");
  if (to < least) return atLeast(least);
  if (to > most) return atMost(most);
  if (to === most) return t("All in {chips}", { chips });
  return opens ? t("Bet {chips}", { chips }) : t("Raise to {chips}", { chips });
}
