/** The pitch and its lines as SVG. */

import { svg } from "/static/js/dom.js";
import { between } from "./view.js";

/** @import {Layout, Point, Stroke} from "./view.js" */

/** How far the paper reaches beyond the outline, in cells. */
export const MARGIN = { x: 1, y: 2 };

/** @param {Point[]} points */
function through(points) {
  return `M${points.map(({ x, y }) => `${x} ${y}`).join("L")}`;
}

/**
 * @param {string} classes
 * @param {Point[][]} lines
 */
export function path(classes, ...lines) {
  return svg("path", { class: classes, d: lines.map(through).join("") });
}

/**
 * @param {string} classes
 * @param {Point} centre
 * @param {number} radius
 */
export function disc(classes, { x, y }, radius) {
  return svg("circle", { class: classes, cx: x, cy: y, r: radius });
}

/**
 * A small picture, whose path is drawn around (0, 0).
 * @param {string} classes
 * @param {Point} centre
 * @param {string} outline
 */
export function sign(classes, { x, y }, outline) {
  return svg("path", { class: classes, d: outline, transform: `translate(${x} ${y})` });
}

/** @param {Point} centre */
export function ball(centre) {
  const patch = "M0 -.13 .124 -.04 .076 .105 -.076 .105 -.124 -.04Z";
  return svg("g", { class: "ball" }, disc("leather", centre, 0.27), sign("patch", centre, patch));
}

/**
 * The squares, the outline and both gates.
 * @param {Layout} layout
 */
export function pitch({ view: { width, height, gate }, bottom, centre }) {
  const [left, top] = [-MARGIN.x, -MARGIN.y];
  const [across, down] = [width + 2 * MARGIN.x, height + 2 * MARGIN.y];
  const columns = Array.from({ length: across + 1 }, (_, at) => `M${left + at} ${top}v${down}`);
  const rows = Array.from({ length: down + 1 }, (_, at) => `M${left} ${top + at}h${across}`);
  const [west, east] = [(width - gate) / 2, (width + gate) / 2];
  const gates = [
    { seat: bottom, y: height, net: height },
    { seat: 1 - bottom, y: 0, net: -1 },
  ];
  return [
    svg("rect", { class: "leaf", x: left, y: top, width: across, height: down, rx: 0.15 }),
    svg("path", { class: "squares", d: [...columns, ...rows].join("") }),
    svg("path", {
      class: "outline",
      d: `M${west} 0H0V${height}H${west}M${east} 0H${width}V${height}H${east}`,
    }),
    disc("spot", centre, 0.14),
    ...gates.map(({ seat, y, net }) =>
      svg(
        "g",
        { class: `seat-${seat}` },
        svg("rect", { class: "net", x: west, y: net, width: gate, height: 1 }),
        ...[west, east].map((x) => disc("blot", { x, y }, 0.22)),
      ),
    ),
  ];
}

/**
 * A line or a kick, with a blot where it ends.
 * @param {Stroke} stroke
 */
export function stroke({ seat, kick, points }) {
  const line = path(kick ? "ink kick" : "ink", points);
  if (seat === null) return svg("g", { class: "given" }, line);
  return svg("g", { class: `seat-${seat}` }, line, disc("blot", points[points.length - 1], 0.13));
}

/**
 * The start of a line, as far as the pen has come.
 * @param {Point[]} points
 * @param {number} progress From 0 to 1.
 */
export function partOf(points, progress) {
  const spans = progress * (points.length - 1);
  const whole = Math.min(Math.floor(spans), points.length - 2);
  return [...points.slice(0, whole + 1), between(points[whole], points[whole + 1], spans - whole)];
}
