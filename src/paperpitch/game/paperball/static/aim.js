/** A flick being made: its numbers, its move, and its marks on the pitch. Never its outcome. */

import { svg } from "/static/js/dom.js";
import { outline, path } from "./art.js";
import { atSetPlay, bodiesOf, clamp, offset, posesOf } from "./view.js";

/** @import { Seat } from "/static/js/board.js" */
/** @import { Stage } from "./stage.js" */
/** @import { Point, Pose, View } from "./view.js" */

/**
 * @typedef {object} Aim
 * @property {number} body
 * @property {number} piece The same body's number in its team.
 * @property {number} angle
 * @property {number} power
 * @property {number} touch
 * @property {{pin: Point, hit: Point} | null} swing
 */

/** The finest steps of the controls. The computer's players keep to the same. */
export const STEPS = { angle: 0.1, power: 1, touch: 0.05 };

const LINE = { shortest: 9, longest: 26 };
const GAUGE = 5.2;

/**
 * @param {Aim} aim
 * @returns {Aim}
 */
export function snapped(aim) {
  const tenths = Math.round(aim.angle / STEPS.angle);
  return {
    ...aim,
    angle: (((tenths % 3600) + 3600) % 3600) / 10,
    power: clamp(Math.round(aim.power), 1, 100),
    touch: Number((Math.round(clamp(aim.touch, -1, 1) / STEPS.touch) * STEPS.touch).toFixed(2)),
  };
}

/** @param {Aim} aim */
export function moveOf({ piece, angle, power, touch, swing }) {
  if (swing) return `swing:${piece}:${swing.pin}:${swing.hit}:${angle}:${power}`;
  return `flick:${piece}:${angle}:${power}:${touch}`;
}

/**
 * @param {View} view
 * @param {Seat} seat
 * @param {string} move
 * @returns {Aim | null} Null unless the move is a flick or a swing.
 */
export function aimOf(view, seat, move) {
  const [kind, ...parts] = move.split(":");
  if (kind !== "flick" && kind !== "swing") return null;
  const [piece, ...numbers] = parts.flatMap((part) => part.split(",")).map(Number);
  const [angle, power, touch = 0] = kind === "swing" ? numbers.slice(4) : numbers;
  const point = (/** @type {number} */ at) => /** @type {Point} */ (numbers.slice(at, at + 2));
  const swing = kind === "swing" ? { pin: point(0), hit: point(2) } : null;
  return { body: bodiesOf(view, seat)[piece], piece, angle, power, touch, swing };
}

/**
 * Where a piece stands to take a set play.
 * @param {View} view
 * @param {Aim} aim
 * @returns {Pose}
 */
export function poseBehindBall({ ball, pitch }, { angle }) {
  return [...offset([ball[0], ball[1], angle], 0, -pitch.radii.ball - pitch.radii.piece), angle];
}

/**
 * @param {Stage} stage
 * @param {View} view
 * @param {Aim} aim
 * @param {boolean} drawn The line and the power have been set, and are not just defaults.
 */
export function marksOf(stage, view, aim, drawn) {
  const { ball, piece: half } = view.pitch.radii;
  const setPlay = atSetPlay(view);
  const pose = setPlay ? poseBehindBall(view, aim) : posesOf(view)[aim.body];
  /** @type {(point: number[], ...marks: SVGElement[]) => SVGElement} */
  const along = ([x, y], ...marks) =>
    svg("g", { transform: stage.frameOf([x, y, aim.angle]) }, ...marks);
  const marks = [];
  if (setPlay) marks.push(along(pose, outline(view, "ghost")));
  if (aim.swing) {
    const [pin, hit] = [aim.swing.pin, aim.swing.hit].map(([x, y]) =>
      offset(pose, half * x, half * y),
    );
    marks.push(along(pin, svg("circle", { class: "pin", r: 0.7 })));
    marks.push(along(hit, svg("circle", { class: "fingertip", r: 0.7 })));
    if (drawn) marks.push(along(hit, ...line(1, 0.5 * lengthOf(aim))));
  } else if (drawn || aim.touch) {
    const turn = ((aim.angle - pose[2]) * Math.PI) / 180;
    const past = setPlay ? 2 * ball : 0;
    const square = view.material === "paper";
    const width = square ? half * (Math.abs(Math.sin(turn)) + Math.abs(Math.cos(turn))) : half;
    const fingertip = path("fingertip", `M${aim.touch * width} ${width + 0.2}l1 1.7h-2z`);
    marks.push(
      along(pose, fingertip, ...(drawn ? line(width + 0.6 + past, lengthOf(aim) + past) : [])),
    );
  }
  if (drawn)
    marks.push(
      gauge(
        stage.onScreen(setPlay ? view.ball : pose),
        setPlay ? view.pitch.circle : GAUGE,
        aim.power,
      ),
    );
  return marks;
}

/** @param {Aim} aim */
function lengthOf({ power }) {
  return LINE.shortest + ((LINE.longest - LINE.shortest) * power) / 100;
}

/**
 * @param {number} from
 * @param {number} to
 */
function line(from, to) {
  return [
    path("aim-line", `M0 ${-from}V${-to}`),
    path("aim-head", `M-1 ${1.6 - to}L0 ${-to}l1 1.6`),
  ];
}

/**
 * A ring that fills with the power.
 * @param {Point} centre
 * @param {number} r
 * @param {number} power
 */
function gauge([x, y], r, power) {
  return svg("circle", {
    class: power === 100 ? "gauge full" : "gauge",
    r,
    pathLength: 100,
    "stroke-dasharray": `${power} 100`,
    transform: `translate(${x} ${y}) rotate(-90)`,
  });
}
