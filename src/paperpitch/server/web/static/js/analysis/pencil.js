/** Drawing and rubbing out lines on squared paper, for the editors of the line games. */

import { svg } from "../dom.js";
import { gettext } from "../i18n.js";
import { apart, DraftSheet, disc, lines, nearest, outline, ruling } from "./draft-sheet.js";

/** @import { Host, Point } from "./draft-sheet.js" */

/** @typedef {{from: Point, to: Point}} Span */

/**
 * @typedef {object} Pitch
 * @property {number} width
 * @property {number} height
 * @property {number} gate
 * @property {(span: Span) => boolean} allows
 * @property {() => SVGElement[]} marks What lies on the lines, such as the ball.
 * @property {(dot: Point) => void} [placeBall] The pen has come to this dot, or the ball is put there.
 */

// biome-ignore format: one step a pair
const STEPS = [[0, 1], [1, 1], [1, 0], [1, -1], [0, -1], [-1, -1], [-1, 0], [-1, 1]];
/** How near a dot a finger must pass, in cells. A diagonal passes the other dots at 0.7. */
const SNAP = 0.38;
const RUBBER = 0.4;
/** Pixels to a cell, below which a finger cannot tell the dots apart. */
const LEAST_CELL = 28;

export const TOOLS = {
  draw: {
    name: gettext("Pencil"),
    hint: gettext("Drag from dot to dot. Two fingers move the sheet."),
  },
  rub: { name: gettext("Rub out"), hint: gettext("Tap a line, or drag across it.") },
};

/** @param {Point} dot */
export function nameOf({ x, y }) {
  return `${x}_${y}`;
}

/** @param {Span} span */
function keyOf({ from, to }) {
  return [nameOf(from), nameOf(to)].sort().join(" ");
}

/** @param {Point} point */
function dotNear({ x, y }) {
  // Adding 0 turns -0 into 0.
  return { x: Math.round(x) + 0, y: Math.round(y) + 0 };
}

export class Pencil {
  /** @type {Map<string, Span>} */
  #spans = new Map();
  #layer = svg("g");
  #pitch;
  #host;

