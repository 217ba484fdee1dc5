/** The graph of winning chances. A slider lies over it, for fingers and keys alike. */

import { find, set, svg } from "../dom.js";
import { start } from "./start.js";

/** @import { Seat } from "../board.js" */

const HEIGHT = 100;

/**
 * The unbroken stretches of a graph, each as its points.
 * @param {(number | null)[]} heights
 */
function runsOf(heights) {
  /** @type {number[][][]} */
  const runs = [];
  heights.forEach((y, x) => {
    if (y === null) return;
    if (x === 0 || heights[x - 1] === null) runs.push([]);
    runs[runs.length - 1].push([x, y]);
  });
  return runs;
}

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
   * @param {(number | null)[]} chances Seat 0's, before each step. An unknown one leaves a gap.
   * @param {{step: number, kind: string}[]} points
   * @param {Seat} upper The seat whose winning is drawn upwards.
   */
  draw(chances, points, upper) {
    const [middle, width] = [HEIGHT / 2, this.#steps];
    const heights = chances.map((each) =>
      each === null ? null : HEIGHT * (upper ? each : 1 - each),
    );
    const runs = runsOf(heights);
    const line = runs.map((run) => `M${run.flat().join(" ")}h0`).join("");
    const area = runs
      .map((run) => `M${run[0][0]} ${middle} ${run.flat().join(" ")}V${middle}z`)
      .join("");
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
      svg("path", { class: "chances", d: line }),
      this.#cursor,
      ...points.map(({ step, kind }) =>
        svg("path", {
          class: "point",
          "data-fault": kind,
          d: `M${step} ${heights[step] ?? middle}h0`,
        }),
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
