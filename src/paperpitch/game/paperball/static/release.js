/**
 * The start of the viewer's own flick, shown before the server has simulated it. The piece sets off
 * along its line, and stops short of anything that it could hit. The server's frames go on from it.
 */

import { easeOut, tween } from "/static/js/motion.js";
import { poseBehindBall } from "./aim.js";
import { slide, strikeSound } from "./playout.js";
import { atSetPlay, BALL, distance, offset, posesOf } from "./view.js";

/** @import { Aim } from "./aim.js" */
/** @import { Stage } from "./stage.js" */
/** @import { Pose, View } from "./view.js" */

const SECONDS = 0.45;
/** At full power, in pitch units. It grows as a slide does, and is far less than any real one. */
const LONGEST_LEAD = 16;
const STRIDE = 0.2;

/**
 * @param {View} view
 * @param {Aim} aim
 */
function leadOf(view, { body, angle, power }) {
  const { size, radii } = view.pitch;
  const poses = posesOf(view);
  const own = radii.piece * (view.material === "paper" ? Math.SQRT2 : 1);
  const isFree = (/** @type {number[]} */ place) =>
    place.every((part, axis) => part > own + radii.post && part < size[axis] - own - radii.post) &&
    poses.every(
      (pose, other) =>
        other === body || distance(pose, place) > own + (other === BALL ? radii.ball : own),
    );
  const [x, y] = poses[body];
  const most = LONGEST_LEAD * (power / 100) ** 2;
  let lead = 0;
  while (lead + STRIDE <= most && isFree(offset([x, y, angle], 0, lead + STRIDE))) lead += STRIDE;
  return lead;
}

/**
 * @param {Stage} stage
 * @param {View} view
 * @param {Aim} aim
 * @param {AbortSignal} signal
 */
export function release(stage, view, aim, signal) {
  stage.mark("struck", [aim.body]);
  if (atSetPlay(view)) {
    slide(stage, stage.poses.with(aim.body, poseBehindBall(view, aim)), signal, SECONDS / 2);
    return;
  }
  strikeSound(aim.power);
  const [x, y, turned] = posesOf(view)[aim.body];
  const lead = aim.swing ? 0 : leadOf(view, aim);
  /** @param {number} progress */
  const draw = (progress) => {
    /** @type {Pose} */
    const pose = [...offset([x, y, aim.angle], 0, lead * easeOut(progress)), turned];
    stage.put(aim.body, pose);
  };
  tween(SECONDS, draw, signal);
}
