/** The coach's marks on a Paperball pitch: a flick's piece and ball as they run, or placings. */

import { arrow, ring } from "../../js/advice.js";
import { BALL, bodiesOf, distance, offset, posesOf } from "./view.js";

/** @import { Mark } from "../../js/board.js" */
/** @import { Stage } from "./stage.js" */
/** @import { Animation, View } from "./view.js" */

// In pitch units.
const SHORTEST_RUN = 1.5;
const AIM_LENGTH = 14;

/**
 * @param {Stage} stage
 * @param {View} view
 * @param {Mark} mark
 */
export function adviceOn(stage, view, mark) {
  /** @param {number[]} point */
  const place = (point) => {
    const [x, y] = stage.onScreen(point);
    return { x, y };
  };
  if (mark.at) return [ring(mark, place(mark.at), 3.6)];
  const [kind, ...parts] = (mark.move ?? "").split(":");
  const team = bodiesOf(view, mark.seat ?? view.to_move[0]).map((body) => posesOf(view)[body]);
  if (kind === "formation") return [];
  if (kind === "arrange") {
    return parts.map((placing) => {
      const [piece, ...to] = placing.split(/[@,]/).map(Number);
      return arrow(mark, [place(team[piece]), place(to)], 0.6);
    });
  }
  const piece = team[Number(parts[0])];
  const angle = Number(parts[kind === "swing" ? 3 : 1]);
  const aim = [piece, offset([piece[0], piece[1], angle], 0, AIM_LENGTH)];
  const [pushed, rolled] = mark.animation ? runsOf(mark.animation) : [aim, []];
  return [
    ring(mark, place(piece), 3.8),
    ...(pushed.length > 1 ? [arrow(mark, pushed.map(place), 0.45)] : []),
    ...(rolled.length > 1 ? [arrow(mark, rolled.map(place), 0.8)] : []),
  ];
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
