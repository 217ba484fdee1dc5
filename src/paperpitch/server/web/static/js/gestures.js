/**
 * What counts as a deliberate gesture, on every board.
 *
 * A gesture is one pointer that presses and lets go while the position and the picture stay as
 * they were. It is a tap if the pointer stayed put, and otherwise a drag. A second finger, another
 * mouse button, Escape or a cancelled pointer ends it, and then it plays nothing. The second of a
 * double tap counts only if the first did nothing that it could repeat or undo.
 */

import { preventFlings } from "./dom.js";
import { gettext } from "./i18n.js";

/** @import { Scene } from "./board.js" */

/** @typedef {{x: number, y: number}} Point */

/**
 * @typedef {object} Tap
 * @property {PointerEvent} down
 * @property {PointerEvent} up
 */

/**
 * @typedef {object} Drag
 * @property {(event: PointerEvent) => unknown} move False cancels it, and the pointer looks round.
 * @property {(event: PointerEvent) => void} release
 * @property {() => void} cancel
 */

/**
 * @typedef {object} Handlers
 * @property {(tap: Tap) => boolean} tap Says whether it played or drew anything.
 * @property {(down: PointerEvent) => Drag | null} [drag] With null, the pointer looks round.
 * @property {(from: Point, to: Point, zoom: number) => void} [look] Pans and zooms, so that what
 *   was under one point of the window comes under another.
 * @property {(event: PointerEvent | null) => void} [hover] Where a tap would land, if anywhere.
 */

/** Pixels that a pointer may slip in a tap. */
const SLIP = 10;
/** The default of Windows and macOS. Phones allow less. */
const DOUBLE_TAP_MS = 500;
/** Pixels between a double tap's two taps. If the picture moved meanwhile, a whole fingertip. */
const DOUBLE_TAP_REACH = { still: 14, moved: 40 };
const WHEEL_PIXELS_TO_DOUBLE = 400;

/** @type {PointerEvent | null} The page's latest press, if it followed a tap closely in time. */
let quickPress = null;
/** @type {{down: PointerEvent, up: PointerEvent | null}[]} The page's last two presses. */
let presses = [];

addEventListener(
  "pointerdown",
  (down) => {
    const before = presses.at(-1);
    const tapped = before?.up && apart(before.down, before.up) <= SLIP ? before.up : null;
    quickPress = tapped && down.timeStamp - tapped.timeStamp <= DOUBLE_TAP_MS ? down : null;
    presses = [...presses.slice(-1), { down, up: null }];
  },
  true,
);
addEventListener(
  "pointerup",
  (up) => {
    const press = presses.at(-1);
    if (press?.down.pointerId === up.pointerId) press.up = up;
  },
  true,
);

/**
 * The first press of the double tap that the latest press ends, if it ends one.
 * @param {number} reach
 */
function firstOfDoubleTap(reach) {
  return quickPress && apart(presses[0].down, quickPress) <= reach ? presses[0].down : null;
}

/**
 * @param {Point} a
 * @param {Point} b
 */
