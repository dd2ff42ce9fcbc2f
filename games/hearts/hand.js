// The viewer's cards, and a line on what to do with them.

import { arranged, face, shortName, suitName } from "./cards.js";
import { t } from "./texts.js";
import { receiver, shooter, theCards, whyNot } from "./words.js";

/** @import {Props} from "./board.js" */

const passSize = 3;
/** @type {Record<string, string>} */
const passLabels = { left: t("Pass left"), right: t("Pass right"), across: t("Pass across") };

/** It is made afresh for each deal, and so forgets what was picked. @param {Props} props */
export function Hand(props) {
  const { html, hooks, state, move } = props;
  const { view, you } = state;
  const [picks, setPicks] = hooks.useState(/** @type {string[] | undefined} */ (undefined));
  const picked = picks ?? view.passed;
  const mayPass = view.pass !== null && Boolean(you?.moves.length || you?.asides.length);
  const playable = view.pass ? [] : (you?.moves.flat() ?? []);

  const [refused, refuse] = hooks.useState({ card: "", n: -1 });
  const reason = playable.length > 0 && refused.n === you?.n && whyNot(view, refused.card);

  /** A greyed card can still be pressed, and then says why it cannot be played. @param {string} card */
  const play = (card) => (playable.includes(card) ? move([card]) : refuse({ card, n: you?.n ?? -1 }));

  /** A fourth pick takes the place of the first. @param {string} card */
  const toggle = (card) =>
    setPicks(
      picked.includes(card) ? picked.filter((other) => other !== card) : [...picked, card].slice(-passSize),
    );

  const cards = arranged(view.hand).map((card) => {
    const received = view.received.includes(card);
    const greyed = playable.length > 0 && !playable.includes(card);
    const use = view.pass
      ? { disabled: !mayPass, "aria-pressed": picked.includes(card), onClick: () => toggle(card) }
      : { disabled: playable.length === 0, "aria-disabled": greyed || undefined, onClick: () => play(card) };
    return html`
      <button type="button" key=${card} ...${face(card)} ...${use} data-received=${received}
        aria-description=${received ? t("Passed to you") : undefined}></button>`;
  });
  const sent = picked.length === passSize && picked.every((card) => view.passed.includes(card));
  return html`
    <div class="hand" role="group" dir="ltr" aria-label=${t("Your hand")} data-choosing=${playable.length > 0} onKeyDown=${roam}>
      ${cards}
    </div>
    <div class="prompt">
      <div>
        ${!reason && html`<p>${news(props)}</p><p>${advice(props, sent)}</p>`}
        <p class="reason" aria-live="assertive">${reason && html`<b key=${refused.card}>${reason}</b>`}</p>
      </div>
      ${
        view.pass &&
        html`
          <button type="button" class="primary" disabled=${!mayPass || sent || picked.length < passSize} onClick=${() => move(picked)}>
            ${view.passed.length > 0 ? t("Change pass") : passLabels[view.pass]}
          </button>`
      }
    </div>`;
}

/** The arrow keys go round the cards that can be pressed. @param {KeyboardEvent & {currentTarget: Element}} event */
function roam(event) {
  const cards = /** @type {HTMLElement[]} */ ([...event.currentTarget.querySelectorAll(":enabled")]);
  const at = cards.indexOf(/** @type {HTMLElement} */ (event.target));
  const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
  if (to === undefined || event.altKey || event.metaKey || event.ctrlKey) return;
  event.preventDefault();
  cards.at(to % cards.length)?.focus();
}

/** What came before the first trick. @param {Props} props */
function news({ html, state: { view, names, seat = 0 } }) {
  if (view.gone.length > 0) return "";
  if (view.received.length > 0) {
    const cards = html`<b>${view.received.map(shortName).join(" ")}</b>`;
    return html`
      <span aria-hidden="true">${t("You received {cards}", { cards })}</span>
      <span class="sr-only">${t("You received {cards}", { cards: theCards(view.received) })}</span>`;
  }
  const shot = names[shooter(view.sheet.at(-1))];
  if (shot) return html`<b>${t("{name} shot the moon!", { name: html`<bdi>${shot}</bdi>` })}</b>`;
  const taken = view.sheet.at(-1)?.[seat];
  if (taken === undefined) return "";
  return view.pass
    ? t("You took {n, plural, one {# point} other {# points}} in that hand.", { n: taken })
    : t("You took {n, plural, one {# point} other {# points}}. This hand has no pass.", { n: taken });
}

/** @param {Props} props @param {boolean} sent The cards that are picked are those that the server has. */
function advice({ html, state: { view, names, seats, turn, abandon_ms, seat = 0 } }, sent) {
  if (seats[seat]?.away && abandon_ms === undefined) return t("The computer is playing your cards.");
  if (view.pass) {
    if (sent) return t("Passed. You may change it until all have.");
    if (view.passed.length > 0)
      return t("Your pass is still {cards}.", { cards: view.passed.map(shortName).join(" ") });
    return t("Pick three cards for {name}.", { name: html`<bdi>${names[receiver(view, seat)]}</bdi>` });
  }
  if (!turn.includes(seat)) return "";
  const led = view.trick[0]?.card;
  if (!led) return view.gone.length > 0 ? t("Your lead.") : t("Lead the two of clubs.");
  const suit = suitName(led);
  if (view.hand.some((card) => card[1] === led[1])) return t("Follow with {suit}.", { suit });
  return view.gone.length > 0
    ? t("You have no {suit}: discard any card.", { suit })
    : t("You have no {suit}: discard.", { suit });
}
