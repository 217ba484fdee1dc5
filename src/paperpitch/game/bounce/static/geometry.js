/** Paper Soccer on the screen. A unit is a cell, the centre dot is (0, 0), and y runs down. */

import { headingOf } from "/static/js/compass.js";

/** @import { Seat } from "/static/js/board.js" */

/**
 * @typedef {object} View
 * @property {number} width
 * @property {number} height
 * @property {string} path Every step's compass digit, with a space after each finished turn.
 * @property {number} given How many of those steps were set up, and not played.
 * @property {string} legal The digits of the mover's steps.
 * @property {string} bouncing
 * @property {string} losing
 * @property {Seat[]} to_move
 * @property {{winner: Seat, reason: string} | null} outcome
 */

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{from: Point, to: Point, turn: number}} Stroke */

export const CENTRE = { x: 0, y: 0 };

/** Clockwise from the top of the screen. */
export const OFFSETS = [
  { x: 0, y: -1 },
  { x: 1, y: -1 },
  { x: 1, y: 0 },
  { x: 1, y: 1 },
  { x: 0, y: 1 },
  { x: -1, y: 1 },
  { x: -1, y: 0 },
  { x: -1, y: -1 },
];

/**
 * @param {Point} from
 * @param {string} digit
 * @param {Seat} bottom
 */
export function stepFrom(from, digit, bottom) {
  const offset = OFFSETS[headingOf(digit, bottom)];
  return { x: from.x + offset.x, y: from.y + offset.y };
}

/**
 * @param {string} path
 * @param {Seat} bottom
 * @returns {Stroke[]}
 */
export function strokesOf(path, bottom) {
  let ball = CENTRE;
  return path.split(" ").flatMap((digits, turn) =>
    [...digits].map((digit) => {
      const from = ball;
      ball = stepFrom(from, digit, bottom);
      return { from, to: ball, turn };
    }),
  );
}

/**
 * @param {Point} a
 * @param {Point} b
 */
export function stepsApart(a, b) {
  return Math.max(Math.abs(a.x - b.x), Math.abs(a.y - b.y));
}

/**
 * @param {Point} a
 * @param {Point} b
 */
export function isSame(a, b) {
  return stepsApart(a, b) === 0;
}

/**
 * @param {Point} a
 * @param {Point} b
 * @param {number} share
 */
export function between(a, b, share) {
  return { x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share };
}

/**
 * A line as a hand draws it, slightly bowed, and always bowed the same way in the same place.
 * @param {Point} from
 * @param {Point} to
 * @param {number} share How much of it is drawn.
 */
export function penLine(from, to, share = 1) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const bow = (0.07 * Math.sin(from.x * 12.9 + from.y * 78.2 + to.x * 37.7)) / Math.hypot(dx, dy);
  const middle = between(from, to, 0.5);
  const control = { x: middle.x - dy * bow, y: middle.y + dx * bow };
  const bend = between(from, control, share);
  const tip = between(bend, between(control, to, share), share);
  return { d: `M${from.x} ${from.y}Q${bend.x} ${bend.y} ${tip.x} ${tip.y}`, tip };
}
