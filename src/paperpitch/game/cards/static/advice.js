/** The marks of a review on the Card Soccer board. */

import { arrow, ring, share } from "/static/js/advice.js";
import { partsOf } from "./draft.js";
import { middle, projected } from "./perspective.js";

/** @import { Mark, Scene } from "/static/js/board.js" */
/** @import { Space, View } from "./view.js" */

/**
 * @param {Scene<View>} scene
 * @param {Mark} mark
 */
export function adviceOn({ view, bottom }, mark) {
  /** @param {Space} space */
  const place = (space) => {
    const { across, along } = middle(space, bottom);
    return projected(across, along);
  };
  if (mark.at) return [ring(mark, place(mark.at), 18)];
  const end = mark.view?.legal[mark.move ?? ""];
  if (!end || mark.seat === undefined) return [];
  const start = view.players[mark.seat][Number(partsOf(mark.move ?? "").player)];
  const to = place(end);
  if (!start) return [ring(mark, to, 15)];
  return [arrow(mark, [place(start), to], 4), share(mark, { x: to.x, y: to.y - 11 }, 13)];
}
