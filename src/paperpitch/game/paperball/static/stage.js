/** The pitch on the screen: bodies at their poses, and layers for marks under and over them. */

import { html, pointIn, set, svg } from "/static/js/dom.js";
import { ballFace, MARGIN, outline, path, pieceFace, sheet } from "./art.js";
import { atSetPlay, BALL, distance, nearest, offset, posesOf } from "./view.js";

/** @import { Seat } from "/static/js/board.js" */
/** @import { Point, Pose, View } from "./view.js" */

/** @typedef {{element: SVGGElement, shadow: SVGGElement, face: SVGGElement}} Body */

// The lamp is at the top left, whichever way the pitch is turned.
const SHADOW = { x: 0.3, y: 0.45 };

/** In pitch units, from a piece's edge to its halo's. */
const HALO = 1.9;
// In pixels. A small pitch is still touched with a whole finger, and a press may just miss an edge.
const FINGER = 18;
const EDGE = 2;

export class Stage {
  /** @type {Pose[]} */
  poses = [];
  /** @type {Seat} */
  bottom = 0;
  /** For the aim, which is drawn over the bodies. */
  overlay = svg("g", { class: "overlay" });
  advice = svg("g");
  #sheet = svg("g");
  #circle = svg("circle", { class: "keep-out" });
  #trail = path("trail", "");
  #shadows = svg("g", { class: "shadows" });
  #faces = svg("g");
  #stamp = html("p", { class: "stamp", "aria-hidden": "true", hidden: true });
  /** @type {Body[]} */
  #bodies = [];
  #drawn = "";
  /** @type {Point} */
  #size = [0, 0];

  constructor() {
    const layers = [this.#sheet, this.#circle, this.#trail, this.#shadows, this.#faces];
    this.pitch = svg("svg", { class: "pitch" }, ...layers, this.advice, this.overlay);
    /** The pitch with the desk around it, all of which takes a pull. */
    this.element = html("div", { class: "desk", tabindex: -1 }, this.pitch, this.#stamp);
  }

  /**
   * @param {View} view
   * @param {Seat} bottom
   */
  draw(view, bottom) {
    const teams = view.pieces.map((team) => team.length);
    const wanted = [bottom, view.material, view.corners, view.throw_ins, teams].join();
    this.bottom = bottom;
    if (wanted !== this.#drawn) this.#build(view);
    this.#drawn = wanted;
    posesOf(view).forEach((pose, body) => {
      this.put(body, pose);
    });
    const [cx, cy] = this.onScreen(view.ball);
    const marked = atSetPlay(view) || view.phase === "arrange";
    set(this.#circle, { cx, cy, r: marked ? view.pitch.circle : 0 });
    set(this.element, { "data-phase": view.phase });
  }

  /**
   * @param {number} body
   * @param {Pose} pose
   */
  put(body, pose) {
    const [x, y] = this.onScreen(pose);
    // A square looks the same turned half round, so its number can stay upright for both seats.
    const angle = pose[2] + (body === BALL ? 180 * this.bottom : 0);
    const { element, shadow, face } = this.#bodies[body];
    this.poses[body] = pose;
    set(element, { transform: `translate(${x} ${y})` });
    set(face, { transform: `rotate(${angle})` });
    set(shadow, { transform: `translate(${x + SHADOW.x} ${y + SHADOW.y}) rotate(${angle})` });
  }

  /**
   * Gives a class to some bodies, and takes it from the rest.
   * @param {string} name
   * @param {number[]} bodies
   */
  mark(name, bodies) {
    this.#bodies.forEach(({ element }, body) => {
      element.classList.toggle(name, bodies.includes(body));
    });
  }

  /** @param {number[][]} points The way that the ball went. */
  trail(points) {
    const d = points.length ? `M${points.map((point) => this.onScreen(point)).join(" ")}` : "";
    set(this.#trail, { d });
  }

  hideCircle() {
    set(this.#circle, { r: 0 });
  }

  /**
   * @param {string} text None if empty.
   * @param {Seat | null} seat
   */
  stamp(text, seat = null, kind = "") {
    this.#stamp.textContent = text;
    set(this.#stamp, { hidden: !text, "data-seat": seat, "data-kind": kind });
  }

  /**
   * From the pitch's coordinates to the drawing's, or back: the map is its own inverse.
   * @param {number[]} point
   * @returns {Point}
   */
  onScreen([x, y]) {
    const [width, length] = this.#size;
    return this.bottom ? [width - x, y] : [x, length - y];
  }

  /**
   * A transform to a pose's own frame, with y running back from it.
   * @param {Pose} pose
   */
  frameOf(pose) {
    return `translate(${this.onScreen(pose)}) rotate(${pose[2] + 180 * this.bottom})`;
  }

  /** @param {MouseEvent} event */
  under(event) {
    const { x, y } = pointIn(this.pitch, event);
    return this.onScreen([x, y]);
  }

  /**
   * The body nearest to a pointer, if that is within a halo's reach.
   * @param {View} view
   * @param {MouseEvent} event
   * @param {number[]} bodies
   */
  bodyNear(view, event, bodies = [...this.poses.keys()]) {
    const reach = Math.max(view.pitch.radii.piece + HALO, FINGER / this.#scale);
    return nearest(this.poses, bodies, this.under(event), reach);
  }

  /**
   * Whether a pointer is on a piece itself, and not merely near it.
   * @param {View} view
   * @param {MouseEvent} event
   * @param {number} body
   */
  isOn(view, event, body) {
    const [[x, y], pose] = [this.under(event), this.poses[body]];
    const half = view.pitch.radii.piece + EDGE / this.#scale;
    if (view.material === "cork") return distance([x, y], pose) <= half;
    return offset([0, 0, -pose[2]], x - pose[0], y - pose[1]).every((by) => Math.abs(by) <= half);
  }

  /** Pixels in a unit of the pitch. */
  get #scale() {
    return this.pitch.getScreenCTM()?.a ?? 1;
  }

  /** @param {View} view */
  #build(view) {
    const [width, length] = view.pitch.size;
    const { side, end } = MARGIN;
    this.#size = view.pitch.size;
    set(this.pitch, { viewBox: [-side, -end, width + 2 * side, length + 2 * end].join(" ") });
    this.#sheet.replaceChildren(...sheet(view, this.bottom));
    const { ball, piece } = view.pitch.radii;
    this.poses = [];
    this.#bodies = [
      bodyOf({ class: "body ball" }, svg("circle", { r: ball }), ball + 1.2, ballFace(view)),
      ...view.pieces.flatMap((team, seat) =>
        team.map((_, number) => {
          const names = { class: "body piece", "data-seat": seat, "data-piece": number };
          return bodyOf(names, outline(view, ""), piece + HALO, pieceFace(view, number));
        }),
      ),
    ];
    this.#shadows.replaceChildren(...this.#bodies.map((body) => body.shadow));
    this.#faces.replaceChildren(...this.#bodies.map((body) => body.element).reverse());
  }
}

/**
 * @param {Record<string, string | number>} attributes
 * @param {SVGElement} shape
 * @param {number} halo
 * @param {SVGElement[]} art
 * @returns {Body}
 */
function bodyOf(attributes, shape, halo, art) {
  const face = svg("g", {}, ...art);
  const element = svg("g", attributes, svg("circle", { class: "halo", r: halo }), face);
  return { element, face, shadow: svg("g", {}, shape) };
}
