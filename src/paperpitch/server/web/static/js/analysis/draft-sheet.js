/** What every game's editor draws on: a sheet that can be dragged, pinched and tapped. */

import { pointIn, set, svg } from "../dom.js";
import { Gestures } from "../gestures.js";

/** @import { Seat } from "../board.js" */

/** @typedef {{x: number, y: number}} Point As the rules count, with y towards the north. */

/**
 * @typedef {object} Host
 * @property {Record<string, number | string | boolean>} options
 * @property {any} view Of the game's usual start.
 * @property {() => string} tool
 * @property {() => void} changed Call it once a gesture has changed the position.
 */

/**
 * A game's `editor.js` exports `createEditor`, which makes one of these. Fields are those of a
 * position's text, after its options. They may be unfinished, or nonsense.
 * @typedef {object} Editor
 * @property {DraftSheet} sheet
 * @property {Record<string, {name: string, hint: string}>} tools The first is chosen at first.
 * @property {(side: string) => string} headline What it means that this side is chosen.
 * @property {(fields: string[]) => void} load
 * @property {() => string[][]} readings The fields. Any later ones are tried if those are refused.
 * @property {() => Seat} seat
 * @property {(seat: Seat) => void} choose
 */
/** @typedef {(root: HTMLElement, host: Host) => Editor} CreateEditor */

/**
 * @typedef {object} Hand
 * @property {(point: Point) => void} tap
 * @property {(from: Point) => {move: (to: Point) => void, release: () => void, cancel: () => void} | null} drag
 *   With null, the drag moves the sheet.
 */

const MOST_ZOOM = 6;

export class DraftSheet {
  element = svg("svg", { class: "draft-sheet", role: "img" });
  #whole;
  #zoom = 1;
  #centre;

  /**
   * @param {HTMLElement} root
   * @param {{left: number, bottom: number, width: number, height: number}} whole
   * @param {Hand} hand
   */
  constructor(root, whole, hand) {
    root.append(this.element);
    this.#whole = whole;
    this.#centre = { x: whole.left + whole.width / 2, y: whole.bottom + whole.height / 2 };
    new Gestures(this.element, {
      tap: ({ up }) => {
        hand.tap(this.#at(up));
        return true;
      },
      drag: (down) => {
        const drag = hand.drag(this.#at(down));
        return drag && { ...drag, move: (event) => drag.move(this.#at(event)) };
      },
      look: (from, to, zoom) => {
        const held = this.#at(from);
        this.zoomBy(zoom);
        const under = this.#at(to);
        this.centreOn({
          x: this.#centre.x + held.x - under.x,
          y: this.#centre.y + held.y - under.y,
        });
      },
    });
    new ResizeObserver(() => this.centreOn(this.#centre)).observe(root);
    this.centreOn(this.#centre);
  }

  /** Pixels to a unit. */
  get scale() {
    const { width, height } = this.element.getBoundingClientRect();
    return this.#zoom * Math.min(width / this.#whole.width, height / this.#whole.height) || 1;
  }

  /** @param {number} factor */
  zoomBy(factor) {
    this.#zoom = Math.min(Math.max(this.#zoom * factor, 1), MOST_ZOOM);
    this.centreOn(this.#centre);
  }

  /** @param {Point} point As near as the sheet's edges allow. */
  centreOn({ x, y }) {
    const { left, bottom, width, height } = this.#whole;
    const [across, down] = this.#extent;
    this.#centre = { x: within(x, left, width, across), y: within(y, bottom, height, down) };
    const corner = [this.#centre.x - across / 2, -this.#centre.y - down / 2];
    set(this.element, { viewBox: [...corner, across, down].join(" ") });
  }

  /** @param {Point} point The sheet slides if this is near the edge of what is in sight. */
  keepInSight({ x, y }) {
    const [across, down] = this.#extent;
    const off = Math.max(
      Math.abs(x - this.#centre.x) / across,
      Math.abs(y - this.#centre.y) / down,
    );
    if (off > 0.35) this.centreOn({ x, y });
  }

  get #extent() {
    const { width, height } = this.element.getBoundingClientRect();
    return [(width || 1) / this.scale, (height || 1) / this.scale];
  }

  /** @param {Point} pointer In the window. */
  #at({ x, y }) {
    const point = pointIn(this.element, new MouseEvent("mousemove", { clientX: x, clientY: y }));
    return { x: point.x, y: -point.y };
  }
}

/**
 * The middle of a window of some `size`, kept within a stretch of the sheet.
 * @param {number} middle
 * @param {number} from
 * @param {number} length
 * @param {number} size
 */
function within(middle, from, length, size) {
  const room = Math.max(0, length - size) / 2;
  return Math.min(Math.max(middle, from + length / 2 - room), from + length / 2 + room);
}

/**
 * @param {string} classes
 * @param {number[][][]} lines Each is a list of [x, y].
 * @param {Seat | null} seat
 */
export function lines(classes, lines, seat = null) {
  const d = lines.map((line) => `M${line.map(([x, y]) => `${x} ${-y}`).join("L")}`).join("");
  return svg("path", { class: classes, d, "data-seat": seat });
}

/**
 * @param {string} classes
 * @param {Point} centre
 * @param {number} r
 */
export function disc(classes, { x, y }, r) {
  return svg("circle", { class: classes, cx: x, cy: -y, r });
}

/**
 * Squared paper.
 * @param {number[]} from The south-west corner.
 * @param {number[]} to
 */
export function ruling([west, south], [east, north]) {
  const squares = [];
  // biome-ignore format: one line a line
  for (let x = west; x <= east; x++) squares.push([[x, south], [x, north]]);
  // biome-ignore format: one line a line
  for (let y = south; y <= north; y++) squares.push([[west, y], [east, y]]);
  return lines("ruling", squares);
}

/**
 * The touchlines from post to post, and each net in its defender's ink.
 * @param {number} width
 * @param {number} height
 * @param {number} gate
 * @param {number} depth
 */
export function outline(width, height, gate, depth) {
  const [west, east] = [(width - gate) / 2, (width + gate) / 2];
  // biome-ignore format: one corner a pair
  return [
    lines("edge", [[west, 0], [east, width]].map(([post, side]) => [[post, 0], [side, 0], [side, height], [post, height]])),
    lines("edge", [[[west, 0], [west, -depth], [east, -depth], [east, 0]]], 0),
    lines("edge", [[[west, height], [west, height + depth], [east, height + depth], [east, height]]], 1),
  ];
}

/**
 * @param {Point} a
 * @param {Point} b
 */
export function apart(a, b) {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

/**
 * @template {Point} T
 * @param {T[]} things
 * @param {Point} point
 * @param {number} reach
 */
export function nearest(things, point, reach) {
  const near = things.filter((thing) => apart(thing, point) <= reach);
  return near.sort((a, b) => apart(a, point) - apart(b, point))[0] ?? null;
}
