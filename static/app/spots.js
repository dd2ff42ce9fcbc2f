// Where the page's controls are in the window, and what each one means.

/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */
/** @typedef {{control: Element, meaning: string, box: Box}} Spot */

const controls = "button, a, summary, select, input[type=checkbox], input[type=radio]";

/** @param {Event} event */
export const controlOf = ({ target }) => (target instanceof Element ? target.closest(controls) : null);

/**
 * A link means its address, and another control its name, its description and whether it opens or closes.
 * Once a button's move has been answered, the button is for the next turn.
 * A control marked `data-repeats` always means the same.
 *
 * @param {Element} control
 */
export function meaningOf(control) {
  if (control.matches("[data-repeats], summary, select")) return "itself";
  const stated = control.getAttribute("data-meaning") ?? control.getAttribute("href");
  const name = control.getAttribute("aria-label") ?? control.textContent;
  const states = ["aria-expanded", "aria-busy"].map((state) => control.getAttribute(state));
  return stated ?? [name, descriptionOf(control), ...states].join();
}

/** Such as the offer that "Accept" is for. A countdown in it changes no meaning. @param {Element} control */
function descriptionOf(control) {
  const id = control.getAttribute("aria-describedby");
  const description = id ? document.getElementById(id) : null;
  const countdown = description?.querySelector("[role=timer]")?.textContent ?? "";
  return description?.textContent?.replace(countdown, "") ?? "";
}

/** The controls that are in sight. @returns {Map<Element, Spot>} */
export function survey() {
  /** @type {Map<Element, Box | undefined>} */
  const openings = new Map();
  /** The part of the window in which an element's content can show. @param {Element | null} element @returns {Box | undefined} */
  const openingOf = (element) => {
    if (!element || element === document.body)
      return { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
    if (!openings.has(element)) {
      const { overflowY, position } = getComputedStyle(element);
      const outer = openingOf(holderOf(element, position));
      openings.set(
        element,
        overflowY === "visible" ? outer : overlap(element.getBoundingClientRect(), outer),
      );
    }
    return openings.get(element);
  };

  const spots = new Map();
  for (const control of document.querySelectorAll(controls)) {
    if (control.matches("details:not([open]) > :not(summary), details:not([open]) > :not(summary) *"))
      continue;
    const opening = openingOf(holderOf(control, getComputedStyle(control).position));
    const box = overlap(control.getBoundingClientRect(), opening);
    if (box) spots.set(control, { control, meaning: meaningOf(control), box });
  }
  return spots;
}

/** The nearest ancestor that can clip an element. @param {Element} element @param {string} position */
function holderOf(element, position) {
  const inFlow = position !== "absolute" && position !== "fixed";
  return !inFlow && element instanceof HTMLElement ? element.offsetParent : element.parentElement;
}

/** What two boxes share, if that is more than a rounding error. @param {Box} a @param {Box | undefined} b @returns {Box | undefined} */
export function overlap(a, b) {
  if (!b) return undefined;
  const [left, right] = [Math.max(a.left, b.left), Math.min(a.right, b.right)];
  const [top, bottom] = [Math.max(a.top, b.top), Math.min(a.bottom, b.bottom)];
  return right - left > 1 && bottom - top > 1 ? { left, top, right, bottom } : undefined;
}

/** @param {Box} a @param {Box} b */
export const sameBox = (a, b) =>
  a.left === b.left && a.top === b.top && a.right === b.right && a.bottom === b.bottom;

/** @param {Box} box @param {number} x @param {number} y */
export const contains = ({ left, top, right, bottom }, x, y) =>
  left <= x && x <= right && top <= y && y <= bottom;

/** @param {Box | undefined} box @param {Box} other */
export const coversMiddle = (box, { left, top, right, bottom }) =>
  box !== undefined && contains(box, (left + right) / 2, (top + bottom) / 2);
