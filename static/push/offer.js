// Where a player turns notifications on and off.
import "../main.js";
import { html } from "../app/html.js";
import { store, update } from "../app/store.js";
import { useLayoutEffect, useRef, useState } from "../lib/hooks.js";
import { t } from "../texts.js";
import { choice, decline, mayOffer, obstacle, turnOff, turnOn } from "./device.js";

/** Long enough to see the move, and for a second tap not to land on the offer. */
const afterMoveMs = 1500;

const questions = {
  turn: t("Get a notification when it is your turn?"),
  challenge: t("Get notifications of challenges, and of your turn in a game of days?"),
  tournament: t("Get a notification when the tournament starts?"),
};

/** Gives a way to make a change, which ignores presses while one is under way, and why the last one failed. */
function useChange() {
  const [{ busy, failure }, setState] = useState({ busy: false, failure: "" });
  /** @param {() => Promise<string | void>} work */
  const change = async (work) => {
    if (busy) return;
    setState({ busy: true, failure: "" });
    const failed = await work().catch(() => t("That did not work. Reload this page and try again."));
    setState({ busy: false, failure: failed ?? "" });
  };
  return { change, busy, failure };
}

/** On a phone the offer is under the board. It comes into sight once, when the player has moved and must wait. */
function useShownAfterMove() {
  const element = useRef(/** @type {HTMLElement | null} */ (null));
  const hadTurn = useRef(false);
  const isDone = useRef(false);
  const hasTurn = Boolean(store.state?.you?.moves?.length);
  useLayoutEffect(() => {
    hadTurn.current ||= hasTurn;
    if (hasTurn || !hadTurn.current || isDone.current) return;
    const timer = setTimeout(() => {
      isDone.current = true;
      element.current?.scrollIntoView({ block: "nearest" });
    }, afterMoveMs);
    return () => clearTimeout(timer);
  }, [hasTurn]);
  return element;
}

/** The pressed button is about to go, and the keyboard must not be left with nothing. */
const keepFocus = () => document.querySelector("main")?.focus({ preventScroll: true });

/** @param {{reason: keyof typeof questions}} props */
export function Offer({ reason }) {
  const { change, busy, failure } = useChange();
  const element = useShownAfterMove();
  if (choice() || !mayOffer()) return null;
  const why = obstacle();
  const accept = async () => {
    const failed = await turnOn();
    if (failed) return failed;
    keepFocus();
    update({ notice: t("Notifications are on. You can turn them off under “History”.") });
  };
  const putOff = () => {
    keepFocus();
    decline();
  };
  return html`
    <section class="panel" ref=${element} aria-label=${t("Notifications")}>
      <p aria-live="polite">${why ?? (failure || questions[reason])}</p>
      <div class="button-row">
        ${!why && html`<button aria-busy=${busy} onClick=${() => change(accept)}>${t("Notify me")}</button>`}
        <button class="quiet" onClick=${putOff}>${why ? t("Dismiss") : t("Not now")}</button>
      </div>
    </section>`;
}

/** For the player's own page. */
export function Switch() {
  const { change, busy, failure } = useChange();
  if (!mayOffer()) return null;
  const why = obstacle();
  const on = choice() === "on";
  const toggle = () => change(on ? () => turnOff("off") : turnOn);
  return html`
    <section class="panel account" aria-labelledby="notifications">
      <h2 id="notifications">${t("Notifications")}</h2>
      <p aria-live="polite">
        ${why ?? (on ? t("This device tells you of your turn in a game of days, of a challenge, and of your tournament’s start.") : t("This device can tell you of your turn in a game of days, of a challenge, and of your tournament’s start."))}
      </p>
      ${
        !why &&
        html`<div class="button-row">
          <button aria-busy=${busy} onClick=${toggle}>${on ? t("Turn notifications off") : t("Turn notifications on")}</button>
        </div>`
      }
      ${failure && !why && html`<p class="fault" role="alert">${failure}</p>`}
    </section>`;
}
