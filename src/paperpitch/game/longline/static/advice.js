/** The marks of a review on a Long Line pitch. */

import { arrow, ring } from "/static/js/advice.js";

/** @import { Mark } from "/static/js/board.js" */
/** @import { Layout } from "./view.js" */

/**
 * @param {Layout} layout
 * @param {Mark} mark
 */
export function adviceOn(layout, mark) {
  if (mark.at) return [ring(mark, layout.place(mark.at), 0.4)];
  const kick = layout.view.penalty?.kicks.find(({ move }) => move === mark.move);
  return [arrow(mark, layout.walk(kick?.spans ?? mark.move ?? ""), 0.17)];
}
