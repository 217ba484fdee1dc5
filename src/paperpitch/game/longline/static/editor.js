/** Sets up a Long Line position. A penalty is due just when no line can be drawn from the ball. */

import { disc } from "/static/js/analysis/draft-sheet.js";
import { nameOf, Pencil, TOOLS } from "/static/js/analysis/pencil.js";
import { gettext } from "/static/js/i18n.js";

/** @import { CreateEditor, Point } from "/static/js/analysis/draft-sheet.js" */
/** @import { Seat } from "/static/js/board.js" */

const DEAD_BALLS = 3;

/** @type {CreateEditor} */
export const createEditor = (root, host) => {
  const [width, height, gate, goals] = ["width", "height", "gate", "goals"].map((name) =>
    Number(host.options[name]),
  );
  let ball = { x: width / 2, y: height / 2 };
  /** @type {Seat} */
  let seat = 0;
  let match = ["0_0", "0", "0"];

  /** @param {Point} dot A kick can reach a post, and any line the middle of a gate. */
  const isInside = ({ x, y }) => {
    const reach = Math.abs(x - width / 2) <= gate / 2 ? 0 : 1;
    return x > 0 && x < width && y >= reach && y <= height - reach;
  };

  const pencil = new Pencil(root, host, {
    width,
    height,
    gate,
    allows: ({ from, to }) => isInside(from) && isInside(to),
    marks: () => [disc("marble", ball, 0.27)],
    placeBall(dot) {
      if (isInside(dot)) ball = dot;
    },
  });

  return {
    sheet: pencil.sheet,
    tools: {
      ...TOOLS,
      ball: { name: gettext("Ball"), hint: gettext("Put the ball on any dot of the line.") },
    },
    headline: (side) => gettext("{side} to play", { side }),
    load([lines = "", at = "", score = "0_0", dead = "0", turns = "0", , mover]) {
      pencil.load(lines);
      const [x, y] = at.split("_").map(Number);
      ball = pencil.pen = Number.isInteger(x + y) ? { x, y } : pencil.centre;
      seat = mover === "1" ? 1 : 0;
      const over = score.split("_").includes(String(goals)) || Number(dead) >= DEAD_BALLS;
      match = over ? ["0_0", "0", turns] : [score, dead, turns];
      pencil.show();
      pencil.sheet.keepInSight(ball);
    },
    readings: () =>
      ["-", "stuck"].map((kick) => [pencil.field, nameOf(ball), ...match, kick, String(seat)]),
    seat: () => seat,
    choose(chosen) {
      seat = chosen;
    },
  };
};
