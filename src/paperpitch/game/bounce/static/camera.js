/** Fits the sheet to the desk. A pitch too fine for a finger is shown around the ball instead. */

import { html, set } from "/static/js/dom.js";
import { gettext } from "/static/js/i18n.js";
import { easeOut, tween } from "/static/js/motion.js";
import { between, CENTRE } from "./geometry.js";

/** @import { Point } from "./geometry.js" */
/** @import { Sheet } from "./sheet.js" */

// In pixels.
const SMALLEST_CELL = 23;
const CLOSE_CELL = 34;
const LARGEST_CELL = 76;
const DESK_MARGIN = 6;
/** The cells that are kept in sight around the ball. */
const CLEARANCE = 2;
const GLIDE_SECONDS = 0.25;

export class Camera {
  #button = html("button", { class: "button small zoom", hidden: true });
  #window = html("div", { class: "window" });
  #centre = CENTRE;
  /** The size of a cell that the player asks for. With 0, the whole pitch is shown. */
  #wanted = CLOSE_CELL;
  #room = { x: 1, y: 1 };
  #sheet;
  #cells;

  /**
   * @param {HTMLElement} root
   * @param {Sheet} sheet
   * @param {number} width Of the pitch, in cells.
   * @param {number} height
   */
  constructor(root, sheet, width, height) {
    this.#sheet = sheet;
    this.#cells = { x: width + 1.3, y: height + 3.3 };
    this.#window.append(sheet.element);
    root.append(html("div", { class: "layout" }, this.#window, this.#button));
    this.#button.onclick = () => {
      this.#wanted = this.showsAll ? CLOSE_CELL : 0;
      this.#centreOn(sheet.ball);
    };
    const measure = () => {
      this.#button.hidden = this.#fitting(roomIn(root)) >= SMALLEST_CELL;
      this.#room = roomIn(this.#window);
      this.follow();
    };
    new ResizeObserver(measure).observe(root);
    measure();
  }

  get showsAll() {
    return this.#cell === this.#fitting(this.#room);
  }

  /** Stays still for as long as the ball and its steps are in sight. */
  follow() {
    this.#centreOn(this.#centreFor(this.#sheet.ball));
  }

  /**
   * @param {Point} ball
   * @param {AbortSignal} signal
   */
  async glide(ball, signal) {
    const [from, to] = [this.#centre, this.#centreFor(ball)];
    if (from.x === to.x && from.y === to.y) return;
    await tween(
      GLIDE_SECONDS,
      (share) => this.#centreOn(between(from, to, easeOut(share))),
      signal,
    );
  }

  /**
   * @param {Point} from In the window's pixels.
   * @param {Point} to
   * @param {number} zoom
   */
  look(from, to, zoom) {
    if (this.#button.hidden) return;
    const { left, top, width, height } = this.#window.getBoundingClientRect();
    const middle = { x: left + width / 2, y: top + height / 2 };
    const before = this.#cell;
    this.#wanted = Math.min(before * zoom, LARGEST_CELL);
    const shift = (/** @type {"x" | "y"} */ axis) =>
      (from[axis] - middle[axis]) / before - (to[axis] - middle[axis]) / this.#cell;
    this.#centreOn({ x: this.#centre.x + shift("x"), y: this.#centre.y + shift("y") });
  }

  /** @param {Point} room */
  #fitting(room) {
    return Math.min(room.x / this.#cells.x, room.y / this.#cells.y, LARGEST_CELL);
  }

  get #cell() {
    return Math.max(this.#fitting(this.#room), this.#button.hidden ? 0 : this.#wanted);
  }

  /** In cells. */
  get #sight() {
    const [room, cells, cell] = [this.#room, this.#cells, this.#cell];
    return { x: Math.min(cells.x + 1, room.x / cell), y: Math.min(cells.y + 1.6, room.y / cell) };
  }

  /** @param {Point} ball */
  #centreFor(ball) {
    const [x, y] = /** @type {const} */ (["x", "y"]).map((axis) => {
      const clear = Math.abs(ball[axis] - this.#centre[axis]) <= this.#sight[axis] / 2 - CLEARANCE;
      return clear ? this.#centre[axis] : ball[axis];
    });
    return this.#onSheet({ x, y });
  }

  /** @param {Point} centre */
  #onSheet(centre) {
    const [x, y] = /** @type {const} */ (["x", "y"]).map((axis) => {
      const play = Math.max(0, (this.#cells[axis] - this.#sight[axis]) / 2);
      return Math.min(play, Math.max(-play, centre[axis]));
    });
    return { x, y };
  }

  /** @param {Point} centre */
  #centreOn(centre) {
    this.#centre = this.#onSheet(centre);
    const [{ x: w, y: h }, cell] = [this.#sight, this.#cell];
    const viewBox = [this.#centre.x - w / 2, this.#centre.y - h / 2, w, h].join(" ");
    set(this.#sheet.element, { viewBox, width: w * cell, height: h * cell });
    this.#button.textContent = this.showsAll ? gettext("Follow the ball") : gettext("Whole pitch");
  }
}

/** @param {HTMLElement} element */
function roomIn({ clientWidth, clientHeight }) {
  const [x, y] = [clientWidth, clientHeight].map((size) => Math.max(1, size - 2 * DESK_MARGIN));
  return { x, y };
}
