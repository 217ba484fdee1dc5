/** What just happened, in words. */

import { gettext } from "/static/js/i18n.js";

/** @import {View} from "./view.js" */

/**
 * The word that is stamped on the sheet as a move ends, if any.
 * @param {View} view After the move.
 */
export function headline({ last, penalty }) {
  if (last && last.scorer !== null) {
    return last.scorer === last.seat ? gettext("Goal!") : gettext("Own goal!");
  }
  if (last?.dead_ball) return gettext("Dead ball");
  return penalty?.why === "stuck" ? gettext("Penalty!") : "";
}

/**
 * Why play stands as it does, when that is more than one line following another.
 * @param {View} view
 * @param {[string, string]} sides
 */
export function explanation({ last, penalty, to_move: [seat], dead_balls }, sides) {
  if (!last || seat === undefined) return "";
  const names = { mover: sides[seat], other: sides[1 - seat] };
  if (last.dead_ball) {
    return gettext("Dead ball {number} of 3: no kick was possible. {mover} starts afresh.", {
      ...names,
      number: dead_balls,
    });
  }
  if (penalty?.why === "stuck") {
    return gettext("Penalty: {other} has no line to draw, so {mover} kicks.", names);
  }
  if (penalty?.why === "used-dot") {
    return gettext("The kick ended on a used dot, so {mover} kicks again.", names);
  }
  if (penalty) return gettext("{other} still has no line, so {mover} kicks again.", names);
  if (last.scorer === null) return "";
  return gettext("{other} has the goal. {mover} starts again from the centre.", names);
}
