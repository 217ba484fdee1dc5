/** What a grid game's board tells a screen reader: each move as it is shown, and the position. */

import { headingOf } from "./compass.js";
import { html, set } from "./dom.js";
import { gettext } from "./i18n.js";

/** @import { Scene } from "./board.js" */

/**
 * A game's sentences.
 * @template View
 * @typedef {object} Speech
 * @property {(view: View) => string} moment Differs whenever something new has happened.
 * @property {(scene: Scene<View>, sides: string[]) => string[]} news What has just happened.
 * @property {(scene: Scene<View>) => string[]} choices What the player may do now.
 * @property {(scene: Scene<View>, sides: string[]) => string[]} position
 */

/** Enough for a reply that follows the player's own move at once. */
const KEPT_SAYINGS = 6;

/** Clockwise from the top of the screen. */
const HEADINGS = [
  gettext("up"),
  gettext("up and right"),
  gettext("right"),
  gettext("down and right"),
  gettext("down"),
  gettext("down and left"),
  gettext("left"),
  gettext("up and left"),
];

/**
 * Each of some compass digits once, from the top of the screen.
 * @param {Iterable<string>} digits
 * @param {number} bottom
 */
export function clockwise(digits, bottom) {
  return [...new Set(digits)].sort((a, b) => headingOf(a, bottom) - headingOf(b, bottom));
}

/**
 * @param {string} digits
 * @param {number} bottom
 */
export function headingsOf(digits, bottom) {
  return [...digits].map((digit) => HEADINGS[headingOf(digit, bottom)]).join(", ");
}

/**
 * A dot of a line game, counted from the bottom left of the screen.
 * @param {{x: number, y: number}} dot
 */
export function dotAt({ x, y }) {
  return gettext("column {column}, row {row}", { column: x, row: y });
}

/**
 * A line game's pitch.
 * @param {{width: number, height: number}} size
 * @param {number} gate From post to post.
 * @param {string} side At the bottom.
 */
export function extentOf({ width, height }, gate, side) {
  const values = { width, height, side, left: (width - gate) / 2, right: (width + gate) / 2 };
  return [
    gettext(
      "Columns run from 0 on the left to {width}, and rows from 0 at the bottom to {height}.",
      values,
    ),
    gettext("The posts are in columns {left} and {right}. {side} defends the bottom.", values),
  ];
}

/**
 * A screen reader presses a button with a bare click, where a board listens for pointers.
 * @param {SVGElement} element
 * @param {() => void} act
 */
export function onAssistedPress(element, act) {
  element.addEventListener("click", (event) => {
    if (event.detail === 0 && element.isConnected) act();
  });
}

/** @template View */
export class Narrator {
  #log = html("div", { class: "visually-hidden narration", role: "log", "aria-live": "polite" });
  #position = html("ul");
  #reader = html("details", { class: "reader sheet" });
  /** @type {Scene<View> | undefined} */
  #scene;
  #told = "";
  #offered = "";
  #sides;
  #speech;

  /**
   * @param {HTMLElement} root
   * @param {string[]} sides
   * @param {Speech<View>} speech
   */
  constructor(root, sides, speech) {
    this.#sides = sides;
    this.#speech = speech;
    set(this.#position, { tabindex: 0 });
    this.#reader.append(html("summary", {}, gettext("The position in words")), this.#position);
    this.#reader.addEventListener("toggle", () => this.#describe());
    root.append(this.#reader, this.#log);
  }

  /** @param {Scene<View>} scene */
  show(scene) {
    const moment = this.#speech.moment(scene.view);
    const offer = `${moment} ${scene.seat}`;
    const news = moment === this.#told ? [] : this.#speech.news(scene, this.#sides);
    const offering = scene.seat !== null && offer !== this.#offered;
    if (offering || moment !== this.#told) this.#offered = offer;
    this.#told = moment;
    this.#scene = scene;
    this.say([...news, ...(offering ? this.#speech.choices(scene) : [])].join(" "));
    this.#describe();
  }

  /** @param {string} text */
  say(text) {
    if (!text) return;
    this.#log.append(html("p", {}, text));
    if (this.#log.childElementCount > KEPT_SAYINGS) this.#log.firstChild?.remove();
  }

  #describe() {
    if (!this.#scene || !this.#reader.open) return;
    const lines = this.#speech.position(this.#scene, this.#sides);
    // Drawing the same list again would lose a screen reader's place in it.
    if (lines.join("") === this.#position.textContent) return;
    this.#position.replaceChildren(...lines.map((line) => html("li", {}, line)));
  }
}
