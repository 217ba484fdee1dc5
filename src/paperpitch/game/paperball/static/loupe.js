/** A square, enlarged, on which one stroke goes from the point to hold to the point to flick. */

import { html, pointIn, set, svg } from "/static/js/dom.js";
import { Gestures } from "/static/js/gestures.js";
import { gettext } from "/static/js/i18n.js";
import { path, pieceFace } from "./art.js";
import { clamp } from "./view.js";

/** @import { Aim } from "./aim.js" */
/** @import { Point, View } from "./view.js" */

/** @typedef {NonNullable<Aim["swing"]>} Swing */

/** @type {Point[]} Clockwise round the edge, and then the centre. */
const POINTS = [
  [-1, -1],
  [-1, 0],
  [-1, 1],
  [0, 1],
  [1, 1],
  [1, 0],
  [1, -1],
  [0, -1],
  [0, 0],
];

/**
 * @param {Point} a
 * @param {Point} b
 */
function same(a, b) {
  return a[0] === b[0] && a[1] === b[1];
}

/**
 * Moves one end of a swing on to the next point that the other end has not taken.
 * @param {Swing} swing
 * @param {"pin" | "hit"} end
 * @returns {Swing}
 */
export function stepped(swing, end) {
  const free = POINTS.filter((point) => !same(point, swing[end === "pin" ? "hit" : "pin"]));
  const index = free.findIndex((point) => same(point, swing[end]));
  return { ...swing, [end]: free[(index + 1) % free.length] };
}

/**
 * @param {Point} pin
 * @returns {Swing} Flicking the far side, which has the most leverage.
 */
export function across(pin) {
  return { pin, hit: same(pin, [0, 0]) ? [1, 1] : [-pin[0], -pin[1]] };
}

export class Loupe {
  #square = svg("g");
  #half = 1;

  /** @param {(swing: Swing) => void} onChange */
  constructor(onChange) {
    const picture = svg(
      "svg",
      { viewBox: "-4.6 -4.6 9.2 9.2", "aria-hidden": "true" },
      this.#square,
    );
    const key = (/** @type {string} */ name, /** @type {string} */ text) =>
      html("b", { class: name }, text);
    const words = html(
      "p",
      {},
      key("key-pin", gettext("Hold")),
      key("key-fingertip", gettext("Flick")),
    );
    this.element = html("div", { class: "loupe sheet" }, picture, words);
    /** @type {(down: PointerEvent, now: PointerEvent) => void} */
    const stroke = (down, now) => {
      const [pin, hit] = [this.#pointUnder(down), this.#pointUnder(now)];
      onChange(same(hit, pin) ? across(pin) : { pin, hit });
    };
    new Gestures(picture, {
      tap: ({ down }) => {
        stroke(down, down);
        return false;
      },
      drag: (down) => ({ move: (event) => stroke(down, event), release() {}, cancel() {} }),
    });
  }

  /**
   * @param {View} view
   * @param {number} piece
   * @param {number} angle As the square lies on the screen.
   * @param {Swing} swing
   */
  show(view, piece, angle, { pin, hit }) {
    const half = view.pitch.radii.piece;
    this.#half = half;
    /** @type {(name: string, point: Point, r: number) => SVGElement} */
    const dot = (name, [x, y], r) => svg("circle", { class: name, cx: half * x, cy: -half * y, r });
    set(this.#square, { transform: `rotate(${angle})` }).replaceChildren(
      ...pieceFace(view, piece).slice(0, -1),
      ...POINTS.map((point) => set(dot("point", point, 0.3), { "data-point": point.join() })),
      path("lever", `M${half * pin[0]} ${-half * pin[1]}L${half * hit[0]} ${-half * hit[1]}`),
      dot("pin", pin, 0.7),
      dot("fingertip", hit, 0.7),
    );
  }

  /**
   * @param {PointerEvent} event
   * @returns {Point}
   */
  #pointUnder(event) {
    const { x, y } = pointIn(this.#square, event);
    const step = (/** @type {number} */ part) => clamp(Math.round(part / this.#half), -1, 1) + 0;
    return [step(x), step(-y)];
  }
}
