/** A Long Line view, and where its dots lie on the screen. A unit is a cell, and y runs down. */

/** @import {Seat} from "/static/js/board.js" */

/** @typedef {[number, number]} Dot As the rules count: x, and y towards the north. */
/** @typedef {{x: number, y: number}} Point On the screen. */
/** @typedef {{seat: Seat | null, kick: boolean, points: Point[]}} Stroke One that was set up has no seat. */

/**
 * @typedef {object} Kick
 * @property {string} move
 * @property {string} spans
 * @property {"goal" | "own-goal" | "used-dot" | "still-stuck" | "dead-ball" | "lands"} result
 */

/**
 * @typedef {object} Penalty
 * @property {"stuck" | "used-dot" | "still-stuck"} why
 * @property {Dot[]} starts
 * @property {Kick[]} kicks
 */

/**
 * @typedef {object} LastMove
 * @property {Seat} seat
 * @property {Dot} start
 * @property {string} spans
 * @property {boolean} kick
 * @property {Seat | null} scorer
 * @property {boolean} dead_ball
 */

/**
 * @typedef {object} View
 * @property {number} width
 * @property {number} height
 * @property {number} gate
 * @property {number} spans
 * @property {number} dead_balls
 * @property {Seat[]} to_move
 * @property {object | null} outcome
 * @property {Dot} ball
 * @property {string} sheet
 * @property {string} lines
 * @property {string} scoring
 * @property {string} losing
 * @property {Penalty | null} penalty
 * @property {LastMove | null} last
 */

const EAST = [0, 1, 1, 1, 0, -1, -1, -1];
const NORTH = [1, 1, 0, -1, -1, -1, 0, 1];

/** A view, turned so that one seat's gate is at the bottom. */
export class Layout {
  /**
   * @param {View} view
   * @param {Seat} bottom
   */
  constructor(view, bottom) {
    this.view = view;
    this.bottom = bottom;
    this.ball = this.place(view.ball);
    this.centre = { x: view.width / 2, y: view.height / 2 };
  }

  /** @param {Dot} dot */
  place([x, y]) {
    const { width, height } = this.view;
    return this.bottom === 0 ? { x, y: height - y } : { x: width - x, y };
  }

  /**
   * The compass digit of a direction on the screen.
   * @param {number} direction 0 is up, and they run clockwise.
   */
  digit(direction) {
    return String((direction + 4 * this.bottom) % 8);
  }

  /**
   * Every dot along some spans, the start included.
   * @param {string} spans
   * @param {Point} start
   */
  walk(spans, start = this.ball) {
    const sign = this.bottom === 0 ? 1 : -1;
    let { x, y } = start;
    const onward = [...spans].map((digit) => {
      x += sign * EAST[Number(digit)];
      y -= sign * NORTH[Number(digit)];
      return { x, y };
    });
    return [start, ...onward];
  }

  /**
   * @param {string} spans
   * @param {Point} start
   */
  end(spans, start = this.ball) {
    return this.walk(spans, start)[spans.length];
  }

  /** @returns {Stroke[]} */
  strokes() {
    let start = this.centre;
    return (this.view.sheet.match(/\S+/g) ?? []).flatMap((word) => {
      const [, letter, spans] = word.match(/^([abcAB])(\d+)$/) ?? [];
      if (!letter) {
        const [x, y] = word.split(",").map(Number);
        start = word === "/" ? this.centre : this.place([x, y]);
        return [];
      }
      const points = this.walk(spans, start);
      start = points[spans.length];
      const seat = letter === "c" ? null : "aA".includes(letter) ? 0 : 1;
      return { seat, kick: "AB".includes(letter), points };
    });
  }

  /**
   * @param {LastMove} last
   * @returns {Stroke}
   */
  stroke({ seat, kick, spans, start }) {
    return { seat, kick, points: this.walk(spans, this.place(start)) };
  }

  /** What must be in sight to choose the next move. */
  reach() {
    const { penalty, spans } = this.view;
    if (penalty) return penalty.kicks.flatMap((kick) => this.walk(kick.spans));
    return [-spans, spans].map((by) => ({ x: this.ball.x + by, y: this.ball.y + by }));
  }
}

/**
 * The lines in a list such as `01:27 4:0`, which is 012, 017 and 40.
 * @param {string} grouped
 */
export function linesIn(grouped) {
  return [...grouped.matchAll(/(\d*):(\d+)/g)].flatMap(([, stem, lasts]) =>
    [...lasts].map((last) => stem + last),
  );
}

/**
 * @param {Point} a
 * @param {Point} b
 */
export function distance(a, b) {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

/**
 * @param {Point} from
 * @param {Point} to
 * @param {number} share
 */
export function between(from, to, share) {
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}
