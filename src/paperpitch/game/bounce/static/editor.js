/** Sets up a Paper Soccer position. The ball is wherever the line ends. */

import { disc } from "/static/js/analysis/draft-sheet.js";
import { nameOf, Pencil, TOOLS } from "/static/js/analysis/pencil.js";
import { gettext } from "/static/js/i18n.js";

/** @import { CreateEditor } from "/static/js/analysis/draft-sheet.js" */
/** @import { Seat } from "/static/js/board.js" */

/** @type {CreateEditor} */
export const createEditor = (root, host) => {
  const [width, height] = [Number(host.options.width), Number(host.options.height)];
  /** @type {Seat} */
  let seat = 0;

  /** One stroke from the centre has one loose end. */
  function looseEnds() {
    const ends = new Map();
    for (const dot of [pencil.centre, ...pencil.spans.flatMap(({ from, to }) => [from, to])]) {
      if (!ends.delete(nameOf(dot))) ends.set(nameOf(dot), dot);
    }
    return [...ends.values()];
  }

  const pencil = new Pencil(root, host, {
    width,
    height,
    gate: 2,
    allows({ from, to }) {
      const [x, y] = [(from.x + to.x) / 2, (from.y + to.y) / 2];
      const inGoal = Math.abs(x - width / 2) < 1 && y > -1 && y < height + 1;
      return inGoal || (x > 0 && x < width && y > 0 && y < height);
    },
    marks() {
      const ends = looseEnds();
      return ends.map((end) => disc(ends.length > 1 ? "amiss" : "marble", end, 0.22));
    },
  });

  return {
    sheet: pencil.sheet,
    tools: TOOLS,
    headline: (side) => gettext("{side} to play", { side }),
    load([lines = "", mover]) {
      pencil.load(lines);
      seat = mover === "1" ? 1 : 0;
      pencil.pen = looseEnds().at(-1) ?? pencil.centre;
      pencil.show();
    },
    readings: () => [[pencil.field, String(seat)]],
    seat: () => seat,
    choose(chosen) {
      seat = chosen;
    },
  };
};
