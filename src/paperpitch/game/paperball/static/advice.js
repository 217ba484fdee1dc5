/** The marks of a review on a Paperball pitch: how a flick is made and how it runs, or placings. */

import { arrow, group, ring } from "/static/js/advice.js";
import { svg } from "/static/js/dom.js";
import { gettext } from "/static/js/i18n.js";
import { aimOf, marksOf } from "./aim.js";
import { BALL, bodiesOf, distance, posesOf } from "./view.js";
import { lineInWords, touchInWords } from "./words.js";

/** @import { Mark, Scene } from "/static/js/board.js" */
/** @import { Aim } from "./aim.js" */
/** @import { Stage } from "./stage.js" */
/** @import { Animation, View } from "./view.js" */

// In pitch units.
const SHORTEST_RUN = 1.5;
const LINE_HEIGHT = 4.8;
/** The places along the pitch where a caption may stand. */
const CAPTION_ROWS = [12, 22, 32, 42, 58, 68, 78, 88];

/**
 * The flick or swing that a mark recommends.
 * @param {View} view
 * @param {Mark} mark
 */
export function advisedAim(view, { kind, move, seat }) {
  return kind === "good" && move ? aimOf(view, seat ?? view.to_move[0], move) : null;
}

/**
 * @param {Stage} stage
 * @param {Scene<View>} scene
 * @param {Mark} mark
 */
export function adviceOn(stage, { view, seat: mover }, mark) {
  /** @param {number[]} point */
  const place = (point) => {
    const [x, y] = stage.onScreen(point);
    return { x, y };
  };
  if (mark.at) return [ring(mark, place(mark.at), 3.6)];
  const [kind, ...parts] = (mark.move ?? "").split(":");
  const seat = mark.seat ?? view.to_move[0];
  if (kind === "arrange") {
    return parts.map((placing) => {
      const [piece, ...to] = placing.split(/[@,]/).map(Number);
      return arrow(mark, [place(posesOf(view)[bodiesOf(view, seat)[piece]]), place(to)], 0.6);
    });
  }
  const aim = aimOf(view, seat, mark.move ?? "");
  if (!aim) return [];
  const [pushed, rolled] = mark.animation ? runsOf(mark.animation) : [[], []];
  const good = mark.kind === "good";
  return [
    ring(mark, place(posesOf(view)[aim.body]), 3.8),
    ...(pushed.length > 1 ? [arrow(mark, pushed.map(place), 0.45)] : []),
    ...(rolled.length > 1 ? [arrow(mark, rolled.map(place), 0.8)] : []),
    ...(good || !mark.animation ? [group(mark, ...marksOf(stage, view, aim, true))] : []),
    ...(good ? [group(mark, caption(stage, view, aim, mover === seat))] : []),
  ];
}

/**
 * An aim's numbers as the controls word them, where they hide least.
 * @param {Stage} stage
 * @param {View} view
 * @param {Aim} aim
 * @param {boolean} playable
 */
function caption(stage, view, aim, playable) {
  const poses = posesOf(view);
  const middle = view.pitch.size[0] / 2;
  const away = (/** @type {number} */ row, /** @type {number[]} */ [, y]) => Math.abs(y - row);
  // The ball and the flicked piece need more room than the rest, for their arrows.
  const room = (/** @type {number} */ row) =>
    Math.min(...poses.map((pose) => away(row, pose)), 10) +
    Math.min(away(row, poses[BALL]), away(row, poses[aim.body]), 30);
  const [row] = [...CAPTION_ROWS].sort((a, b) => room(b) - room(a));
  const [x, y] = stage.onScreen([middle, row]);
  const lines = [
    lineInWords(aim),
    aim.swing ? gettext("A swing about the black pin") : touchInWords(aim.touch),
    ...(playable ? [gettext("Tap piece {piece} twice to copy it", { piece: aim.piece })] : []),
  ];
  const texts = lines.map((line, at) =>
    svg("text", { x, y: y + LINE_HEIGHT * (at - (lines.length - 1) / 2) }, line),
  );
  return svg("g", { class: "caption" }, ...texts);
}

/**
 * The flicked piece's way until the ball moves, and the ball's until it is out.
 * @param {Animation} animation
 */
function runsOf({ body, tracks, crossing }) {
  const [piece, ball] = [body, BALL].map(
    (wanted) => tracks.find((track) => track.body === wanted)?.keys ?? [],
  );
  const ends = [ball[2]?.[0] ?? Infinity, (crossing ?? Infinity) + 0.03];
  return [piece, ball].map((keys, index) => {
    /** @type {number[][]} */
    const run = [];
    for (const [time, ...point] of keys) {
      const far = !run.length || distance(run[run.length - 1], point) >= SHORTEST_RUN;
      if (far && time <= ends[index]) run.push(point);
    }
    return run;
  });
}
