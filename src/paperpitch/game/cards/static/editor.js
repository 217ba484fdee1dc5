/** Sets up a Card Soccer position. The ball is held by whoever stands on it. */

import { DraftSheet, disc, lines, nearest, ruling } from "/static/js/analysis/draft-sheet.js";
import { svg, text } from "/static/js/dom.js";
import { gettext } from "/static/js/i18n.js";

/** @import { CreateEditor, Point } from "/static/js/analysis/draft-sheet.js" */
/** @import { Seat } from "/static/js/board.js" */

/** @typedef {Point & {seat: Seat, number: number}} Man On timeout, he stands east of the board. */

const [COLUMNS, ROWS] = [6, 10];
const BALL_ASIDE = 0.27;

/** @type {(value: number, low: number, high: number) => number} */
const between = (value, low, high) => Math.min(Math.max(Math.round(value), low), high);

/** @type {CreateEditor} */
export const createEditor = (root, host) => {
  const layer = svg("g");
  /** @type {Man[]} */
  let men = [];
  let ball = { x: 2, y: 4 };
  /** @type {Seat} The side that has the ball, or had it last. */
  let seat = 0;
  let [score, turns] = ["0_0", "0"];

  /** @param {Point} space */
  const menOn = (space) => men.filter(({ x, y }) => x === space.x && y === space.y);
  const holder = () => menOn(ball).find((man) => man.seat === seat) ?? menOn(ball)[0];

  /** @param {Man} man Those who share a space stand side by side. */
  function placeOf(man) {
    const crowd = menOn(man);
    const aside = (crowd.indexOf(man) - (crowd.length - 1) / 2) * (0.7 / crowd.length);
    return { x: man.x + aside, y: man.y };
  }

  function ballPlace() {
    const man = holder();
    return man ? { x: placeOf(man).x + BALL_ASIDE, y: man.y - BALL_ASIDE } : ball;
  }

  /**
   * @param {Man | null} man Null for the ball.
   * @param {Point} to
   */
  function put(man, to) {
    const x = between(to.x, 0, man?.number ? COLUMNS : COLUMNS - 1);
    if (man) {
      const carries = man === holder() && x < COLUMNS;
      Object.assign(man, { x, y: man.number ? between(to.y, 1, ROWS - 2) : man.y });
      if (carries) ball = { x, y: man.y };
    } else {
      const space = { x, y: between(to.y, 0, ROWS - 1) };
      ball = menOn(space).length ? space : { x, y: between(to.y, 1, ROWS - 2) };
    }
    show();
  }

  const whole = { left: -0.7, bottom: -0.7, width: COLUMNS + 1.3, height: ROWS + 0.4 };
  const sheet = new DraftSheet(root, whole, {
    tap(point) {
      put(null, point);
      settle();
    },
    drag(from) {
      const things = [
        ...men.map((man) => ({ ...placeOf(man), man })),
        { ...ballPlace(), man: null },
      ];
      const taken = nearest(things, from, 0.6);
      if (!taken) return null;
      const [was, ballWas] = [{ ...(taken.man ?? ball) }, ball];
      const carries = taken.man === holder();
      return {
        move(to) {
          put(taken.man, to);
          // A player who only passes over the ball does not take it along.
          if (taken.man && !carries) ball = ballWas;
          show();
        },
        release: settle,
        cancel() {
          put(taken.man, was);
          ball = ballWas;
          show();
        },
      };
    },
  });
  const board = svg("g", { transform: "translate(-0.5 0.5)" }, ruling([0, 0], [COLUMNS, ROWS]));
  // biome-ignore format: one corner a pair
  board.append(
    lines("edge", [[[0, 0], [COLUMNS, 0], [COLUMNS, ROWS], [0, ROWS], [0, 0]]]),
    lines("pencil", [1, ROWS - 1].map((y) => [[0, y], [COLUMNS, y]])),
  );
  sheet.element.append(board, layer);

  function settle() {
    seat = holder()?.seat ?? seat;
    host.changed();
  }

  function show() {
    const drawn = men.map((man) => {
      const { x, y } = placeOf(man);
      const number = text({ x, y: -y }, 0.4, String(man.number));
      return svg("g", { "data-seat": man.seat }, disc("man", { x, y }, 0.33), number);
    });
    layer.replaceChildren(...drawn, disc("marble pen", ballPlace(), 0.17));
  }

  return {
    sheet,
    tools: {
      move: {
        name: "",
        hint: gettext("Drag players and the ball. Off to the right is timeout."),
      },
    },
    headline: (side) =>
      holder()
        ? gettext("{side} has the ball", { side })
        : gettext("{side} had the ball last", { side }),
    load([south = "", north = "", carried = "", goals = "0_0", played = "0", phase]) {
      men = [south, north].flatMap((team, side) =>
        host.view.players[side].map(
          (/** @type {number[]} */ usual, /** @type {number} */ number) => {
            const place = team.split("_")[number] ?? "";
            const [x, y] = /^[0-5]\d$/.test(place) ? [...place].map(Number) : usual;
            return { x: place === "out" ? COLUMNS : x, y, seat: side, number };
          },
        ),
      );
      const [side, how, which = "1"] = carried.split("_");
      seat = side === "1" ? 1 : 0;
      const held = men[5 * seat + Number(which)] ?? men[1];
      ball = how === "loose" ? { x: Number(which[0]) || 0, y: Number(which[1]) || 0 } : { ...held };
      [score, turns] = phase === "over" ? ["0_0", "0"] : [goals, played];
      show();
    },
    readings() {
      const teams = [0, 1].map((side) =>
        men
          .filter((man) => man.seat === side)
          .map(({ x, y }) => (x === COLUMNS ? "out" : `${x}${y}`))
          .join("_"),
      );
      const man = holder();
      const carried = man ? `${man.seat}_held_${man.number}` : `${seat}_loose_${ball.x}${ball.y}`;
      return [[...teams, carried, score, turns, "orders"]];
    },
    seat: () => seat,
    choose(chosen) {
      seat = chosen;
      // The ball goes to that side's centre, unless it is loose or one of them is on it.
      if (holder() && holder().seat !== seat) {
        const { x, y } =
          men.find((man) => man.seat === seat && man.number && man.x < COLUMNS) ?? ball;
        ball = { x, y };
      }
      show();
    },
  };
};
