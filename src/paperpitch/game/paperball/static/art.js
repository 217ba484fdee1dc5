/** How the sheet, the pieces and the ball look. A unit is the pitch's, and y runs down. */

import { svg } from "/static/js/dom.js";

/** @import { Seat } from "/static/js/board.js" */
/** @import { View } from "./view.js" */

/** Paper beyond the side lines and the ends, in units. The ends have room for the nets. */
export const MARGIN = { side: 4, end: 6.5 };
const NET = 5.6;
const CELL = 5;

/**
 * @param {string} name
 * @param {string} d
 */
export function path(name, d) {
  return svg("path", { class: name, d });
}

/**
 * @param {number} count
 * @param {(index: number) => string} stroke
 */
function repeated(count, stroke) {
  return Array.from({ length: count }, (_, index) => stroke(index)).join("");
}

/**
 * The sheet with its markings. Whatever the ball rebounds from is a wooden rail.
 * @param {View} view
 * @param {Seat} bottom
 */
export function sheet(view, bottom) {
  const [width, length] = view.pitch.size;
  const { side, end } = MARGIN;
  const grid =
    repeated(width / CELL + 1, (n) => `M${n * CELL} ${-end}v${length + 2 * end}`) +
    repeated(length / CELL + 3, (n) => `M${-side} ${(n - 1) * CELL}h${width + 2 * side}`);
  const rails = view.throw_ins ? "" : `M0 0v${length}h-1.6V0zM${width} 0v${length}h1.6V0z`;
  return [
    svg("rect", {
      class: "leaf",
      x: -side,
      y: -end,
      width: width + 2 * side,
      height: length + 2 * end,
    }),
    path("grid", grid),
    path("line", `M0 0h${width}v${length}H0zM0 ${length / 2}h${width}`),
    svg("circle", { class: "spot", cx: width / 2, cy: length / 2, r: 0.45 }),
    path("rail", rails),
    goalEnd(view, 1 - bottom, ""),
    goalEnd(view, bottom, `rotate(180 ${width / 2} ${length / 2})`),
  ];
}

/**
 * @param {View} view
 * @param {number} defender
 * @param {string} transform
 */
function goalEnd(view, defender, transform) {
  const { size, posts, radii, spot, kick_line } = view.pitch;
  const [left, right] = posts;
  const mesh =
    repeated(11, (n) => `M${left + ((n + 1) * (right - left)) / 12} 0v${-NET}`) +
    repeated(3, (n) => `M${left} ${(-(n + 1) * NET) / 4}H${right}`);
  const rails = view.corners
    ? ""
    : `M-1.6 0H${left}v-1.6H-1.6zM${size[0] + 1.6} 0H${right}v-1.6H${size[0] + 1.6}z`;
  return svg(
    "g",
    { "data-seat": defender, transform: transform || null },
    path("line dashed", `M0 ${kick_line}h${size[0]}`),
    ...[spot, size[0] - spot].map((cx) => svg("circle", { class: "spot", cx, cy: spot, r: 0.35 })),
    path("rail", rails),
    path("mesh", mesh),
    path("frame", `M${left} 0v${-NET}H${right}V0`),
    ...posts.map((cx) => svg("circle", { class: "post", cx, r: radii.post })),
  );
}

/**
 * A piece's outline, about its centre.
 * @param {View} view
 * @param {string} name
 */
export function outline(view, name) {
  const r = view.pitch.radii.piece;
  if (view.material === "cork") return svg("circle", { class: name, r });
  return svg("rect", { class: name, x: -r, y: -r, width: 2 * r, height: 2 * r, rx: 0.18 });
}

/**
 * Seat 0's pieces are inked all over and seat 1's are ringed, so they differ by more than colour.
 * @param {View} view
 * @param {number} number
 */
export function pieceFace(view, number) {
  const r = view.pitch.radii.piece;
  const label = svg("text", { class: "number", y: 1.05 }, String(number));
  if (view.material === "cork") {
    const flecks = "M-1.9-.8l.2-.3M1.2-1.7l.3.2M2 .6l-.1.35M-.6 2l.4.05M-1.8 1.1l.1.15M-.3-2.1h.2";
    const cap = svg("circle", { class: "inked", r: 0.62 * r });
    return [outline(view, "cork"), path("flecks", flecks), cap, label];
  }
  const inner = r - 0.25;
  return [
    path("inked", `M${-inner} ${-inner}H${inner}V${inner}H${-inner}z`),
    path("fold shaded", `M${-r} ${r}L0 0L${r} ${r}z`),
    path("fold half-shaded", `M${r} ${-r}L0 0L${r} ${r}z`),
    path("fold lit", `M${-r} ${-r}L0 0L${r} ${-r}z`),
    label,
  ];
}

/**
 * Crumpled paper, with its lump to the north.
 * @param {View} view
 */
export function ballFace(view) {
  const crumpled = "M0-1.02.5-.85.88-.52.98.02.84.55.45.9-.05.99-.56.84-.9.45-1-.08-.8-.6-.42-.9z";
  return [
    svg(
      "g",
      { transform: `scale(${view.pitch.radii.ball})` },
      path("crumpled", crumpled),
      path("facet", "M.98.02.25.2-.05.99.45.9.84.55zM-1-.08-.35.15-.56.84-.9.45z"),
      path("creases", "M-.8-.6-.35.15.25.2.5-.4M.25.2-.05.99M-.35.15-.56.84M.25.2.98.02"),
      svg("circle", { class: "lump", cy: -0.72, r: 0.38 }),
    ),
  ];
}
