/** Which part of the sheet is in sight, with a small map of the whole. */

import { pointIn, preventFlings, set, svg } from "/static/js/dom.js";
import { easeOut, tween } from "/static/js/motion.js";
import { MARGIN } from "./ink.js";
import { between } from "./view.js";

/** @import {Point} from "./view.js" */

/** @typedef {{centre: Point, scale: number}} Shot `scale` is in pixels a cell. */

const CLOSEST = 72;
/** Dots this many pixels apart are easy to tell apart with a finger. */
const COMFORTABLE = 36;
/** If the whole sheet fits at this scale, play starts with all of it in sight. */
const ENOUGH = matchMedia("(pointer: coarse)").matches ? 28 : 17;
/** Cells left free around what is followed. */
const CLEARANCE = 1;

/**
 * The nearest value in a range, or its middle if it is empty.
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
function within(value, low, high) {
  return low > high ? (low + high) / 2 : Math.min(Math.max(value, low), high);
}

export class Camera {
  /** @type {Shot} */
  #shot = { centre: { x: 0, y: 0 }, scale: COMFORTABLE };
  /** @type {number | null} The scale that the player zoomed to, if any. */
  #chosen = null;
  /** @type {Point[]} */
  #followed = [];
  #size = { x: 1, y: 1 };
  #frame = svg("rect", { class: "frame" });
  #lens;
  #map;
  #pitch;

  /**
   * @param {SVGSVGElement} lens Shows the part in sight.
   * @param {SVGSVGElement} map
   * @param {Point} pitch Its width and height.
   */
  constructor(lens, map, pitch) {
    this.#lens = lens;
    this.#map = map;
    this.#pitch = pitch;
    const sheet = [-MARGIN.x, -MARGIN.y, pitch.x + 2 * MARGIN.x, pitch.y + 2 * MARGIN.y];
    set(map, { viewBox: sheet.join(" ") }).append(this.#frame);
    const lookAt = (/** @type {PointerEvent} */ event) => {
      if (event.type === "pointerdown") map.setPointerCapture(event.pointerId);
      else if (!map.hasPointerCapture(event.pointerId)) return;
      this.#take({ ...this.#shot, centre: pointIn(map, event) });
    };
    map.addEventListener("pointerdown", lookAt);
    map.addEventListener("pointermove", lookAt);
    preventFlings(map);
    new ResizeObserver(([{ contentRect }]) => {
      if (!contentRect.width || !contentRect.height) return;
      this.#size = { x: contentRect.width, y: contentRect.height };
      this.follow(this.#followed);
    }).observe(lens);
  }

  get scale() {
    return this.#shot.scale;
  }

  get #wholeScale() {
    const fit = (/** @type {"x" | "y"} */ axis) =>
      this.#size[axis] / (this.#pitch[axis] + 2 * MARGIN[axis]);
    return Math.min(fit("x"), fit("y"));
  }

  get #showsAll() {
    return this.scale < this.#wholeScale * 1.02;
  }

  /**
   * Moves as little as will bring these points into sight; with none, the whole sheet.
   * @param {Point[]} points
   */
  follow(points) {
    this.#take(this.#shotOf(points));
  }

  /**
   * @param {Point[]} points
   * @param {AbortSignal} [signal]
   */
  async glide(points, signal) {
    const [from, to] = [this.#shot, this.#shotOf(points)];
    if (JSON.stringify(from) === JSON.stringify(to)) return;
    const draw = (/** @type {number} */ progress) => {
      const share = easeOut(progress);
      const scale = from.scale + (to.scale - from.scale) * share;
      this.#take({ centre: between(from.centre, to.centre, share), scale });
    };
    await tween(0.3, draw, signal);
  }

  /**
   * Between the whole sheet and a close look at some points.
   * @param {Point[]} points
   */
  toggle(points) {
    const close = Math.max(COMFORTABLE, 1.5 * this.#wholeScale);
    this.#chosen = this.#showsAll ? close : this.#wholeScale;
    this.glide(points);
  }

  /**
   * @param {Point} from In the window's pixels.
   * @param {Point} to
   * @param {number} zoom
   */
  look(from, to, zoom) {
    const scale = within(this.scale * zoom, this.#wholeScale, CLOSEST + this.#wholeScale);
    if (zoom !== 1) this.#chosen = scale;
    const held = new DOMPoint(from.x, from.y).matrixTransform(this.#lens.getScreenCTM()?.inverse());
    const { left, top, width, height } = this.#lens.getBoundingClientRect();
    const x = held.x - (to.x - left - width / 2) / scale;
    const y = held.y - (to.y - top - height / 2) / scale;
    this.#take({ centre: { x, y }, scale });
  }

  /**
   * @param {Point[]} points
   * @returns {Shot}
   */
  #shotOf(points) {
    this.#followed = points;
    const whole = this.#wholeScale;
    if (!points.length) return this.#onSheet({ ...this.#shot, scale: whole });
    const [across, down] = /** @type {const} */ (["x", "y"]).map((axis) => {
      const values = points.map((point) => point[axis]);
      const [low, high] = [Math.min(...values) - CLEARANCE, Math.max(...values) + CLEARANCE];
      return { axis, low, high, fit: this.#size[axis] / (high - low) };
    });
    const wanted = this.#chosen ?? (whole >= ENOUGH ? whole : COMFORTABLE);
    const scale = Math.max(whole, Math.min(wanted, across.fit, down.fit));
    const [x, y] = [across, down].map(({ axis, low, high }) => {
      const half = this.#size[axis] / scale / 2;
      const from = scale === this.scale ? this.#shot.centre[axis] : (low + high) / 2;
      return within(from, high - half, low + half);
    });
    return this.#onSheet({ centre: { x, y }, scale });
  }

  /** @param {Shot} shot */
  #onSheet({ centre, scale }) {
    const [x, y] = /** @type {const} */ (["x", "y"]).map((axis) => {
      const inset = this.#size[axis] / scale / 2 - MARGIN[axis];
      return within(centre[axis], inset, this.#pitch[axis] - inset);
    });
    return { centre: { x, y }, scale };
  }

  /** @param {Shot} shot */
  #take(shot) {
    this.#shot = this.#onSheet(shot);
    const { centre, scale } = this.#shot;
    const [width, height] = [this.#size.x / scale, this.#size.y / scale];
    const [x, y] = [centre.x - width / 2, centre.y - height / 2];
    set(this.#lens, { viewBox: `${x} ${y} ${width} ${height}` });
    set(this.#frame, { x, y, width, height });
    this.#map.classList.toggle("away", this.#showsAll);
  }
}
