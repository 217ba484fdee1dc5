/** Drawing a board's `Mark`s. `css/free-board.css` colours them. */

import { text as scaled, set, svg } from "./dom.js";

/** @import { Mark } from "./board.js" */
/** @typedef {{x: number, y: number}} Point */

/**
 * @param {Mark} mark
 * @param {SVGElement[]} parts
 */
export function group({ kind, move }, ...parts) {
  const names = { class: "advice", "data-kind": kind, "data-advised": move, "aria-hidden": "true" };
  return svg("g", names, ...parts);
}

/**
 * An arrow through some points.
 * @param {Mark} mark
 * @param {Point[]} points At least two.
 * @param {number} width Of its line.
 */
export function arrow(mark, points, width) {
  const [from, to] = points.slice(-2);
  const heading = Math.atan2(to.y - from.y, to.x - from.x);
  const [left, right] = [-0.55, 0.55].map((turn) =>
    [Math.cos, Math.sin].map((part) => -2.6 * width * part(heading + turn)).join(" "),
  );
  const shaft = `M${points.map(({ x, y }) => `${x} ${y}`).join("L")}`;
  const head = `M${to.x} ${to.y}l${left}M${to.x} ${to.y}l${right}`;
  const line = mark.kind === "good" ? width : 0.7 * width;
  const dashes = { good: null, bad: `${1.2 * width} ${1.4 * width}`, other: `0 ${1.3 * width}` };
  const backing = (mark.kind === "bad" ? 3.4 : 1.8) * line;
  return group(
    mark,
    svg("path", { class: "backing", d: shaft + head, "stroke-width": backing }),
    svg("path", { d: shaft, "stroke-width": line, "stroke-dasharray": dashes[mark.kind] }),
    svg("path", { d: head, "stroke-width": line }),
  );
}

/**
 * @param {Mark} mark
 * @param {Point} centre
 * @param {number} r
 */
export function ring(mark, { x, y }, r) {
  const dashes = mark.kind === "bad" ? `${0.3 * r} ${0.45 * r}` : null;
  const pen = { "stroke-width": 0.2 * r, "stroke-dasharray": dashes };
  const filled = mark.kind === "good" ? "filled" : null;
  return group(mark, svg("circle", { class: filled, cx: x, cy: y, r, ...pen }));
}

/**
 * How often a sound player makes a secret choice.
 * @param {Mark} mark
 * @param {Point} centre
 * @param {number} size
 */
export function share(mark, { x, y }, size) {
  const text = mark.share === undefined ? "" : `${Math.round(100 * mark.share)}%`;
  return group(mark, set(scaled({ x, y }, size, text), { "stroke-width": 6 }));
}
