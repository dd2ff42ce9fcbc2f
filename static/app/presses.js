// A press often changes what is under the finger, so the second half of a double tap would work a
// control that nobody meant. After each press a shield covers that spot for a moment. The rest of the
// page stays live, and so does a control marked `data-repeats`, which is made for pressing in a run.

/** Longer than the gap in a double tap, and shorter than it takes to see a change and answer it. */
const shieldMs = 350;

const shield = Object.assign(document.createElement("div"), { className: "press-shield" });
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;
/** A press began on the shield, which must stay until it ends. */
let held = false;
/** @type {Element | null} */
let lastPressed = null;

export function guardPresses() {
  addEventListener("click", notePress, { capture: true });
  addEventListener("keydown", ignoreHeldEnter, { capture: true });
  shield.onpointerdown = () => {
    held = true;
  };
  shield.onmousedown = (event) => event.preventDefault(); // which would take the focus
  shield.onclick =
    shield.onpointercancel =
    shield.onmouseleave =
      () => {
        held = false;
        lowerShield();
      };
}

/** @param {MouseEvent} event */
function notePress(event) {
  const control = controlOf(event);
  if (!control || event.detail === 0) return; // a key or a script

  // The system knows a slow double click for what it is.
  if (event.detail === 2 && lastPressed && control !== lastPressed) {
    event.preventDefault();
    event.stopImmediatePropagation();
    return;
  }
  lastPressed = control;
  if (!control.hasAttribute("data-repeats")) raiseShield(event);
}

/** @param {MouseEvent} event */
function raiseShield({ clientX, clientY }) {
  Object.assign(shield.style, { left: `${clientX}px`, top: `${clientY}px` });
  document.body.append(shield);
  clearTimeout(timer);
  timer = setTimeout(() => {
    timer = undefined;
    lowerShield();
  }, shieldMs);
}

function lowerShield() {
  if (!held && !timer) shield.remove();
}

/** @param {KeyboardEvent} event */
function ignoreHeldEnter(event) {
  if (event.repeat && event.key === "Enter" && controlOf(event)?.matches(":not([data-repeats])"))
    event.preventDefault();
}

/** @param {Event} event */
const controlOf = ({ target }) => (target instanceof Element ? target.closest("button, a") : null);
