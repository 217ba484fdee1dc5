/** The practice desk: put anything anywhere, flick, and try the same flick again. */

import { compute, reasonOf } from "/static/js/api.js";
import { find, html, set } from "/static/js/dom.js";
import { gettext } from "/static/js/i18n.js";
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
/** @param {string} text */
const explain = (text) => {
  line.textContent = text || invitation();
};
const aiming = new Aiming(stage, { play: (move) => work(() => flick(move)), explain });
const placing = new Placing(stage, keepPlaces, () => setPlacing(false), explain);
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

function invitation() {
  if (isPlacing) return gettext("Drag anything to move it, or tap it to turn it.");
  if (settings().set_play) {
    return gettext("Pull back anywhere, and let go. Tap a piece to change the taker.");
  }
  return gettext("Pull back from one of {side}'s pieces, and let go.", { side: sides[0] });
}

/**
 * Has the server put things where the settings allow them, which a set play narrows.
 * @param {Pose[] | null} poses Null for the usual places.
 */
async function setOut(poses) {
  const { options, set_play } = settings();
  view = await compute("paperball", "desk", { options, set_play: set_play && !isPlacing, poses });
  aiming.reset();
  stage.trail([]);
  explain("");
}

/** @param {boolean} wanted */
function setPlacing(wanted) {
  isPlacing = wanted;
  if (!wanted && settings().set_play) return work(() => setOut(posesOf(view)));
  aiming.reset();
  stage.trail([]);
  explain("");
  return show();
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
  if (call || !settings().set_play) return;
  view = await compute("paperball", "desk", { ...settings(), poses: posesOf(view) });
  await slide(stage, posesOf(view), signal);
}

async function tryAgain() {
  if (!last) return;
  isPlacing = false;
  await setOut(posesOf(last.view));
  const { aim } = last;
  if (aim?.swing && (view.material === "cork" || settings().set_play)) return;
  line.textContent = gettext("The same flick is ready. Adjust it, or pull afresh.");
  aiming.reset(aim);
}

placeButton.onclick = () => setPlacing(!isPlacing);
againButton.onclick = () => {
  againButton.blur();
  work(tryAgain);
};
find("#afresh", HTMLButtonElement).onclick = () => busy || work(() => setOut(null));
form.onclick = (event) => {
  if (busy) event.preventDefault();
};
form.onchange = () => work(() => setOut(view ? posesOf(view) : null));
work(() => setOut(null));
