/** What a player is offered on the board: whom to pick, and where the one picked can go. */

import { set, svg } from "../../js/dom.js";
import { gettext } from "../../js/i18n.js";
import { isSame, middle, outline, placement } from "./perspective.js";
import { part } from "./stage.js";

/** @import {Scene} from "../../js/board.js" */
/** @import {Draft} from "./draft.js" */
/** @import {Stage} from "./stage.js" */
/** @import {Space, View} from "./view.js" */

/**
 * Makes a part of the picture a button for the keyboard and for screen readers.
 * @param {SVGElement} element
 * @param {() => void} act
 */
export function onActivate(element, act) {
  element.addEventListener("click", act);
  element.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    act();
  });
}

/**
 * The picked player's order that ends on a space. One with the chosen action comes first.
 * @param {Draft} draft
 * @param {Space} space
 */
export function orderTo(draft, space) {
  const { player, action } = draft.parts;
  if (!player) return undefined;
  const orders = [...draft.matching({ player, action }), ...draft.matching({ player })];
  return orders.find((order) => isSame(draft.view.legal[order], space));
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
 * A mark wherever the picked player can run or pass, and an arrow for the order as it stands.
 * @param {Stage} stage
 * @param {Draft} draft
 * @param {(Space | null)[]} team
 */
export function orderMarks(stage, draft, team) {
  const { player, action } = draft.parts;
  const start = player && team[+player];
  if (!start || action === "stay") return [];
  return draft.matching({ player }).flatMap((order) => {
    const end = draft.view.legal[order];
    const kind = order.includes("pass") ? "pass" : "run";
    if (!end) return [];
    if (order === draft.order) {
      const tile = svg("polygon", { class: "goes-to", points: outline(end, stage.bottom, 0.07) });
      return [tile, stage.arrow(start, end, `plan ${kind}`)];
    }
    // A tap on a team-mate picks him.
    if (team.some((space) => isSame(space, end))) return [];
    const transform = placement(middle(end, stage.bottom));
    const mark = kind === "pass" ? part("ball") : svg("ellipse", { rx: 7, ry: 6 });
    return [svg("g", { class: `mark ${kind}`, transform }, mark)];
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
