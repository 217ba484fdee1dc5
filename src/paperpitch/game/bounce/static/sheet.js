/** The sheet of squared paper, with its pitch, its lines and its ball. */

import { set, svg, text } from "/static/js/dom.js";
import { CENTRE, penLine, strokesOf } from "./geometry.js";

/** @import { Seat } from "/static/js/board.js" */
/** @import { Point, Stroke, View } from "./geometry.js" */

/** @param {number[][]} corners */
function ruled(corners) {
  const points = corners.map(([x, y]) => ({ x, y }));
  return points
    .slice(1)
    .map((to, index) => penLine(points[index], to).d)
    .join("");
}

/** @param {number} reach In cells from the centre. */
function grid(reach) {
  let d = "";
  for (let at = -reach; at <= reach; at++) {
    d += `M${at} ${-reach}V${reach}M${-reach} ${at}H${reach}`;
  }
  return svg("path", { class: "grid", d });
}

/**
 * @param {number} line The y of the goal line.
 * @param {Seat} seat
 * @param {string} name
 */
function goal(line, seat, name) {
  const out = Math.sign(line);
  const back = line + out;
  let mesh = "";
  for (let x = -1; x < 1; x += 1 / 3) {
    for (let y = Math.min(line, back); y < Math.max(line, back) - 0.1; y += 1 / 3) {
      if (x < 0.9) mesh += `M${x} ${y}l.333 .333m0 -.333l-.333 .333`;
    }
  }
  // biome-ignore format: one corner a pair
  const frame = ruled([[-1, line], [-1, back], [1, back], [1, line]]);
  return svg(
    "g",
    { class: "goal", "data-seat": seat },
    svg("path", { class: "mesh", d: mesh }),
    svg("path", { class: "frame", d: frame }),
    ...[-1, 1].map((cx) => svg("circle", { cx, cy: line, r: 0.11 })),
    text({ x: 1.3, y: line + 0.55 * out }, 0.55, name),
  );
}

function football() {
  const patch = "M0 -.105.1 -.032.062 .085H-.062L-.1 -.032Z";
  const seams = "M0 -.1V-.22M.1 -.03.21 -.07M.06 .085.13 .18M-.06 .085-.13 .18M-.1 -.03-.21 -.07";
  return svg("g", { class: "ball" }, svg("circle", { r: 0.23 }), svg("path", { d: patch + seams }));
}

export class Sheet {
  #pitch = svg("g");
  #highlight = svg("path", { class: "highlight" });
  #inks = [0, 1].map((seat) => svg("path", { class: "ink", "data-seat": seat }));
  #pencil = svg("path", { class: "ink given" });
  #given = 0;
  #dots = svg("path", { class: "dots" });
  #wet = svg("path", { class: "ink" });
  #ball = football();
  /** For what the player may do, under the ball. */
  offers = svg("g");
  advice = svg("g");
  element = svg("svg", { class: "pitch" });
  /** @type {Point} */
  ball = CENTRE;
  /** @type {Seat | null} */
  #bottom = null;
  #sides;

  /** @param {[string, string]} sides */
  constructor(sides) {
    this.#sides = sides;
    this.element.append(this.#highlight, this.#pitch, this.#pencil, ...this.#inks, this.#wet);
    this.element.append(this.#dots, this.advice, this.offers, this.#ball);
  }

  /**
   * @param {View} view
   * @param {Seat} bottom
   */
  draw(view, bottom) {
    if (bottom !== this.#bottom) this.#drawPitch(view, bottom);
    const strokes = strokesOf(view.path, bottom);
    this.#given = view.given;
    this.drawStrokes(strokes);
    const latest = strokes.slice(view.given).filter(({ turn }) => turn === strokes.at(-1)?.turn);
    set(this.#highlight, { d: latest.map(({ from, to }) => penLine(from, to).d).join("") });
  }

  /** @param {Stroke[]} strokes */
  drawStrokes(strokes) {
    const given = strokes.slice(0, this.#given);
    set(this.#pencil, { d: given.map(({ from, to }) => penLine(from, to).d).join("") });
    this.#inks.forEach((ink, seat) => {
      const own = strokes.slice(this.#given).filter(({ turn }) => turn % 2 === seat);
      set(ink, { d: own.map(({ from, to }) => penLine(from, to).d).join("") });
    });
    set(this.#dots, { d: `M0 0h0${strokes.map(({ to }) => `M${to.x} ${to.y}h0`).join("")}` });
    set(this.#highlight, { d: null });
    set(this.#wet, { d: null });
    this.#placeBall(strokes.at(-1)?.to ?? CENTRE);
  }

  /**
   * Part of the next stroke, with the ball at its tip.
   * @param {Stroke} stroke
   * @param {number} share
   */
  drawTowards({ from, to, turn }, share) {
    const { d, tip } = penLine(from, to, share);
    set(this.#wet, { d, "data-seat": turn % 2 });
    this.#placeBall(tip);
  }

  /** @param {Point} point */
  #placeBall(point) {
    this.ball = point;
    const roll = 110 * point.x + 70 * point.y;
    set(this.#ball, { transform: `translate(${point.x} ${point.y}) rotate(${roll})` });
  }

  /**
   * @param {View} view
   * @param {Seat} bottom
   */
  #drawPitch({ width, height }, bottom) {
    this.#bottom = bottom;
    const [x, y] = [width / 2, height / 2];
    const top = bottom === 0 ? 1 : 0;
    // biome-ignore format: one corner a pair
    const border = [-1, 1].map((side) => ruled([[side, y], [side * x, y], [side * x, -y], [side, -y]]));
    this.#pitch.replaceChildren(
      grid(Math.max(x, y) + 4),
      svg("path", { class: "markings", d: `M${-x} 0H${x}M-1 0a1 1 0 0 0 2 0a1 1 0 0 0 -2 0` }),
      svg("path", { class: "border", d: border.join("") }),
      goal(y, bottom, this.#sides[bottom]),
      goal(-y, top, this.#sides[top]),
    );
  }
}
