/** The marks of a review on a Paper Soccer pitch. */

import { arrow, ring } from "/static/js/advice.js";
import { CENTRE, stepFrom, strokesOf } from "./geometry.js";

/** @import { Mark, Scene } from "/static/js/board.js" */
/** @import { View } from "./geometry.js" */

/**
 * @param {Scene<View>} scene
 * @param {Mark} mark
 */
export function adviceOn({ view, bottom }, mark) {
  if (mark.at) {
    const sign = bottom ? -1 : 1;
    const [x, y] = [mark.at[0] - view.width / 2, view.height / 2 - mark.at[1]];
    return [ring(mark, { x: sign * x, y: sign * y }, 0.27)];
  }
  const points = [strokesOf(view.path, bottom).at(-1)?.to ?? CENTRE];
  for (const digit of mark.move ?? "")
    points.push(stepFrom(points.at(-1) ?? CENTRE, digit, bottom));
  return [arrow(mark, points, 0.13)];
}