  /**
   * @param {HTMLElement} root
   * @param {Host} host
   * @param {Pitch} pitch
   */
  constructor(root, host, pitch) {
    const { width, height, gate } = pitch;
    this.#pitch = pitch;
    this.#host = host;
    this.centre = { x: width / 2, y: height / 2 };
    this.pen = this.centre;
    const whole = { left: -0.6, bottom: -1.4, width: width + 1.2, height: height + 2.8 };
    this.sheet = new DraftSheet(root, whole, {
      tap: (point) => this.#tap(point),
      drag: (from) => this.#drag(from),
    });
    const paper = ruling([-1, -2], [width + 1, height + 2]);
    this.sheet.element.append(paper, ...outline(width, height, gate, 1), this.#layer);
    if (matchMedia("(pointer: coarse)").matches) this.sheet.zoomBy(LEAST_CELL / this.sheet.scale);
  }

  get spans() {
    return [...this.#spans.values()];
  }

  /** The lines, as a position's text has them. */
  get field() {
    let [text, end] = ["", this.centre];
    for (const { from, to } of this.spans) {
      if (apart(from, end)) text += `${text && "_"}x${from.x}y${from.y}d`;
      text += STEPS.findIndex(([dx, dy]) => from.x + dx === to.x && from.y + dy === to.y);
      end = to;
    }
    return text || "-";
  }

  /** @param {string} field */
  load(field) {
    this.#spans.clear();
    for (const [, x, y, digits] of field.matchAll(/(?:x(\d+)y(-?\d+)d)?([0-7]+)/g)) {
      let from = x ? { x: Number(x), y: Number(y) } : this.centre;
      for (const digit of digits) {
        const [dx, dy] = STEPS[Number(digit)];
        const span = { from, to: { x: from.x + dx, y: from.y + dy } };
        this.#spans.set(keyOf(span), span);
        from = span.to;
      }
    }
  }

  /** Lines that are not joined to the centre stand out. */
  show() {
    const reached = new Set([nameOf(this.centre)]);
    /** @type {Map<string, string[]>} */
    const neighbours = new Map();
    for (const ends of this.spans.map(({ from, to }) => [nameOf(from), nameOf(to)])) {
      for (const end of ends) neighbours.set(end, [...(neighbours.get(end) ?? []), ...ends]);
    }
    for (const dot of reached) for (const next of neighbours.get(dot) ?? []) reached.add(next);
    const [joined, loose] = [true, false].map((wanted) =>
      this.spans
        .filter(({ from }) => reached.has(nameOf(from)) === wanted)
        .map(({ from, to }) => [from, to].map(({ x, y }) => [x, y])),
    );
    this.#layer.replaceChildren(
      disc("pen", this.pen, 0.42),
      disc("man", this.centre, 0.07),
      lines("pencil", joined),
      lines("amiss", loose),
      ...this.#pitch.marks(),
    );
  }

  /** @param {Point} point */
  #tap(point) {
    const [dot, tool] = [dotNear(point), this.#host.tool()];
    if (tool === "rub") this.#rub(point, 1.5 * RUBBER);
    else if (tool !== "draw") this.#placeBall(dot);
    else if (apart(dot, this.pen) > 1.5 || !this.#drawTo(dot)) this.pen = dot;
    this.#finish();
  }

  /** @param {Point} from */
  #drag(from) {
    const [spans, pen, tool] = [new Map(this.#spans), this.pen, this.#host.tool()];
    let last = from;
    if (tool === "draw") this.pen = apart(from, pen) < 0.8 ? pen : dotNear(from);
    return {
      move: (/** @type {Point} */ to) => {
        // A quick finger is reported only here and there.
        const steps = Math.ceil(apart(last, to) / 0.1);
        for (let step = 1; step <= steps; step++) {
          const share = step / steps;
          const x = last.x + (to.x - last.x) * share;
          this.#pass({ x, y: last.y + (to.y - last.y) * share }, tool, spans);
        }
        last = to;
        this.show();
      },
      release: () => {
        if (tool === "draw") this.#drawTo(dotNear(last));
        this.#finish();
      },
      cancel: () => {
        this.#spans = spans;
        this.#placeBall(pen);
        this.show();
      },
    };
  }

  /**
   * @param {Point} point
   * @param {string} tool
   * @param {Map<string, Span>} before The lines as they were when the drag began.
   */
  #pass(point, tool, before) {
    const dot = dotNear(point);
    if (tool === "rub") return this.#rub(point, RUBBER);
    if (tool !== "draw") return this.#placeBall(dot);
    if (apart(point, dot) > SNAP || !apart(dot, this.pen)) return;
    const [key, latest] = [keyOf({ from: this.pen, to: dot }), [...this.#spans.keys()].at(-1)];
    if (key === latest && !before.has(key)) {
      // Going back along the line takes it back.
      this.#spans.delete(key);
      this.#placeBall(dot);
    } else {
      while (this.#drawTo(dot));
    }
  }

  /**
   * One span towards a dot. False if the pen is there, or cannot go that way.
   * @param {Point} dot
   */
  #drawTo(dot) {
    const from = this.pen;
    const to = { x: from.x + Math.sign(dot.x - from.x), y: from.y + Math.sign(dot.y - from.y) };
    if (!apart(from, to) || !this.#pitch.allows({ from, to })) return false;
    if (!this.#spans.has(keyOf({ from, to }))) this.#spans.set(keyOf({ from, to }), { from, to });
    this.#placeBall(to);
    return true;
  }

  /** @param {Point} dot */
  #placeBall(dot) {
    this.pen = dot;
    this.#pitch.placeBall?.(dot);
  }

  /**
   * @param {Point} point
   * @param {number} reach
   */
  #rub(point, reach) {
    // Two diagonals of a cell have the same middle, so each is known by its quarters.
    const marks = this.spans.flatMap((span) =>
      [0.3, 0.7].map((share) => ({
        x: span.from.x + (span.to.x - span.from.x) * share,
        y: span.from.y + (span.to.y - span.from.y) * share,
        span,
      })),
    );
    const span = nearest(marks, point, reach - 0.1)?.span;
    if (!span) return;
    this.#spans.delete(keyOf(span));
    const ends = [span.from, span.to];
    const other = ends.find((end) => apart(end, this.pen));
    if (other && ends.some((end) => !apart(end, this.pen))) this.#placeBall(other);
  }

  #finish() {
    this.show();
    if (this.#host.tool() === "draw") this.sheet.keepInSight(this.pen);
    this.#host.changed();
  }
}