function apart(a, b) {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

export class Gestures {
  /** @type {Map<number, Point>} Where each pointer on the surface is, in the window. */
  #pointers = new Map();
  /** @type {{down: PointerEvent, framing: string, drag: Drag | null} | null} What may still play. */
  #press = null;
  /** The pointers pan and zoom. A press that was cancelled does so only once it has moved. */
  #looking = false;
  #position = "";
  #framingAtLastTap = "";
  /** @type {PointerEvent | null} The press of the last tap, if all is still as it found it. */
  #idleTap = null;
  /** @type {PointerEvent | undefined} The page's last press before the position changed. */
  #outdated;
  #picture;
  #handlers;

  /**
   * @param {SVGSVGElement} picture
   * @param {Handlers} handlers
   * @param {Element} surface What takes the presses, if that is more than the picture.
   */
  constructor(picture, handlers, surface = picture) {
    this.#picture = picture;
    this.#handlers = handlers;
    surface.addEventListener("pointerdown", (event) => {
      if (event instanceof PointerEvent && event.button === 0) this.#down(event);
    });
    // The window hears of a pointer even after it has left the surface, or its mark was redrawn.
    addEventListener("pointerdown", (event) => this.#interrupt(event), true);
    addEventListener("pointermove", (event) => this.#move(event));
    addEventListener("pointerup", (event) => this.#up(event));
    addEventListener("pointercancel", (event) => this.#lose(event));
    addEventListener("blur", () => this.cancel());
    addEventListener("keydown", ({ key }) => key === "Escape" && this.cancel());
    surface.addEventListener("contextmenu", (event) => {
      // A long press on a phone asks for the menu, and that is only someone taking care.
      if (this.#pointers.size) event.preventDefault();
    });
    // The click that follows a touch would land on whatever the gesture has just opened.
    surface.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
    if (handlers.drag) preventFlings(surface);
    if (handlers.hover) {
      picture.addEventListener("pointermove", (event) => event.buttons || handlers.hover?.(event));
      picture.addEventListener("pointerleave", () => this.#press || handlers.hover?.(null));
    }
    if (handlers.look) {
      picture.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    }
  }

  /**
   * Cancels the gesture under way, unless the player still faces the same choice.
   * @param {Scene<unknown> | null} scene Null while a move is being played out.
   */
  face(scene) {
    const position = scene ? `${scene.decision} ${scene.seat} ${scene.bottom}` : "";
    if (position === this.#position) return;
    this.#position = position;
    this.#idleTap = null;
    this.#outdated = presses.at(-1)?.down;
    this.cancel();
  }

  /**
   * Whether the click of a button that plays at once was a single tap on this position.
   * @param {MouseEvent} click
   */
  isDeliberate(click) {
    // A key or a screen reader clicks with a count of none.
    if (click.detail === 0) return true;
    return presses.at(-1)?.down !== this.#outdated && !firstOfDoubleTap(DOUBLE_TAP_REACH.still);
  }

  cancel() {
    const press = this.#press;
    if (!press) return;
    this.#press = null;
    this.#handlers.hover?.(null);
    press.drag?.cancel();
  }

  /** Where the picture lies in the window, to the pixel, and how large. */
  get #framing() {
    const { a = 0, e = 0, f = 0 } = this.#picture.getScreenCTM() ?? {};
    return [a.toFixed(2), Math.round(e), Math.round(f)].join();
  }

  /** @param {PointerEvent} event A press anywhere on the page. */
  #interrupt(event) {
    this.cancel();
    // A first finger means that the others have gone, even if their release was never told.
    if (event.isPrimary) this.#pointers.clear();
  }

  /** @param {PointerEvent} down */
  #down(down) {
    this.#pointers.set(down.pointerId, down);
    this.#looking = this.#pointers.size > 1;
    if (!down.isPrimary || down.ctrlKey) return;
    this.#press = { down, framing: this.#framing, drag: null };
    this.#handlers.hover?.(down);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const last = this.#pointers.get(event.pointerId);
    if (!last) return;
    if (event.pointerType === "mouse" && event.buttons !== 1) return this.#lose(event);
    if (this.#press && this.#press.framing !== this.#framing) this.cancel();
    const press = this.#press;
    if (!this.#looking && !press?.drag && apart(last, event) <= SLIP) return;
    if (press && !press.drag) {
      this.#handlers.hover?.(null);
      press.drag = this.#handlers.drag?.(press.down) ?? null;
    }
    if (press?.drag && press.drag.move(event) !== false) {
      this.#pointers.set(event.pointerId, event);
    } else {
      this.cancel();
      this.#look(event);
    }
  }

  /** @param {PointerEvent} event */
  #look(event) {
    const grip = () => {
      const [a, b = a] = this.#pointers.values();
      return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, spread: apart(a, b) };
    };
    const from = grip();
    this.#pointers.set(event.pointerId, event);
    const to = grip();
    this.#looking = true;
    this.#handlers.look?.(from, to, from.spread && to.spread ? to.spread / from.spread : 1);
  }

  /** @param {PointerEvent} up */
  #up(up) {
    if (!this.#pointers.delete(up.pointerId) || !this.#press) return;
    const { down, framing, drag } = this.#press;
    const strayed = !drag && apart(down, up) > SLIP;
    if (strayed || framing !== this.#framing) return this.cancel();
    this.#press = null;
    this.#handlers.hover?.(null);
    if (drag) return drag.release(up);
    const { still, moved } = DOUBLE_TAP_REACH;
    const shifted = this.#framingAtLastTap !== "" && framing !== this.#framingAtLastTap;
    this.#framingAtLastTap = framing;
    const first = firstOfDoubleTap(shifted ? moved : still);
    if (first && (shifted || first !== this.#idleTap)) return;
    this.#idleTap = down;
    if (this.#handlers.tap({ down, up })) this.#idleTap = null;
  }

  /** @param {PointerEvent} event */
  #lose(event) {
    if (this.#pointers.delete(event.pointerId)) this.cancel();
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    const before = this.#framing;
    this.#handlers.look?.(event, event, 2 ** (-event.deltaY / WHEEL_PIXELS_TO_DOUBLE));
    // Over a picture that can zoom no further, the wheel scrolls the page.
    if (this.#framing !== before) event.preventDefault();
  }
}

/**
 * Why a tap does nothing while the board may not move, if the page does not make that plain.
 * @param {Scene<{to_move: number[]}>} scene
 * @param {string[]} sides
 */
export function whyIdle({ view, viewer, pending, over }, sides) {
  if (viewer === null || pending || over || !view.to_move.length) return "";
  if (view.to_move.includes(viewer)) return "";
  return gettext("Not yet: {side} is to move.", { side: sides[view.to_move[0]] });
}
