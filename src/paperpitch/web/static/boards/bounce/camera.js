/** Fits the sheet to the desk. A pitch too fine for a finger is shown around the ball instead. */

import { html, set } from "../../js/dom.js";
import { gettext } from "../../js/i18n.js";

/** @import { Sheet } from "./sheet.js" */

// In pixels.
const SMALLEST_CELL = 23;
const CLOSE_CELL = 34;
const LARGEST_CELL = 76;
const DESK_MARGIN = 6;

export class Camera {
  #button = html("button", { class: "button small zoom" });
  #whole = false;
  #room = { width: 1, height: 1 };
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
    this.#cells = { across: width + 1.3, down: height + 3.3 };
    root.append(this.#button);
    this.#button.onclick = () => {
      this.#whole = !this.#whole;
      this.follow();
    };
    const measure = () => {
      const [width, height] = [root.clientWidth, root.clientHeight].map((n) => n - 2 * DESK_MARGIN);
      this.#room = { width, height };
      this.follow();
    };
    new ResizeObserver(measure).observe(root);
    measure();
  }

  follow() {
    const { width, height } = this.#room;
    const { across, down } = this.#cells;
    const fitting = Math.min(width / across, height / down, LARGEST_CELL);
    const cell = fitting < SMALLEST_CELL && !this.#whole ? CLOSE_CELL : fitting;
    const [w, h] = [Math.min(across + 1, width / cell), Math.min(down + 1.6, height / cell)];
    const { x, y } = this.#sheet.ball;
    const viewBox = [edge(x, w, across), edge(y, h, down), w, h].join(" ");
    set(this.#sheet.element, { viewBox, width: w * cell, height: h * cell });
    this.#button.hidden = fitting >= SMALLEST_CELL;
    this.#button.textContent = this.#whole ? gettext("Follow the ball") : gettext("Whole pitch");
  }
}

/**
 * Where a window starts that is centred on the ball, as far as the sheet allows.
 * @param {number} ball
 * @param {number} window
 * @param {number} sheet
 */
function edge(ball, window, sheet) {
  const play = Math.max(0, (sheet - window) / 2);
  return Math.min(play, Math.max(-play, ball)) - window / 2;
}
