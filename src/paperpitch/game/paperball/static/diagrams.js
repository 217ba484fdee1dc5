/** The rule page's moving diagrams. The server plays each flick with the game's own physics. */

import { compute, reasonOf } from "/static/js/api.js";
import { set } from "/static/js/dom.js";
import { pause, tween } from "/static/js/motion.js";
import { pinMark, showMoment } from "./playout.js";
import { Stage } from "./stage.js";

/** @import { Animation, View } from "./view.js" */

/** @typedef {{box: number[], takes: {view: View, animation: Animation}[]}} Diagram */

const SPEED = 0.5;
const WAIT_SECONDS = { before: 0.6, after: 1.1 };
const still = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * Plays each take in turn while the figure is in sight. With reduced motion, the last just ends.
 * @param {Element} figure
 * @param {Diagram} diagram
 */
function bringToLife(figure, { box, takes }) {
  const stage = new Stage();
  let running = new AbortController();
  /** @type {(take: Diagram["takes"][number], time: number) => void} */
  const setUp = ({ view, animation }, time) => {
    stage.draw(view, 0);
    stage.hideCircle();
    stage.trail([]);
    set(stage.pitch, { viewBox: box.join(" ") });
    stage.overlay.replaceChildren(pinMark(stage, animation, view));
    showMoment(stage, animation, time);
  };
  /** @param {AbortSignal} signal */
  const loop = async (signal) => {
    for (let index = 0; !signal.aborted && !still.matches; index = (index + 1) % takes.length) {
      const { animation } = takes[index];
      const draw = (/** @type {number} */ share) =>
        showMoment(stage, animation, share * animation.seconds);
      setUp(takes[index], 0);
      await pause(WAIT_SECONDS.before, signal);
      await tween(animation.seconds / SPEED, draw, signal);
      await pause(WAIT_SECONDS.after, signal);
    }
  };
  setUp(takes[takes.length - 1], Infinity);
  figure.replaceChildren(stage.pitch);
  new IntersectionObserver((entries) => {
    running.abort();
    running = new AbortController();
    if (entries.at(-1)?.isIntersecting) loop(running.signal);
  }).observe(figure);
}

const figures = document.querySelectorAll("[data-diagram]");
compute("paperball", "diagrams", {}).then(
  (/** @type {Record<string, Diagram>} */ diagrams) => {
    for (const figure of figures) {
      bringToLife(figure, diagrams[figure.getAttribute("data-diagram") ?? ""]);
    }
  },
  (error) => {
    for (const figure of figures) figure.textContent = reasonOf(error);
  },
);
