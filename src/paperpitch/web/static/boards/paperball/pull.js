/** The pull of a thumb. It is measured from where the thumb came down, wherever that is. */

import { preventFlings } from "../../js/dom.js";
import { bearing, clamp, distance } from "./view.js";

/** @import { Point } from "./view.js" */

// In pixels. Within the dead zone a pull is a tap, or has been taken back.
const DEAD_ZONE = 14;
const FULL_PULL = 120;
const SHORTEST_FULL_PULL = 24;
const EDGE = 6;

/**
 * @param {Point} start In the window's pixels.
 * @param {Point} now
 * @returns {{angle: number, power: number} | null} The angle is clockwise from the screen's top.
 */
export function pullOf(start, now) {
  const length = distance(start, now);
  if (length <= DEAD_ZONE) return null;
  // Where the screen's edge would cut a pull short, reaching that edge is full power.
  const room = [innerWidth, innerHeight].map((size, axis) => {
    const heading = (now[axis] - start[axis]) / length;
    return (heading > 0 ? size - start[axis] : start[axis]) / Math.abs(heading) - EDGE;
  });
  const full = clamp(Math.min(...room), SHORTEST_FULL_PULL, FULL_PULL);
  const angle = bearing([now[0], start[1]], [start[0], now[1]]);
  return { angle, power: (100 * (length - DEAD_ZONE)) / (full - DEAD_ZONE) };
}

/**
 * @typedef {object} Drag
 * @property {(event: PointerEvent) => void} move
 * @property {(finished: boolean) => void} end Not finished if the system or a second finger cut in.
 */

/**
 * Follows one pointer at a time over an element.
 * @param {HTMLElement | SVGElement} element
 * @param {(event: PointerEvent) => Drag | null} begin
 * @returns {() => void} Abandons the drag that is under way.
 */
export function onDrag(element, begin) {
  /** @type {{id: number, drag: Drag} | null} */
  let active = null;
  const end = (finished = false) => {
    const ended = active;
    active = null;
    ended?.drag.end(finished);
  };
  /** @type {(type: string, handle: (event: PointerEvent) => void) => void} */
  const listen = (type, handle) => {
    element.addEventListener(type, (event) => event instanceof PointerEvent && handle(event));
  };
  listen("pointerdown", (event) => {
    if (active) return end();
    const drag = event.button === 0 && event.isPrimary ? begin(event) : null;
    if (!drag) return;
    active = { id: event.pointerId, drag };
    element.setPointerCapture(event.pointerId);
  });
  listen("pointermove", (event) => active?.id === event.pointerId && active.drag.move(event));
  listen("pointerup", (event) => active?.id === event.pointerId && end(true));
  listen("pointercancel", () => end());
  preventFlings(element);
  element.addEventListener("contextmenu", (event) => {
    if (!active) return;
    event.preventDefault();
    // A long press on a phone asks for the menu too, and that is only someone taking care.
    if (!(event instanceof PointerEvent && event.pointerType === "touch")) end();
  });
  return () => end();
}

/**
 * Offers the board every key that is not meant for a field, a button, a dialog or the browser.
 * @param {(event: KeyboardEvent) => boolean} handle Says whether it used the key.
 */
export function onKey(handle) {
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
    const { target, key } = event;
    const within = (/** @type {string} */ selector) =>
      target instanceof Element && target.closest(selector);
    if (within("dialog, select, textarea, input:not([type=range], [type=checkbox])")) return;
    if (within("a, button, [type=checkbox]") && (key === "Enter" || key === " ")) return;
    if (within("[type=range]") && key.startsWith("Arrow")) return;
    if (handle(event)) event.preventDefault();
  });
}
