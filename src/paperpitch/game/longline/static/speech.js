/** Long Line in words, for a screen reader. */

import { gettext } from "/static/js/i18n.js";
import { clockwise, dotAt, extentOf, headingsOf } from "/static/js/narrator.js";
import { Layout, linesIn } from "./view.js";

/** @import {Scene} from "/static/js/board.js" */
/** @import {Point, View} from "./view.js" */

/**
 * @param {View} view
 * @param {Point} point
 */
function named({ height }, { x, y }) {
  return dotAt({ x, y: height - y });
}

/** @param {Scene<View>} scene */
function ballAt({ view, bottom }) {
  const [, row] = view.ball;
  if (row < 0 || row > view.height) return gettext("The ball is in the net.");
  return gettext("The ball is on {dot}.", { dot: named(view, new Layout(view, bottom).ball) });
}

/**
 * The move that is being chosen, and how it can go on.
 * @param {Scene<View>} scene
 * @param {string} chosen
 */
export function draftOf({ view, bottom }, chosen) {
  const moves = view.penalty?.kicks.map(({ move }) => move.slice(1)) ?? linesIn(view.lines);
  const spans = chosen.replace("p", "");
  const onward = moves.filter((move) => move.startsWith(spans)).map((move) => move[spans.length]);
  const ways = clockwise(onward.filter(Boolean), bottom).map((digit) => headingsOf(digit, bottom));
  const said = [
    spans && gettext("So far: {headings}.", { headings: headingsOf(spans, bottom) }),
    ways.length ? gettext("You can go: {headings}.", { headings: ways.join("; ") }) : "",
  ];
  return said.filter(Boolean);
}

/** @type {import("/static/js/narrator.js").Speech<View>} */
export const speech = {
  moment: ({ sheet, last }) => JSON.stringify([sheet.length, last]),

  news(scene, sides) {
    const { last } = scene.view;
    if (!last) return [ballAt(scene)];
    const values = { side: sides[last.seat], headings: headingsOf(last.spans, scene.bottom) };
    const move = last.kick
      ? gettext("{side} kicks {headings}.", values)
      : gettext("{side} goes {headings}.", values);
    return [move, ballAt(scene)];
  },

  choices: (scene) => draftOf(scene, ""),

  position(scene, sides) {
    const { view, bottom } = scene;
    const nobody = gettext("In pencil");
    const spans = view.sheet.match(/[a-z]\d+/gi)?.map((word) => word.slice(1)) ?? [];
    const strokes = new Layout(view, bottom).strokes().map(({ seat, points }, index) =>
      gettext("{side}, from {dot}: {headings}.", {
        side: seat === null ? nobody : sides[seat],
        dot: named(view, points[0]),
        headings: headingsOf(spans[index], bottom),
      }),
    );
    return [...extentOf(view, view.gate, sides[bottom]), ballAt(scene), ...strokes.reverse()];
  },
};
