/** The graph of winning chances. A slider lies over it, for fingers and keys alike. */

import { find, set, svg } from "../dom.js";
import { start } from "./start.js";

/** @import { Seat } from "../board.js" */

const HEIGHT = 100;

export class Graph {
  #plot = find("#graph svg", SVGSVGElement);
  #slider = find("#graph input", HTMLInputElement);
  #cursor = svg("path", { class: "cursor" });
  #steps;

  /**
   * @param {number} steps
   * @param {(step: number) => void} onPick
   */
  constructor(steps, onPick) {
    this.#steps = Math.max(steps, 1);
    set(this.#plot, { viewBox: `0 0 ${this.#steps} ${HEIGHT}` });
    this.#slider.max = String(steps);
    this.#slider.oninput = () => onPick(this.#slider.valueAsNumber);
  }

  /**
   * @param {number[]} chances Seat 0's, before each step.
   * @param {{step: number, kind: string}[]} points
   * @param {Seat} upper The seat whose winning is drawn upwards.
   */
  draw(chances, points, upper) {
    const heights = chances.map((chance) => HEIGHT * (upper ? chance : 1 - chance));
    const line = heights.map((y, x) => `${x} ${y}`).join(" ");
    const [middle, width] = [HEIGHT / 2, this.#steps];
    const area = `M0 ${middle} ${line} ${Math.max(heights.length - 1, 0)} ${middle}z`;
    const halves = [upper, 1 - upper].map((seat, half) => {
      const box = { y: half * middle, width, height: middle };
      const view = { viewBox: `0 ${box.y} ${width} ${middle}`, preserveAspectRatio: "none" };
      const label = find(half ? "#graph .lower" : "#graph .upper", HTMLElement);
      set(label, { "data-seat": seat }).textContent = start.sides[seat];
      return svg(
        "svg",
        { ...box, ...view, "data-seat": seat },
        svg("path", { class: "area", d: area }),
      );
    });
    this.#plot.replaceChildren(
      ...halves,
      svg("path", { class: "even", d: `M0 ${middle}H${width}` }),
      svg("path", { class: "chances", d: line && `M${line}` }),
      this.#cursor,
      ...points.map(({ step, kind }) =>
        svg("path", { class: "point", "data-fault": kind, d: `M${step} ${heights[step]}h0` }),
      ),
    );
  }

  /**
   * @param {number} step
   * @param {string} words For a screen reader.
   */
  showCursor(step, words) {
    set(this.#cursor, { d: `M${step} 0V${HEIGHT}` });
    set(this.#slider, { "aria-valuetext": words }).value = String(step);
  }
}
