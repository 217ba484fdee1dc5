/** Tells tapping, drawing, panning and pinching apart. */

import { pointIn } from "../../js/dom.js";
import { between, distance } from "./view.js";

/** @import {Camera} from "./camera.js" */
/** @import {Point} from "./view.js" */

/**
 * @typedef {object} Pen
 * @property {(point: Point) => boolean} grabs A drag from here draws; any other pans.
 * @property {(point: Point) => void} drag
 * @property {(point: Point) => void} tap
 */

/** Pixels that a finger may slip in a tap. */
const SLIP = 8;
/** A quick drag is followed in steps of this many cells, so that it skips no dot. */
const STRIDE = 0.1;

/**
 * @param {SVGSVGElement} lens
 * @param {Camera} camera
 * @param {Pen} pen
 */
export function watchGestures(lens, camera, pen) {
  /** @type {Map<number, Point>} Where each finger is, in client pixels. */
  const fingers = new Map();
  /** @type {"tap" | "draw" | "move"} */
  let gesture = "tap";
  let touched = { x: 0, y: 0 };
  /** The point of the sheet that was last under the fingers. */
  let held = { x: 0, y: 0 };

  const grip = () => {
    const [first, second = first] = fingers.values();
    return { middle: between(first, second, 0.5), spread: distance(first, second) };
  };
  const takeHold = () => {
    const { x, y } = grip().middle;
    held = new DOMPoint(x, y).matrixTransform(lens.getScreenCTM()?.inverse());
  };

  lens.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    lens.setPointerCapture(event.pointerId);
    touched = { x: event.clientX, y: event.clientY };
    fingers.set(event.pointerId, touched);
    gesture = fingers.size === 1 ? "tap" : "move";
    takeHold();
  });

  lens.addEventListener("pointermove", (event) => {
    if (!fingers.has(event.pointerId)) return;
    const before = grip();
    fingers.set(event.pointerId, { x: event.clientX, y: event.clientY });
    const { middle, spread } = grip();
    if (gesture === "tap" && distance(middle, touched) > SLIP) {
      gesture = pen.grabs(held) ? "draw" : "move";
    }
    if (gesture === "move") camera.hold(held, middle, before.spread ? spread / before.spread : 1);
    if (gesture === "draw") {
      const point = pointIn(lens, event);
      const strides = Math.max(1, Math.ceil(distance(held, point) / STRIDE));
      for (let at = 0; at <= strides; at++) pen.drag(between(held, point, at / strides));
      held = point;
    }
  });

  const lift = (/** @type {PointerEvent} */ event) => {
    if (!fingers.delete(event.pointerId)) return;
    if (fingers.size) takeHold();
    else if (gesture === "tap" && event.type === "pointerup") pen.tap(held);
  };
  lens.addEventListener("pointerup", lift);
  lens.addEventListener("pointercancel", lift);

  const zoom = (/** @type {WheelEvent} */ event) => {
    event.preventDefault();
    const client = { x: event.clientX, y: event.clientY };
    camera.hold(pointIn(lens, event), client, 2 ** (-event.deltaY / 400));
  };
  lens.addEventListener("wheel", zoom, { passive: false });
}
