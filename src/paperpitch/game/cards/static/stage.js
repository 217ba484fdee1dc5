/** The toy itself: the board, the figures and the ball, and the marks made among them. */

import { set, svg } from "/static/js/dom.js";
import { gettext } from "/static/js/i18n.js";
import {
  BENCHES,
  BOX,
  ballStand,
  COLUMNS,
  isSame,
  middle,
  outline,
  placement,
  playerStands,
  projected,
  ROWS,
  seen,
} from "./perspective.js";

/** @import {Seat} from "/static/js/board.js" */
/** @import {Point} from "/static/js/gestures.js" */
/** @import {Stand} from "./perspective.js" */
/** @import {Picture, Space} from "./view.js" */

const TOY = import.meta.resolve("./toy.svg");
const TEAM_SIZE = 5;

/** @param {string} name */
export function part(name) {
  return svg("use", { href: `${TOY}#toy-${name}` });
}

/**
 * @param {number} seat
 * @param {number} player
 */
export function figure(seat, player) {
  const body = part(`${player ? "player" : "goalie"}-${seat}`);
  const number = svg("text", { y: -10.5 }, String(player));
  const halo = svg("ellipse", { class: "halo", cy: -14, rx: 20, ry: 24 });
  return svg(
    "g",
    { class: "figure", "data-seat": seat, "data-player": player },
    halo,
    body,
    number,
  );
}

export class Stage {
  /** @type {Seat} */
  bottom = 0;
  figures = [0, 1].map((seat) => Array.from({ length: TEAM_SIZE }, (_, n) => figure(seat, n)));
  /** What the last turn left behind. */
  trails = svg("g", { class: "trails" });
  /** What the player is being offered, on the floor. */
  offers = svg("g");
  /** The places on offer, over the figures so that none is hidden. */
  marks = svg("g");
  /** The toy is as bright in the dark theme. */
  advice = svg("g", { class: "daylight" });
  #tints = svg("g");
  #crowd = svg("g", {}, ...this.figures.flat());
  #ball = svg("g", { class: "ball" }, part("ball"));
  #spaces = svg("g", { class: "spaces" });
  element = svg("svg", { viewBox: BOX, role: "group", "aria-label": gettext("The board") });

  constructor() {
    for (let row = 0; row < ROWS; row++) {
      for (let column = 0; column < COLUMNS; column++) {
        const points = outline([column, row], 0);
        this.#spaces.append(svg("polygon", { points, "data-seen": `${column},${row}` }));
      }
    }
    const scenery = [part("board"), ...BENCHES.map(bench), this.#tints, this.trails];
    this.element.append(...scenery, this.#spaces, this.offers, this.#crowd, this.#ball);
    this.element.append(this.marks, this.advice);
  }

  /**
   * @param {Point} point In the window.
   * @returns {Space | null}
   */
  spaceAt({ x, y }) {
    const tile = document.elementsFromPoint(x, y).find((each) => each.parentNode === this.#spaces);
    const [column, row] = tile?.getAttribute("data-seen")?.split(",").map(Number) ?? [];
    return tile ? seen([column, row], this.bottom) : null;
  }

  /**
   * Draws `picture`, or a moment on the way to it from another.
   * @param {Picture} picture
   * @param {{from: Picture, progress: number, arc: number}} [way] `arc` is how high the ball flies.
   */
  pose(picture, way = { from: picture, progress: 1, arc: 0 }) {
    const { from, progress, arc } = way;
    const [starts, ends] = [from, picture].map((each) => playerStands(each, this.bottom).flat());
    const bounce = Math.sin(Math.PI * progress);
    this.figures.flat().forEach((element, index) => {
      const hop = starts[index].along === ends[index].along ? 3 : 7;
      const moves = Math.abs(starts[index].across - ends[index].across) > 0.6 || hop > 3;
      const stand = between(starts[index], ends[index], progress);
      set(element, { transform: placement(stand, moves ? hop * bounce : 0) });
      element.classList.toggle("benched", !picture.players.flat()[index]);
    });
    const ball = between(ballStand(from, this.bottom), ballStand(picture, this.bottom), progress);
    ball.size += (arc * bounce) / 60;
    set(this.#ball, { transform: placement(ball, 4 + arc * bounce) });
    if (progress < 1) return this.#tints.replaceChildren();
    this.#tint(picture);
    this.#stack(ends);
  }

  /**
   * An arrow from the middle of one space to the edge of another.
   * @param {Space} start
   * @param {Space} end
   * @param {string} kind Its classes.
   */
  arrow(start, end, kind) {
    const [tail, tip] = [start, end].map((space) => {
      const { across, along } = middle(space, this.bottom);
      return projected(across, along);
    });
    const length = Math.hypot(tip.x - tail.x, tip.y - tail.y) - (kind.includes("plan") ? 4 : 15);
    const degrees = (Math.atan2(tip.y - tail.y, tip.x - tail.x) * 180) / Math.PI;
    return svg(
      "g",
      { class: `arrow ${kind}`, transform: `translate(${tail.x} ${tail.y}) rotate(${degrees})` },
      svg("path", { class: "shaft", d: `M0 0H${length}` }),
      svg("path", { d: `M${length - 8} -6l8 6l-8 6` }),
    );
  }

  /**
   * Colours the ball's space, and every space that is shared.
   * @param {Picture} picture
   */
  #tint({ players, ball }) {
    const everyone = players.flat().filter((space) => space !== null);
    const shared = everyone.filter((space, index) =>
      everyone.slice(0, index).some((other) => isSame(space, other)),
    );
    /** @type {(kind: string) => (space: Space) => SVGElement} */
    const tile = (kind) => (space) =>
      svg("polygon", { class: kind, points: outline(space, this.bottom, 0.07) });
    const held = ball ? [ball] : [];
    this.#tints.replaceChildren(...held.map(tile("has-ball")), ...shared.map(tile("shared")));
  }

  /**
   * Puts the nearer figures in front. Moving an element would take the focus from it.
   * @param {Stand[]} stands
   */
  #stack(stands) {
    const figures = this.figures.flat();
    const order = [...figures.keys()].sort((a, b) => stands[b].along - stands[a].along);
    if (order.some((index, place) => this.#crowd.children[place] !== figures[index])) {
      this.#crowd.append(...order.map((index) => figures[index]));
    }
  }
}

/**
 * @param {Stand} start
 * @param {Stand} end
 * @param {number} progress
 * @returns {Stand}
 */
function between(start, end, progress) {
  /** @param {keyof Stand} key */
  const mixed = (key) => start[key] + (end[key] - start[key]) * progress;
  return { across: mixed("across"), along: mixed("along"), size: mixed("size") };
}

/** @param {Stand} stand */
function bench(stand) {
  const joints = [-13, 13].flatMap((x) =>
    [-7, 7].map((y) => set(part("connector"), { transform: `translate(${x} ${y}) scale(.8)` })),
  );
  return svg(
    "g",
    { class: "bench", transform: placement(stand) },
    svg("rect", { x: -13, y: -7, width: 26, height: 14 }),
    ...joints,
    svg("text", { y: 24 }, gettext("Timeout")),
  );
}
