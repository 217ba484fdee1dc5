/** Offers the legal steps, and takes one by finger, mouse or key. */

import { pointIn, set, svg } from "/static/js/dom.js";
import { Gestures, whyIdle } from "/static/js/gestures.js";
import { gettext } from "/static/js/i18n.js";
import { onKey } from "/static/js/keys.js";
import { onAssistedPress } from "/static/js/narrator.js";
import { isSame, OFFSETS, penLine, stepFrom, stepsApart } from "./geometry.js";
import { whyNot } from "./refusals.js";
import { stepName } from "./speech.js";

/** @import { Host, Scene } from "/static/js/board.js" */
/** @import { Drag, Tap } from "/static/js/gestures.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Point, View } from "./geometry.js" */
/** @import { Sheet } from "./sheet.js" */

/** @typedef {{digit: string, to: Point, mark: SVGGElement}} Offer */

/** In cells. A drag from the ball means a dot only once it has gone this far. */
const SHORTEST_DRAG = 0.5;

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
  /** @type {Scene<View> | null} */
  #scene = null;
  #sketch = svg("path", { class: "sketch" });
  #sheet;
  #camera;
  #host;
  #take;
  #narrate;
  #gestures;

  /**
   * @param {Sheet} sheet
   * @param {Camera} camera
   * @param {Host} host
   * @param {(digit: string) => void} take
   * @param {(text: string) => void} narrate
   */
  constructor(sheet, camera, host, take, narrate) {
    this.#sheet = sheet;
    this.#camera = camera;
    this.#host = host;
    this.#take = take;
    this.#narrate = narrate;
    this.#gestures = new Gestures(sheet.element, {
      tap: (tap) => this.#tap(tap),
      drag: (down) => this.#drag(down),
      look: (from, to, zoom) => camera.look(from, to, zoom),
      hover: (event) => {
        // Enter must never take a step other than the one that is sketched.
        this.#cursor = { x: 0, y: 0 };
        this.#aim(event ? this.#offerAt(this.#dotUnder(event)) : undefined);
      },
    });
    onKey((event) => this.#press(event), sheet.element);
  }

  /** @param {Scene<View> | null} scene Null while a step is being drawn. */
  offer(scene) {
    this.#gestures.face(scene);
    this.#scene = scene;
    this.#offers = [];
    this.#cursor = { x: 0, y: 0 };
    this.#aim(undefined);
    if (scene && scene.seat !== null) {
      this.#offers = [...scene.view.legal].map((digit) => this.#offerOf(scene, digit));
    }
    this.#sketchTo(undefined);
    set(this.#sheet.offers, { "data-seat": scene?.viewer });
    this.#sheet.offers.replaceChildren(this.#sketch, ...this.#offers.map(({ mark }) => mark));
  }

  /**
   * @param {Scene<View>} scene
   * @param {string} digit
   */
  #offerOf({ view, bottom }, digit) {
    const to = stepFrom(this.#sheet.ball, digit, bottom);
    const mark = set(markFor(view, digit), { "aria-label": stepName(view, digit, bottom) });
    onAssistedPress(mark, () => this.#take(digit));
    mark.prepend(svg("circle", { class: "halo", r: 0.33 }));
    set(mark, { role: "button", "data-digit": digit, transform: `translate(${to.x} ${to.y})` });
    return { digit, to, mark };
  }

  /** @param {PointerEvent} event */
  #dotUnder(event) {
    const { x, y } = pointIn(this.#sheet.element, event);
    return { x: Math.round(x), y: Math.round(y) };
  }

  /** @param {Point} dot */
  #offerAt(dot) {
    return this.#offers.find(({ to }) => isSame(to, dot));
  }

  /** @param {Point} offset From the ball. */
  #dotAt(offset) {
    return { x: this.#sheet.ball.x + offset.x, y: this.#sheet.ball.y + offset.y };
  }

  /** @param {Tap} tap */
  #tap({ down, up }) {
    const dot = this.#dotUnder(up);
    if (!this.#offerAt(dot) || isSame(dot, this.#dotUnder(down))) return this.#choose(dot);
    this.#host.say(gettext("That was between two dots. Tap the one that you mean."), true);
    return false;
  }

  /**
   * A drag from the ball steps to the neighbour on which it ends. Any other looks round.
   * @param {PointerEvent} down
   * @returns {Drag | null}
   */
  #drag(down) {
    const { ball, element } = this.#sheet;
    if (!this.#offers.length || !isSame(this.#dotUnder(down), ball)) return null;
    const dotOf = (/** @type {PointerEvent} */ event) =>
      stepsApart(pointIn(element, down), pointIn(element, event)) < SHORTEST_DRAG
        ? ball
        : this.#dotUnder(event);
    return {
      move: (event) => {
        this.#aim(this.#offerAt(dotOf(event)));
        return this.#camera.showsAll || stepsApart(dotOf(event), ball) <= 1;
      },
      release: (up) => isSame(dotOf(up), ball) || this.#choose(dotOf(up)),
      cancel() {},
    };
  }

  /**
   * Steps to a dot, or says why not.
   * @param {Point} dot
   */
  #choose(dot) {
    const [scene, offer] = [this.#scene, this.#offerAt(dot)];
    if (offer) this.#take(offer.digit);
    else if (scene) {
      const reason = scene.seat === null ? whyIdle(scene, this.#host.sides) : whyNot(scene, dot);
      if (reason) this.#host.say(reason, true);
    }
    return offer !== undefined;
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
  #press({ code, key, repeat }) {
    if (repeat || !this.#offers.length) return false;
    const heading = Math.max(LETTER_KEYS.indexOf(code), PAD_KEYS.indexOf(code));
    const pointing = this.#cursor.x !== 0 || this.#cursor.y !== 0;
    if (heading >= 0) this.#choose(this.#dotAt(OFFSETS[heading]));
    else if (key in ARROWS) this.#moveCursor(ARROWS[key]);
    else if (pointing && (key === "Enter" || key === " ")) this.#choose(this.#dotAt(this.#cursor));
    else return false;
    return true;
  }

  /** @param {Point} by */
  #moveCursor(by) {
    const [x, y] = [Math.sign(this.#cursor.x + by.x), Math.sign(this.#cursor.y + by.y)];
    this.#cursor = { x, y };
    this.#aim(this.#offerAt(this.#dotAt(this.#cursor)));
    this.#narrate(this.#aimed?.mark.ariaLabel ?? gettext("No step goes there."));
  }
}
