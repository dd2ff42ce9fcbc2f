// A finger that is on its way cannot stop, so a spot must not change its meaning under it, whoever caused the change.
// The controls are surveyed before and after each render. Wherever one has taken the place of another, a shield
// covers that spot for a moment. Every other spot stays live, however quickly it is pressed.
import { options } from "../lib/preact.js";
import { contains, controlOf, coversMiddle, meaningOf, overlap, sameBox, survey } from "./spots.js";

/** @import {Box, Spot} from "./spots.js" */

/** Longer than the gap in a double tap, and shorter than it takes to see a change and answer it. */
const shieldMs = 350;
/** A tap's click comes just after its finger has lifted. */
const liftMs = 50;

/** The spots of controls that have just gone, or moved away. Their successors may come a render later. @type {Set<Spot>} */
const vacated = new Set();
/** What waits for the finger to lift, while one is down. @type {(() => void)[] | undefined} */
let afterLift;
/** @type {Spot | undefined} */
let lastPressed;

export function guardPresses() {
  options.debounceRendering = (render) => queueMicrotask(() => guard(render));
  addEventListener("pointerdown", noteFingerDown, { capture: true });
  for (const lift of ["pointerup", "pointercancel", "contextmenu"])
    addEventListener(lift, noteFingerUp, { capture: true });
  addEventListener("click", ignoreSlowDoubleClick, { capture: true });
  addEventListener("keydown", ignoreHeldEnter, { capture: true });
}

/** @param {() => void} render */
function guard(render) {
  const before = survey();
  render();
  const after = survey();
  const old = compare(before, after);
  const now = compare(after, before);
  const movedAway = old.moved.filter(({ control, box }) => !coversMiddle(after.get(control)?.box, box));
  for (const spot of [...old.unmatched, ...movedAway]) {
    vacated.add(spot);
    afterAMoment(() => vacated.delete(spot));
  }

  /** A control that is only made afresh, with the same meaning, is the same control. @param {Spot} was @param {Spot} is */
  const differ = (was, is) =>
    was.meaning !== is.meaning ||
    (was.control !== is.control && (was.control.isConnected || before.has(is.control)));
  /** @param {Iterable<Spot>} former @param {Spot[]} present */
  const shieldChanges = (former, present) => {
    for (const was of former) {
      const taken = present.filter((is) => differ(was, is)).flatMap((is) => overlap(was.box, is.box) ?? []);
      // A phone sends a tap that just misses to the nearest control, so a vacated spot is covered whole.
      for (const box of taken.length > 0 && vacated.has(was) ? [was.box] : taken) raiseShield(box);
    }
  };
  // A control that moves beside one that stays, as a card does when it is lifted from a hand, takes no place.
  shieldChanges(new Set([...vacated, ...old.moved]), [...now.unmatched, ...now.moved]);
  shieldChanges(old.unmatched, now.steady);
  shieldChanges(old.steady, now.unmatched);
}

/** Sorts the spots of one survey by what the other has for the same control. @param {Map<Element, Spot>} spots @param {Map<Element, Spot>} others */
function compare(spots, others) {
  /** @type {Record<"steady" | "moved" | "unmatched", Spot[]>} */
  const sorted = { steady: [], moved: [], unmatched: [] };
  for (const spot of spots.values()) {
    const other = others.get(spot.control);
    if (other?.meaning !== spot.meaning) sorted.unmatched.push(spot);
    else sorted[sameBox(spot.box, other.box) ? "steady" : "moved"].push(spot);
  }
  return sorted;
}

/** @param {Box} box */
function raiseShield({ left, top, right, bottom }) {
  const shield = Object.assign(document.createElement("div"), { className: "press-shield" });
  shield.style.cssText = `left: ${left}px; top: ${top}px; width: ${right - left}px; height: ${bottom - top}px`;
  shield.onmousedown = (event) => event.preventDefault(); // which would take the focus
  document.body.append(shield);
  afterAMoment(() => shield.remove());
}

/** A press that is under way by then began too early to be meant, so the moment lasts until it ends. @param {() => void} act */
function afterAMoment(act) {
  setTimeout(() => (afterLift ? afterLift.push(act) : act()), shieldMs);
}

/** @param {PointerEvent} event */
function noteFingerDown(event) {
  afterLift ??= [];
  const onShield = event.target instanceof Element && event.target.matches(".press-shield");
  if (onShield || controlOf(event)) return;
  // A finger that rests on nothing must not lift from a control.
  const { clientX: x, clientY: y } = event;
  const box = { left: x - 12, top: y - 12, right: x + 12, bottom: y + 12 };
  const spot = { control: document.body, meaning: "", box };
  vacated.add(spot);
  afterLift.push(() => vacated.delete(spot));
}

function noteFingerUp() {
  for (const act of afterLift ?? []) setTimeout(act, liftMs);
  afterLift = undefined;
}

/** The system knows a double click for what it is, even one that outlasts the shield. @param {MouseEvent} event */
function ignoreSlowDoubleClick(event) {
  const control = controlOf(event);
  if (!control || event.detail === 0) return; // a key or a script
  const meaning = meaningOf(control);
  const sameSpot = lastPressed && contains(lastPressed.box, event.clientX, event.clientY);
  const replaced = !lastPressed?.control.isConnected || lastPressed.control === control;
  if (event.detail === 2 && sameSpot && replaced && lastPressed?.meaning !== meaning) {
    event.preventDefault();
    event.stopImmediatePropagation();
    return;
  }
  lastPressed = { control, meaning, box: control.getBoundingClientRect() };
}

/** @param {KeyboardEvent} event */
function ignoreHeldEnter(event) {
  if (event.repeat && event.key === "Enter" && controlOf(event)?.matches(":not([data-repeats])"))
    event.preventDefault();
}
