/** What the server sends about Paperball, and the little geometry that drawing it takes. */

/** @import { Seat } from "/static/js/board.js" */

/** @typedef {[number, number]} Point */
/** @typedef {[number, number, number]} Pose x, y, and degrees clockwise from north. */

/**
 * @typedef {object} Pitch
 * @property {Point} size
 * @property {Point} posts
 * @property {{ball: number, piece: number, post: number}} radii
 * @property {number} spot
 * @property {number} kick_line
 * @property {number} circle
 */

/** @typedef {{kind: string, seat: Seat, touch: Seat | null}} Call Why play stopped. */

/**
 * @typedef {object} View
 * @property {string} phase
 * @property {Seat[]} to_move
 * @property {{winner: Seat | null, reason: string} | null} outcome
 * @property {Pose} ball
 * @property {Pose[][]} pieces
 * @property {"paper" | "cork"} material
 * @property {boolean} corners
 * @property {boolean} throw_ins
 * @property {number} flicks
 * @property {number} flick_limit
 * @property {number | null} target
 * @property {(string | null)[]} formations
 * @property {{name: string, pieces: Pose[][]}[] | null} line_ups
 * @property {Call | null} call
 * @property {Pitch} pitch
 */

/**
 * @typedef {object} Animation
 * @property {number} body The one that was flicked.
 * @property {number} power
 * @property {Point | null} pin
 * @property {number} seconds
 * @property {{body: number, keys: number[][]}[]} tracks A key is a time and a pose.
 * @property {{time: number, kind: string, speed: number}[]} hits
 * @property {number | null} crossing When the ball went out.
 */

export const BALL = 0;

/**
 * Every body's pose, by its number: the ball, then each team.
 * @param {View} view
 */
export function posesOf(view) {
  return [view.ball, ...view.pieces.flat()];
}

/**
 * @param {View} view
 * @param {Seat} seat
 */
export function bodiesOf(view, seat) {
  const first = 1 + seat * view.pieces[0].length;
  return view.pieces[seat].map((_, piece) => first + piece);
}

/** @param {View} view */
export function atSetPlay(view) {
  return ["kickoff", "corner", "goal-kick", "throw-in"].includes(view.phase);
}

/**
 * @param {number[]} a
 * @param {number[]} b
 */
export function distance(a, b) {
  return Math.hypot(b[0] - a[0], b[1] - a[1]);
}

/**
 * @param {number[]} from
 * @param {number[]} to
 */
export function bearing(from, to) {
  return (Math.atan2(to[0] - from[0], to[1] - from[1]) * 180) / Math.PI;
}

/**
 * Where a point of a body's own frame lies on the pitch.
 * @param {Pose} pose
 * @param {number} right
 * @param {number} ahead
 * @returns {Point}
 */
export function offset([x, y, angle], right, ahead) {
  const [sin, cos] = [Math.sin((angle * Math.PI) / 180), Math.cos((angle * Math.PI) / 180)];
  return [x + right * cos + ahead * sin, y + ahead * cos - right * sin];
}

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
export function clamp(value, low, high) {
  return Math.min(Math.max(value, low), high);
}

/**
 * The same turn, from -180 to 180 degrees.
 * @param {number} degrees
 */
export function shortWay(degrees) {
  return degrees - 360 * Math.round(degrees / 360);
}

/**
 * The body nearest to a point, if any is within reach.
 * @param {Pose[]} poses
 * @param {number[]} bodies
 * @param {number[]} point
 */
export function nearest(poses, bodies, point, reach = Infinity) {
  const away = (/** @type {number} */ body) => distance(poses[body], point);
  return bodies.filter((body) => away(body) <= reach).sort((a, b) => away(a) - away(b))[0] ?? null;
}
