/** Sets up a Paperball position. Whatever is changed is in open play. */

import { DraftSheet, disc, lines, nearest, outline } from "/static/js/analysis/draft-sheet.js";
import { svg, text } from "/static/js/dom.js";
import { gettext } from "/static/js/i18n.js";

/** @import { CreateEditor, Point } from "/static/js/analysis/draft-sheet.js" */
/** @import { Seat } from "/static/js/board.js" */

/** @typedef {Point & {angle: number}} Body */

const TURN_DEGREES = 15;
const GRIP_PIXELS = 26;

/** @type {CreateEditor} */
export const createEditor = (root, host) => {
  const { pitch, line_ups: lineUps } = host.view;
  const [width, length] = pitch.size;
  const [size, corks] = [Number(host.options.team_size), host.options.pieces === "cork"];
  const layer = svg("g");
  /** @type {Body[]} The ball, and then each team. */
  let bodies = [];
  /** @type {Seat} */
  let seat = 0;
  let [formations, score, flicks] = ["", "", ""];

  /** @param {Point} point */
  const bodyAt = (point) => nearest(bodies, point, Math.max(4, GRIP_PIXELS / sheet.scale));

  /**
   * @param {Body} body
   * @param {Point} to It stops at the edge of the pitch.
   */
  function put(body, { x, y }) {
    const turn = (body.angle * Math.PI) / 180;
    const spread = corks ? 1 : Math.abs(Math.sin(turn)) + Math.abs(Math.cos(turn));
    const reach = 0.05 + (body === bodies[0] ? pitch.radii.ball : pitch.radii.piece * spread);
    body.x = Math.min(Math.max(x, reach), width - reach);
    body.y = Math.min(Math.max(y, reach), length - reach);
    show();
  }

  const whole = { left: -3, bottom: -5, width: width + 6, height: length + 10 };
  const sheet = new DraftSheet(root, whole, {
    tap(point) {
      const body = bodyAt(point);
      if (!body || body === bodies[0] || corks) return;
      body.angle = (body.angle + TURN_DEGREES) % 360;
      put(body, body);
      host.changed();
    },
    drag(from) {
      const body = bodyAt(from);
      if (!body) return null;
      const { x, y } = body;
      return {
        move: (to) => put(body, { x: x + to.x - from.x, y: y + to.y - from.y }),
        release: host.changed,
        cancel: () => put(body, { x, y }),
      };
    },
  });
  // biome-ignore format: one corner a pair
  const halfway = lines("ruling", [[[0, length / 2], [width, length / 2]]]);
  sheet.element.append(
    halfway,
    ...outline(width, length, pitch.posts[1] - pitch.posts[0], 3),
    layer,
  );

  function show() {
    const r = pitch.radii.piece;
    const pieces = bodies.slice(1).map(({ x, y, angle }, index) => {
      const transform = `translate(${x} ${-y}) rotate(${angle})`;
      const square = { class: "man", x: -r, y: -r, width: 2 * r, height: 2 * r, transform };
      const shape = corks ? disc("man", { x, y }, r) : svg("rect", square);
      const number = text({ x, y: -y }, 3, String(index % size));
      return svg("g", { "data-seat": Math.floor(index / size) }, shape, number);
    });
    layer.replaceChildren(...pieces, disc("marble", bodies[0], pitch.radii.ball));
  }

  return {
    sheet,
    tools: {
      move: {
        name: "",
        hint: corks
          ? gettext("Drag the pieces and the ball.")
          : gettext("Drag the pieces and the ball. Tap a piece to turn it."),
      },
    },
    headline: (side) => gettext("{side} to play", { side }),
    load([names, places = "", goals, played, phase, mover]) {
      const numbers = places.split("_").map(Number);
      const [{ name, pieces }] = lineUps;
      const given = numbers.length === 3 * (1 + 2 * size) && numbers.every(Number.isFinite);
      bodies = [host.view.ball, ...pieces.flat()].map(([x, y, angle], index) => {
        const [east, north, turn] = numbers.slice(3 * index);
        return given ? { x: east / 100, y: north / 100, angle: turn / 10 } : { x, y, angle };
      });
      formations = given ? names : `${name}_${name}`;
      [score, flicks] = given && phase !== "over" ? [goals, played] : ["0_0", "0"];
      seat = mover === "1" ? 1 : 0;
      show();
    },
    readings() {
      const places = bodies.flatMap(({ x, y, angle }) => [100 * x, 100 * y, 10 * angle]);
      return [[formations, places.map(Math.round).join("_"), score, flicks, "play", String(seat)]];
    },
    seat: () => seat,
    choose(chosen) {
      seat = chosen;
    },
  };
};
