/** What a player is offered on the board: whom to pick, and where the one picked can go. */

import { set, svg } from "/static/js/dom.js";
import { gettext } from "/static/js/i18n.js";
import { onAssistedPress } from "/static/js/narrator.js";
import { kindOf } from "./draft.js";
import { isSame, middle, outline, placement } from "./perspective.js";
import { part } from "./stage.js";

/** @import {Scene} from "/static/js/board.js" */
/** @import {Draft} from "./draft.js" */
/** @import {Stage} from "./stage.js" */
/** @import {Space, View} from "./view.js" */

const STAR = "M0 -11 2.9 -4 10.5 -3.4 4.7 1.5 6.5 8.9 0 4.9 -6.5 8.9 -4.7 1.5 -10.5 -3.4 -2.9 -4Z";
const CROSS = "M-3.5 -3.5l7 7m0 -7l-7 7";

/** @type {Record<ReturnType<typeof kindOf>, () => SVGElement[]>} */
const SIGNS = {
  run: () => [svg("ellipse", { rx: 7, ry: 6 })],
  pass: () => [svg("circle", { r: 8 }), part("ball")],
  shot: () => [svg("path", { d: STAR })],
  "to-goalie": () => [svg("circle", { r: 8 }), svg("path", { d: CROSS })],
};

/**
 * Makes a part of the picture a button for the keyboard and for screen readers.
 * @param {SVGElement} element
 * @param {() => void} act
 */
export function onActivate(element, act) {
  onAssistedPress(element, act);
  element.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    if (!event.repeat) act();
  });
}

/**
 * The picked player's order that a tap on a space means. One with the chosen action comes first.
 * A team-mate's space means an order only once a card of that kind is chosen, and otherwise him.
 * @param {Draft} draft
 * @param {Space} space
 * @param {(Space | null)[]} team
 */
export function orderTo(draft, space, team) {
  const { player, action } = draft.parts;
  if (!player) return undefined;
  const orders = [...draft.matching({ player, action }), ...draft.matching({ player })];
  const order = orders.find((each) => isSame(draft.view.legal[each], space));
  if (!team.some((mate) => isSame(mate, space))) return order;
  return action && order?.includes("pass") === action.includes("pass") && action !== "stay"
    ? order
    : undefined;
}

/**
 * @param {Stage} stage
 * @param {Scene<View>} scene
 * @param {Draft} draft
 * @param {string[]} sides
 */
export function offerPlayers(stage, { view, seat }, draft, sides) {
  stage.figures.forEach((team, side) => {
    team.forEach((element, player) => {
      const offered = side === seat && view.phase === "orders";
      const space = view.players[side][player];
      const name = gettext("{side} {number}", { side: sides[side], number: player });
      const picked = draft.parts.player === String(player) && draft.parts.action !== "stay";
      set(element, {
        role: offered ? "button" : "img",
        tabindex: offered && 0,
        "aria-pressed": offered && String(picked),
        "aria-disabled": offered && String(draft.refusal("player", String(player)) !== null),
        "aria-label": space
          ? gettext("{name}, column {column}, row {row}", { name, column: space[0], row: space[1] })
          : gettext("{name}, on timeout", { name }),
      });
    });
  });
}

/**
 * The order as it stands: its arrow, and the space on which it ends.
 * @param {Stage} stage
 * @param {Draft} draft
 * @param {(Space | null)[]} team
 */
export function planMarks(stage, { order, parts, view }, team) {
  const [start, end] = [team[Number(parts.player)], order && view.legal[order]];
  if (!order || !start || !end) return [];
  const tile = svg("polygon", { class: "goes-to", points: outline(end, stage.bottom, 0.07) });
  return [tile, stage.arrow(start, end, `plan ${order.includes("pass") ? "pass" : "run"}`)];
}

/**
 * A mark wherever the picked player can run or pass. One on a team-mate is faint until a card of
 * its kind is chosen, since a tap would pick him.
 * @param {Stage} stage
 * @param {Draft} draft
 * @param {(Space | null)[]} team
 */
export function orderMarks(stage, draft, team) {
  const { view, parts } = draft;
  if (!parts.player || parts.action === "stay") return [];
  return draft.matching({ player: parts.player }).flatMap((order) => {
    const end = view.legal[order];
    if (!end || orderTo(draft, end, []) !== order) return [];
    const faint = orderTo(draft, end, team) ? "" : " faint";
    const kind = kindOf(order, end);
    const taken = [...view.players.flat(), view.ball].some((space) => isSame(space, end));
    if (order === draft.order && !taken && kind !== "to-goalie") return [];
    const { across, along } = middle(end, stage.bottom);
    const aside = { across: across + 0.3, along: along + 0.24, size: 1 };
    const transform = placement(taken ? aside : { across, along, size: 1 });
    const names = { class: `mark ${kind}${faint}`, "data-order": order, transform };
    return [svg("g", names, ...SIGNS[kind]())];
  });
}

/**
 * The spaces on which a player can come back.
 * @param {Stage} stage
 * @param {View} view
 * @param {(move: string) => void} play
 */
export function placeMarks(stage, view, play) {
  return Object.entries(view.legal).flatMap(([move, space]) => {
    if (!space) return [];
    const tile = svg("polygon", {
      class: "place",
      points: outline(space, stage.bottom, 0.07),
      role: "button",
      tabindex: 0,
      "aria-label": gettext("Back on column {column}", { column: space[0] }),
    });
    onActivate(tile, () => play(move));
    return [tile];
  });
}
