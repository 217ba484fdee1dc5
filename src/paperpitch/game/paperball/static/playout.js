/** Plays the frames that the server sent, by the clock. */

import { set, svg } from "/static/js/dom.js";
import { easeOut, pause, tween } from "/static/js/motion.js";
import { cheer, noise, tone } from "/static/js/sound.js";
import { BALL, distance, offset, posesOf, shortWay } from "./view.js";
import { replayWord, stampOf } from "./words.js";

/** @import { Stage } from "./stage.js" */
/** @import { Animation, Call, Pose, View } from "./view.js" */

const STEP_UP_SECONDS = 0.22;
const SEARCH_SECONDS = 0.002;
const PLACING_SECONDS = 0.55;
const CALL_SECONDS = { goal: 0.9, other: 0.4 };
const REPLAY = { before: 0.95, after: 0.15, speed: 0.4 };
// A hit that a slow frame has left this far behind is not sounded.
const LATE_SECONDS = 0.15;
const LOUDEST_SPEED = 160;

/**
 * @param {number[][]} keys
 * @param {number} time
 * @returns {Pose}
 */
function poseAt(keys, time) {
  const index = keys.findIndex((key) => key[0] > time);
  const to = keys.at(index) ?? keys[0];
  const from = index > 0 ? keys[index - 1] : to;
  const share = from === to ? 0 : (time - from[0]) / (to[0] - from[0]);
  const [x, y, angle] = [1, 2, 3].map((part) => from[part] + (to[part] - from[part]) * share);
  return [x, y, angle];
}

/**
 * @param {Stage} stage
 * @param {Animation} animation
 * @param {number} time
 */
export function showMoment(stage, { tracks }, time) {
  for (const { body, keys } of tracks) {
    const pose = poseAt(keys, time);
    stage.put(body, pose);
    if (body === BALL) {
      stage.trail([...keys.filter((key) => key[0] < time).map((key) => key.slice(1)), pose]);
    }
  }
}

/**
 * Slides bodies to new poses, as a hand would.
 * @param {Stage} stage
 * @param {Pose[]} poses
 * @param {AbortSignal} signal
 */
export async function slide(stage, poses, signal, seconds = PLACING_SECONDS) {
  const from = [...stage.poses];
  if (poses.every((pose, body) => distance(pose, from[body]) < 0.2)) return;
  /** @param {number} progress */
  const draw = (progress) => {
    const left = 1 - easeOut(progress);
    poses.forEach(([x, y, angle], body) => {
      const [oldX, oldY, oldAngle] = from[body];
      const turn = shortWay(oldAngle - angle);
      stage.put(body, [x + (oldX - x) * left, y + (oldY - y) * left, angle + turn * left]);
    });
  };
  await tween(seconds, draw, signal);
}

/**
 * The holding finger of a swing. It is not on the stage until it is appended.
 * @param {Stage} stage
 * @param {Animation} animation
 * @param {View} before
 */
export function pinMark(stage, { body, pin }, before) {
  const mark = svg("circle", { class: "pin" });
  if (!pin) return mark;
  const half = before.pitch.radii.piece;
  const [cx, cy] = stage.onScreen(offset(posesOf(before)[body], half * pin[0], half * pin[1]));
  return set(mark, { cx, cy, r: 0.7 });
}

/** @param {number} power */
export function strikeSound(power) {
  noise({ frequency: 1500, to: 700, seconds: 0.06, volume: 0.1 + power / 400 });
}

/**
 * When the flicked piece has come as far as this pose; 0 if it hits something first.
 * @param {Animation} animation
 * @param {Pose} pose
 */
function timeAlong({ tracks, body, hits, seconds }, pose) {
  const keys = tracks.find((track) => track.body === body)?.keys;
  if (!keys) return 0;
  const start = poseAt(keys, 0);
  for (let time = 0; time < (hits[0]?.time ?? seconds); time += SEARCH_SECONDS) {
    if (distance(start, poseAt(keys, time)) >= distance(start, pose)) return time;
  }
  return 0;
}

