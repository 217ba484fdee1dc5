/** Offers the legal steps, and takes one by finger, mouse or key. */

import { headingOf } from "../../js/compass.js";
import { pointIn, preventFlings, set, svg } from "../../js/dom.js";
import { gettext } from "../../js/i18n.js";
import { onAssistedPress } from "../../js/narrator.js";
import { OFFSETS, penLine, stepFrom } from "./geometry.js";
import { stepName } from "./speech.js";

/** @import { Scene } from "../../js/board.js" */
/** @import { Point, View } from "./geometry.js" */
/** @import { Sheet } from "./sheet.js" */

/** @typedef {{digit: string, heading: number, to: Point, mark: SVGGElement}} Offer */

// In cells. A tap on the ball, or far from every step, takes none.
const ON_THE_BALL = 0.4;
const REACH = 1.3;

// By place on the keyboard, clockwise from the top, whatever its layout.
const LETTER_KEYS = ["KeyW", "KeyE", "KeyD", "KeyC", "KeyX", "KeyZ", "KeyA", "KeyQ"];
const PAD_KEYS = [8, 9, 6, 3, 2, 1, 4, 7].map((key) => `Numpad${key}`);
/** @type {Record<string, Point>} */
const ARROWS = {
  ArrowUp: OFFSETS[0],
  ArrowRight: OFFSETS[2],
  ArrowDown: OFFSETS[4],
  ArrowLeft: OFFSETS[6],
};

/**
 * @param {View} view
 * @param {string} digit
 */
function markFor(view, digit) {
  if (view.losing.includes(digit)) {
    const cross = svg("path", { d: "M-.13 -.13l.26 .26m0 -.26l-.26 .26" });
    return svg("g", { class: "step losing" }, cross);
  }
  if (view.bouncing.includes(digit)) {
    return svg("g", { class: "step bouncing" }, svg("path", { d: "M0 -.2l.2 .2-.2 .2-.2-.2z" }));
  }
  return svg("g", { class: "step plain" }, svg("circle", { r: 0.14 }));
}

export class Steps {
  /** @type {Offer[]} */
  #offers = [];
  /** @type {Offer | undefined} */
  #aimed;
  #cursor = { x: 0, y: 0 };
  #pressed = false;
  #sketch = svg("path", { class: "sketch" });
  #sheet;
  #take;
  #say;

  /**
   * @param {Sheet} sheet
   * @param {(digit: string) => void} take
   * @param {(text: string) => void} say
   */
  constructor(sheet, take, say) {
    this.#sheet = sheet;
    this.#take = take;
    this.#say = say;
    const { element } = sheet;
    element.addEventListener("pointerdown", (event) => {
      this.#pressed = event.button === 0 && event.isPrimary;
      this.#aim(this.#nearest(event));
    });
    element.addEventListener("pointermove", (event) => this.#aim(this.#nearest(event)));
    element.addEventListener("pointerleave", () => this.#aim(undefined));
    element.addEventListener("pointerup", (event) => {
      const offer = this.#pressed && this.#nearest(event);
      this.#pressed = false;
      if (offer) take(offer.digit);
    });
    // The click that follows a touch would land on the question that a losing step opens.
    element.addEventListener("touchend", (event) => event.preventDefault());
    preventFlings(element);
    addEventListener("keydown", (event) => this.#press(event));
  }

  /** @param {Scene<View> | null} scene Null while a step is being drawn. */
  offer(scene) {
    this.#offers = [];
    this.#cursor = { x: 0, y: 0 };
    this.#aim(undefined);
    if (scene && scene.seat !== null) {
      this.#offers = [...scene.view.legal].map((digit) => this.#offerOf(scene, digit));
    }
    this.#sketchTo(
      scene?.pending ? stepFrom(this.#sheet.ball, scene.pending, scene.bottom) : undefined,
    );
    set(this.#sheet.offers, { "data-seat": scene?.viewer });
    this.#sheet.offers.replaceChildren(this.#sketch, ...this.#offers.map(({ mark }) => mark));
  }

  /**
   * @param {Scene<View>} scene
   * @param {string} digit
   */
  #offerOf({ view, bottom }, digit) {
    const heading = headingOf(digit, bottom);
    const to = stepFrom(this.#sheet.ball, digit, bottom);
    const mark = set(markFor(view, digit), { "aria-label": stepName(view, digit, bottom) });
    onAssistedPress(mark, () => this.#take(digit));
    mark.prepend(svg("circle", { class: "halo", r: 0.33 }));
    set(mark, { role: "button", "data-digit": digit, transform: `translate(${to.x} ${to.y})` });
    return { digit, heading, to, mark };
  }

  /** @param {PointerEvent} event */
  #nearest(event) {
    const pointer = pointIn(this.#sheet.element, event);
    /** @param {Point} point */
    const distance = (point) => Math.hypot(point.x - pointer.x, point.y - pointer.y);
    if (distance(this.#sheet.ball) < ON_THE_BALL) return undefined;
    const near = this.#offers.filter(({ to }) => distance(to) < REACH);
    return near.sort((a, b) => distance(a.to) - distance(b.to))[0];
  }

  /** @param {Offer | undefined} offer */
  #aim(offer) {
    if (offer === this.#aimed) return;
    this.#aimed?.mark.classList.remove("aimed");
    offer?.mark.classList.add("aimed");
    this.#aimed = offer;
    this.#sketchTo(offer?.to);
  }

  /** @param {Point | undefined} to */
  #sketchTo(to) {
    set(this.#sketch, { d: to && penLine(this.#sheet.ball, to).d });
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const elsewhere =
      event.target instanceof Element &&
      event.target.closest("input, select, textarea, dialog, .reader");
    if (elsewhere || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    const heading = Math.max(LETTER_KEYS.indexOf(event.code), PAD_KEYS.indexOf(event.code));
    let chosen = this.#offers.find((offer) => offer.heading === heading);
    if (heading < 0 && event.key in ARROWS) this.#moveCursor(ARROWS[event.key]);
    else if (this.#cursor.x || this.#cursor.y) {
      if (event.key === "Enter" || event.key === " ") chosen = this.#aimed;
    }
    if (heading >= 0 || chosen) event.preventDefault();
    if (chosen) this.#take(chosen.digit);
  }

  /** @param {Point} by */
  #moveCursor(by) {
    if (this.#offers.length === 0) return;
    const [x, y] = [Math.sign(this.#cursor.x + by.x), Math.sign(this.#cursor.y + by.y)];
    this.#cursor = { x, y };
    const heading = OFFSETS.findIndex((offset) => offset.x === x && offset.y === y);
    this.#aim(this.#offers.find((offer) => offer.heading === heading));
    this.#say(this.#aimed?.mark.ariaLabel ?? gettext("No step goes there."));
  }
}
