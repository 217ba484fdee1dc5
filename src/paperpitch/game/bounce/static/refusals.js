/** Why the ball cannot go to a dot that the view does not offer. */

import { gettext } from "/static/js/i18n.js";
import { between, CENTRE, isSame, stepsApart, strokesOf } from "./geometry.js";

/** @import { Scene } from "/static/js/board.js" */
/** @import { Point, View } from "./geometry.js" */

/**
 * @param {Scene<View>} scene
 * @param {Point} dot
 */
export function whyNot({ view, bottom }, dot) {
  const strokes = strokesOf(view.path, bottom);
  const ball = strokes.at(-1)?.to ?? CENTRE;
  if (isSame(dot, ball)) return gettext("That is the ball. Pick a marked dot next to it.");
  if (stepsApart(dot, ball) > 1) return gettext("Too far: a step goes to a dot next to the ball.");
  const joins = (/** @type {Point} */ a, /** @type {Point} */ b) =>
    strokes.some(({ from, to }) => isSame(from, a) && isSame(to, b));
  if (joins(ball, dot) || joins(dot, ball)) return gettext("That line is already drawn.");
  const { x, y } = between(ball, dot, 0.5);
  const reach = Math.abs(y) > view.height / 2 ? 1 : view.width / 2;
  return Math.abs(x) > reach
    ? gettext("That step would leave the pitch.")
    : gettext("A step cannot run along the border.");
}