/**
 * A flick from its start until all rests, with its call and, for a goal, its replay.
 * @param {Stage} stage
 * @param {{animation: Animation, before: View, call: Call | null, onCall: () => void,
 *   begun?: boolean}} flick With `begun`, the piece has been struck and is on its way.
 * @param {AbortSignal} signal
 */
export async function playFlick(stage, { animation, before, call, onCall, begun }, signal) {
  const start = posesOf(before);
  for (const { body, keys } of animation.tracks) start[body] = poseAt(keys, 0);
  stage.trail([]);
  const from = begun ? timeAlong(animation, stage.poses[animation.body]) : 0;
  if (!from) await slide(stage, start, signal, STEP_UP_SECONDS);
  if (signal.aborted) return;
  stage.hideCircle();
  stage.overlay.replaceChildren(pinMark(stage, animation, before));
  if (!begun) strikeSound(animation.power);
  let shown = -1;
  /** @param {number} progress */
  const draw = (progress) => {
    const time = animation.seconds - (1 - progress) * (animation.seconds - from);
    const passed = (/** @type {number} */ moment) => shown < moment && moment <= time;
    showMoment(stage, animation, time);
    for (const hit of animation.hits) {
      if (passed(hit.time) && time - hit.time < LATE_SECONDS) sound(hit, before.material);
    }
    if (call && passed(animation.crossing ?? animation.seconds)) {
      announce(stage, call);
      onCall();
    }
    shown = time;
  };
  await tween(animation.seconds - from, draw, signal);
  if (!call || signal.aborted) return;
  await pause(call.kind === "goal" ? CALL_SECONDS.goal : CALL_SECONDS.other, signal);
  if (call.kind === "goal" && !signal.aborted) await replayGoal(stage, animation, signal);
}

/**
 * In slow motion. A tap or a key skips it.
 * @param {Stage} stage
 * @param {Animation} animation
 * @param {AbortSignal} signal
 */
async function replayGoal(stage, animation, signal) {
  const crossing = animation.crossing ?? animation.seconds;
  const [from, to] = [Math.max(0, crossing - REPLAY.before), crossing + REPLAY.after];
  const skip = new AbortController();
  const stop = () => skip.abort();
  signal.addEventListener("abort", stop, { signal: skip.signal });
  for (const type of ["pointerdown", "keydown"])
    addEventListener(type, stop, { signal: skip.signal });
  stage.stamp(replayWord, null, "replay");
  /** @param {number} progress */
  const draw = (progress) => showMoment(stage, animation, from + (to - from) * progress);
  await tween((to - from) / REPLAY.speed, draw, skip.signal);
  stop();
  if (!signal.aborted) stage.stamp("");
}

/**
 * @param {Stage} stage
 * @param {Call} call
 */
function announce(stage, call) {
  stage.stamp(stampOf(call), call.seat, call.kind);
  if (call.kind === "goal") cheer();
  else tone({ frequency: 2300, to: 2150, seconds: 0.22, volume: 0.06 });
}

/**
 * @param {Animation["hits"][number]} hit
 * @param {View["material"]} material
 */
function sound({ kind, speed }, material) {
  const volume = 0.04 + 0.36 * Math.min(1, speed / LOUDEST_SPEED);
  if (kind === "post") tone({ frequency: 1320, seconds: 0.25, volume, shape: "triangle" });
  else if (kind === "wall") tone({ frequency: 210, to: 130, seconds: 0.08, volume });
  else if (kind === "ball") noise({ frequency: 3400, to: 1800, seconds: 0.07, volume });
  else if (material === "cork") tone({ frequency: 640, to: 480, seconds: 0.05, volume });
  else noise({ frequency: 1100, seconds: 0.06, volume });
}
