/** Moving bodies by hand. A dragged one slides round what is in its way; the server has the say. */

import { Gestures } from "/static/js/gestures.js";
import { gettext } from "/static/js/i18n.js";
import { onKey } from "/static/js/keys.js";
import { BALL, clamp, distance, posesOf } from "./view.js";

/** @import { Drag } from "/static/js/gestures.js" */
/** @import { Stage } from "./stage.js" */
/** @import { Point, View } from "./view.js" */

// Places are given in tenths, so bodies keep more than that apart.
const SLACK = 0.15;
const ROUNDS = 12;
const TURNS = { ball: 45, piece: 15 };

/** @type {Record<string, Point>} On the screen. */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/**
 * @typedef {object} Licence
 * @property {View} view
 * @property {number[]} bodies Those that may be moved.
 * @property {number} keepOut The radius of the circle round the ball that pieces stay out of.
 * @property {boolean} turning A tap, or T, turns a body.
 */

export class Placing {
  /** @type {Licence | null} */
  #licence = null;
  /** @type {number | null} */
  #picked = null;
  #stage;
  #onChange;
  #explain;
  #gestures;

  /**
   * @param {Stage} stage Its poses are the draft.
   * @param {() => void} onChange
   * @param {() => void} onDone
   * @param {(reason: string) => void} explain
   */
  constructor(stage, onChange, onDone, explain) {
    this.#stage = stage;
    this.#onChange = onChange;
    this.#explain = explain;
    this.#gestures = new Gestures(
      stage.pitch,
      { tap: ({ down }) => this.#tap(down), drag: (down) => this.#drag(down) },
      stage.element,
    );
    onKey(({ key, shiftKey }) => {
      if (!this.#licence) return false;
      if (key !== "Enter") return this.#key(this.#licence, key, shiftKey ? 0.2 : 2);
      onDone();
      return true;
    }, stage.element);
  }

  /** @param {Licence | null} licence */
  offer(licence) {
    this.#licence = licence;
    if (!licence) this.#gestures.cancel();
    this.#stage.mark("movable", licence?.bodies ?? []);
    this.#pick(null);
  }

  /** @param {number | null} body */
  #pick(body) {
    this.#picked = body;
    this.#stage.mark("held", body === null ? [] : [body]);
  }

  /**
   * Picks the body under a press, or says that there is none to move.
   * @param {PointerEvent} down
   */
  #grab(down) {
    const licence = this.#licence;
    if (!licence) return null;
    const body = this.#stage.bodyNear(licence.view, down, licence.bodies);
    this.#pick(body);
    if (body === null) this.#explain(gettext("To move a marked piece, drag it."));
    return body;
  }

  /** @param {PointerEvent} down */
  #tap(down) {
    const body = this.#grab(down);
    if (body !== null) this.#turn(body);
    return false;
  }

  /**
   * @param {PointerEvent} down
   * @returns {Drag | null}
   */
  #drag(down) {
    const body = this.#grab(down);
    if (body === null) return null;
    const [from, pose] = [this.#stage.under(down), this.#stage.poses[body]];
    return {
      move: (event) => {
        const to = this.#stage.under(event);
        this.#move(body, [pose[0] + to[0] - from[0], pose[1] + to[1] - from[1]]);
      },
      release() {},
      cancel: () => {
        if (!this.#licence) return;
        this.#stage.put(body, pose);
        this.#onChange();
      },
    };
  }

  /**
   * @param {Licence} licence
   * @param {string} key
   * @param {number} step
   */
  #key({ bodies }, key, step) {
    const pieces = bodies.filter((body) => body !== BALL);
    const body = this.#picked ?? bodies[0];
    if (key in ARROWS) {
      const [x, y] = this.#stage.poses[body];
      const [right, up] = ARROWS[key].map((part) => part * (this.#stage.bottom ? -step : step));
      this.#pick(body);
      this.#move(body, [x + right, y + up]);
    } else if (/^\d$/.test(key) && Number(key) < pieces.length) this.#pick(pieces[Number(key)]);
    else if (key === "n") this.#pick(bodies[(bodies.indexOf(body) + 1) % bodies.length]);
    else if (key === "t") this.#turn(body);
    else return false;
    return true;
  }

  /** @param {number} body */
  #turn(body) {
    if (!this.#licence?.turning) return;
    const [x, y, angle] = this.#stage.poses[body];
    this.#move(body, [x, y], (angle + (body === BALL ? TURNS.ball : TURNS.piece)) % 360);
  }

  /**
   * @param {number} body
   * @param {Point} wanted
   */
  #move(body, wanted, angle = this.#stage.poses[body][2]) {
    const place = this.#licence && this.#freePlace(this.#licence, body, wanted);
    if (!place) return;
    const [x, y] = place.map((part) => Math.round(10 * part) / 10);
    this.#stage.put(body, [x, y, angle]);
    this.#onChange();
  }

  /**
   * Every body is given the room of its circle, whichever way it is turned.
   * @param {Licence} licence
   * @param {number} body
   * @param {Point} wanted
   */
  #freePlace({ view, keepOut }, body, wanted) {
    const { size, posts, radii } = view.pitch;
    const piece = radii.piece * (view.material === "paper" ? Math.SQRT2 : 1);
    const own = (body === BALL ? radii.ball : piece) + SLACK;
    const others = posesOf(view).flatMap((_, other) => {
      const radius = other === BALL ? Math.max(keepOut, radii.ball) : piece;
      return other === body ? [] : [{ at: this.#stage.poses[other].slice(0, 2), radius }];
    });
    for (const y of [0, size[1]])
      others.push(...posts.map((x) => ({ at: [x, y], radius: radii.post })));
    let place = [...wanted];
    for (let round = 0; round < ROUNDS; round++) {
      const inside = place.map((part, axis) => clamp(part, own, size[axis] - own));
      const met = others.find(({ at, radius }) => distance(at, inside) < radius + own - SLACK / 4);
      if (!met) return inside;
      const stretch = (met.radius + own) / Math.max(distance(met.at, inside), 1e-6);
      place = inside.map((part, axis) => met.at[axis] + (part - met.at[axis]) * stretch);
    }
    return null;
  }
}
