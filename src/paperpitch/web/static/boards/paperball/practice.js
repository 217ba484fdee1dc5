/** The practice desk: put anything anywhere, flick, and try the same flick again. */

import { compute, reasonOf } from "../../js/api.js";
import { find, html, set } from "../../js/dom.js";
import { gettext } from "../../js/i18n.js";
import { Aiming } from "./aiming.js";
import { Placing } from "./placing.js";
import { playFlick, slide } from "./playout.js";
import { Stage } from "./stage.js";
import { posesOf } from "./view.js";
import { why } from "./words.js";

/** @import { Aim } from "./aim.js" */
/** @import { Animation, Pose, View } from "./view.js" */

const root = find("#board", HTMLElement);
const form = find("#desk-options", HTMLFormElement);
const line = find("#line", HTMLElement);
const placeButton = find("#place", HTMLButtonElement);
const againButton = find("#again", HTMLButtonElement);
/** @type {[string, string]} */
const sides = JSON.parse(root.dataset.sides ?? "");

const stage = new Stage();
const aiming = new Aiming(stage, (move) => work(() => flick(move)));
const placing = new Placing(stage, keepPlaces, () => setPlacing(false));
set(stage.pitch, { role: "img", "aria-label": gettext("The pitch") });
root.append(html("div", { class: "layout" }, stage.element, aiming.panel, aiming.bar));

/** @type {View} */
let view;
/** @type {{view: View, aim: Aim | null} | null} */
let last = null;
let isPlacing = false;
let busy = false;

function settings() {
  const data = new FormData(form);
  const options = {
    pieces: data.has("corks") ? "cork" : "paper",
    throw_ins: data.has("throw_ins"),
  };
  return { options, set_play: data.has("set_play") };
}

/**
 * @param {View} base
 * @param {Pose[]} poses
 * @returns {View}
 */
function withPoses(base, [ball, ...pieces]) {
  const size = pieces.length / 2;
  return { ...base, ball, pieces: [pieces.slice(0, size), pieces.slice(size)] };
}

function keepPlaces() {
  view = withPoses(view, stage.poses);
}

function show() {
  set(root, { "data-busy": busy });
  againButton.disabled = busy || last === null;
  set(placeButton, { disabled: busy || !view, "aria-pressed": String(isPlacing) });
  if (!view) return;
  view = { ...view, phase: settings().set_play && !isPlacing ? "kickoff" : "play" };
  const bodies = [...posesOf(view).keys()];
  stage.draw(view, 0);
  stage.hideCircle();
  stage.stamp("");
  aiming.offer(view, busy || isPlacing ? null : 0);
  placing.offer(isPlacing && !busy ? { view, bodies, keepOut: 0, turning: true } : null);
}

/** @param {() => Promise<void>} job */
async function work(job) {
  busy = true;
  show();
  try {
    await job();
  } catch (error) {
    line.textContent = reasonOf(error);
  }
  busy = false;
  show();
}

/** @param {boolean} wanted */
function setPlacing(wanted) {
  isPlacing = wanted;
  line.textContent = wanted
    ? gettext("Drag anything to move it, or tap it to turn it.")
    : gettext("Pull back from one of {side}'s pieces, and let go.", { side: sides[0] });
  aiming.reset();
  stage.trail([]);
  show();
}

/** @param {boolean} keepingPlaces */
async function setOut(keepingPlaces) {
  const poses = keepingPlaces && view ? posesOf(view) : null;
  view = await compute("paperball", "desk", { ...settings(), poses });
  last = null;
  setPlacing(isPlacing);
}

/** @param {string} move */
async function flick(move) {
  /** @type {{view: View, animation: Animation}} */
  const answer = await compute("paperball", "flick", { ...settings(), poses: posesOf(view), move });
  const { call } = answer.view;
  const { signal } = new AbortController();
  const onCall = () => {
    if (call) line.textContent = why(call, sides);
  };
  last = { view, aim: aiming.aim };
  line.textContent = gettext("Flick on from here, or try that again.");
  await playFlick(stage, { animation: answer.animation, before: view, call, onCall }, signal);
  if (call) await slide(stage, posesOf(view), signal);
  else view = answer.view;
  aiming.reset();
}

placeButton.onclick = () => setPlacing(!isPlacing);
againButton.onclick = () => {
  if (!last) return;
  view = last.view;
  isPlacing = false;
  line.textContent = gettext("The same flick is ready. Adjust it, or pull afresh.");
  aiming.reset(last.aim);
  againButton.blur();
  show();
};
find("#afresh", HTMLButtonElement).onclick = () => busy || work(() => setOut(false));
form.onclick = (event) => {
  if (busy) event.preventDefault();
};
form.onchange = () => work(() => setOut(true));
await work(() => setOut(false));
