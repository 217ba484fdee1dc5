/** Paper Soccer in words, for a screen reader. */

import { gettext } from "/static/js/i18n.js";
import { clockwise, dotAt, extentOf, headingsOf } from "/static/js/narrator.js";
import { CENTRE, strokesOf } from "./geometry.js";

/** @import { Scene } from "/static/js/board.js" */
/** @import { Point, View } from "./geometry.js" */

/**
 * @param {View} view
 * @param {Point} point
 */
function named({ width, height }, { x, y }) {
  return dotAt({ x: width / 2 + x, y: height / 2 - y });
}

/** @param {Scene<View>} scene */
function ballAt({ view, bottom }) {
  const ball = strokesOf(view.path, bottom).at(-1)?.to ?? CENTRE;
  if (Math.abs(ball.y) > view.height / 2) return gettext("The ball is in the net.");
  return gettext("The ball is on {dot}.", { dot: named(view, ball) });
}

/**
 * @param {Scene<View>} scene
 * @param {string[]} sides
 */
function turnsOf({ view, bottom }, sides) {
  const strokes = strokesOf(view.path, bottom);
  const turns = view.path.split(" ").map((digits, turn) => ({ digits, turn }));
  return turns
    .filter(({ digits }) => digits)
    .map(({ digits, turn }) => ({
      side: sides[turn % 2],
      headings: headingsOf(digits, bottom),
      dot: named(view, strokes.find((stroke) => stroke.turn === turn)?.from ?? CENTRE),
    }));
}

/**
 * @param {View} view
 * @param {string} digit
 * @param {number} bottom
 */
export function stepName(view, digit, bottom) {
  const heading = headingsOf(digit, bottom);
  if (view.losing.includes(digit)) return gettext("{heading}, which loses", { heading });
  return view.bouncing.includes(digit) ? gettext("{heading}, which bounces", { heading }) : heading;
}

/** @type {import("/static/js/narrator.js").Speech<View>} */
export const speech = {
  moment: (view) => `:${view.path}`,

  news(scene, sides) {
    const last = turnsOf(scene, sides).at(-1);
    return [...(last ? [gettext("{side} goes {headings}.", last)] : []), ballAt(scene)];
  },

  choices({ view, bottom }) {
    const steps = clockwise(view.legal, bottom)
      .map((digit) => stepName(view, digit, bottom))
      .join("; ");
    return [gettext("You can go: {headings}.", { headings: steps })];
  },

  position(scene, sides) {
    return [
      ...extentOf(scene.view, 2, sides[scene.bottom]),
      ballAt(scene),
      ...turnsOf(scene, sides)
        .reverse()
        .map((turn) => gettext("{side}, from {dot}: {headings}.", turn)),
    ];
  },
};
