/** The pull of a thumb. It is measured from where the thumb came down, wherever that is. */

import { bearing, clamp, distance } from "./view.js";

/** @import { Point } from "./view.js" */

// In pixels. Within the dead zone a pull is a tap, or has been taken back.
const DEAD_ZONE = 14;
const FULL_PULL = 120;
const SHORTEST_FULL_PULL = 24;
const EDGE = 6;

/**
 * @param {Point} start In the window's pixels.
 * @param {Point} now
 * @returns {{angle: number, power: number} | null} The angle is clockwise from the screen's top.
 */
export function pullOf(start, now) {
  const length = distance(start, now);
  if (length <= DEAD_ZONE) return null;
  // Where the screen's edge would cut a pull short, reaching that edge is full power.
  const room = [innerWidth, innerHeight].map((size, axis) => {
    const heading = (now[axis] - start[axis]) / length;
    return (heading > 0 ? size - start[axis] : start[axis]) / Math.abs(heading) - EDGE;
  });
  const full = clamp(Math.min(...room), SHORTEST_FULL_PULL, FULL_PULL);
  const angle = bearing([now[0], start[1]], [start[0], now[1]]);
  return { angle, power: (100 * (length - DEAD_ZONE)) / (full - DEAD_ZONE) };
}
