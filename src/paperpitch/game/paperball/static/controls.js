/** The buttons and the slider that go with aiming. */

import { html, set } from "/static/js/dom.js";
import { gettext } from "/static/js/i18n.js";
import { STEPS } from "./aim.js";

/** @import { Aim } from "./aim.js" */

/**
 * @typedef {object} Actions
 * @property {(part: "angle" | "power", by: number) => void} nudge
 * @property {(touch: number) => void} touch
 * @property {() => void} swing
 * @property {() => void} fine
 * @property {() => void} flick
 * @property {() => void} cancel
 */

// A held button waits, then repeats, and after a while takes five steps at a time.
const REPEAT = { afterMs: 350, everyMs: 60, fasterAfter: 10, faster: 5 };

/**
 * @param {string} name
 * @param {string} text
 * @param {() => void} onClick
 */
export function button(name, text, onClick) {
  const element = html("button", { type: "button", class: `button small ${name}` }, text);
  element.addEventListener("click", (event) => {
    // After a mouse click, Enter should flick, and not press this button again.
    if (event.detail > 0) element.blur();
    onClick();
  });
  return element;
}

/**
 * @param {string} name
 * @param {string} sign
 * @param {string} label
 * @param {(steps: number) => void} onStep
 */
function stepper(name, sign, label, onStep) {
  let timer = 0;
  let repeats = 0;
  const element = button(name, sign, () => {
    if (repeats === 0) onStep(1);
    repeats = 0;
  });
  const repeat = () => {
    if (element.disabled) return;
    onStep(++repeats > REPEAT.fasterAfter ? REPEAT.faster : 1);
    timer = setTimeout(repeat, REPEAT.everyMs);
  };
  element.addEventListener("pointerdown", () => {
    repeats = 0;
    timer = setTimeout(repeat, REPEAT.afterMs);
  });
  for (const type of ["pointerup", "pointerleave", "pointercancel"]) {
    element.addEventListener(type, () => clearTimeout(timer));
  }
  element.addEventListener("contextmenu", (event) => event.preventDefault());
  return set(element, { "aria-label": label, title: label });
}

export class Controls {
  #slider = html("input", { type: "range", min: -1, max: 1, step: STEPS.touch, value: 0 });
  #readout = html("output", { class: "readout" });
  #swing;
  #fine;

  /** @param {Actions} actions */
  constructor(actions) {
    this.#swing = button("swing", gettext("Swing"), actions.swing);
    this.#fine = button("fine", gettext("Fine"), actions.fine);
    set(this.#fine, { title: gettext("Keep the aim when you let go, to adjust it") });
    set(this.#slider, { "aria-label": gettext("Touch point") });
    this.#slider.addEventListener("input", () => actions.touch(this.#slider.valueAsNumber));
    this.#slider.addEventListener("pointerup", () => this.#slider.blur());
    const touch = html("div", { class: "touch" }, this.#readout, this.#slider);
    const keys = gettext(
      "Keys: 0 to 4 pick a piece, ← → aim, ↑ ↓ power (Shift for fine steps), A and D touch, S swing (P and H move its points), Enter flicks, Esc cancels.",
    );
    /** Always there, under the pitch or beside it. */
    this.bar = html(
      "div",
      { class: "bar aiming" },
      this.#swing,
      touch,
      this.#fine,
      html("p", { class: "keys" }, keys),
    );
    const { nudge } = actions;
    /** For an aim that is kept. */
    this.nudges = html(
      "div",
      { class: "nudges sheet" },
      stepper("left", "↶", gettext("Aim left"), (steps) => nudge("angle", -steps * STEPS.angle)),
      stepper("right", "↷", gettext("Aim right"), (steps) => nudge("angle", steps * STEPS.angle)),
      stepper("softer", "−", gettext("Softer"), (steps) => nudge("power", -steps)),
      stepper("harder", "+", gettext("Harder"), (steps) => nudge("power", steps)),
      button("primary flick", gettext("Flick"), actions.flick),
      set(button("cancel", "✕", actions.cancel), { "aria-label": gettext("Cancel") }),
    );
  }

  /**
   * @param {object} state
   * @param {Aim | null} state.aim
   * @param {boolean} state.drawn
   * @param {boolean} state.enabled
   * @param {boolean} state.fine
   * @param {boolean | null} state.canSwing Null if these pieces never can.
   * @param {string} state.readout
   */
  show({ aim, drawn, enabled, fine, canSwing, readout }) {
    const swinging = Boolean(aim?.swing);
    set(this.#swing, { hidden: canSwing === null, disabled: !enabled || !canSwing });
    set(this.#swing, { "aria-pressed": String(swinging) });
    set(this.#fine, { "aria-pressed": String(fine) });
    set(this.#slider, { disabled: !enabled || swinging }).valueAsNumber = aim?.touch ?? 0;
    for (const nudge of this.nudges.children) set(nudge, { disabled: !aim || !drawn });
    this.#readout.textContent = readout;
  }
}
