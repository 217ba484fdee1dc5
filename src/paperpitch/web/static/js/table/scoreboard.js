/** The two sides, who holds them, and the score. */

import { find, set } from "../dom.js";
import { gettext } from "../i18n.js";
import { names } from "./hub.js";
import { onOneScreen } from "./timeline.js";

/** @import { Seat } from "../board.js" */
/** @import { Table } from "./protocol.js" */

/** @param {string} computer */
function computerName(computer) {
  if (computer === "random") return gettext("Random bot");
  if (computer === "greedy") return gettext("Greedy bot");
  return gettext("Level {level} bot", { level: computer.replace("level", "") });
}

/**
 * @param {Table} table
 * @param {Seat} seat
 * @param {boolean} present
 */
function holderName(table, seat, present) {
  const holder = table.seats[seat];
  if (table.status === "waiting" || !holder || onOneScreen(table)) return "";
  const named = names[seat];
  if (named) return named.name;
  if (holder.yours) return gettext("You");
  if (holder.computer) return computerName(holder.computer);
  return present ? gettext("Guest") : gettext("Away");
}

/**
 * The viewer's side comes first.
 * @param {Table} table
 * @param {Table} shown The table whose score to give, which may be an earlier one.
 * @param {[string, string]} sides
 * @param {boolean[]} present
 */
export function showScoreboard(table, shown, sides, present) {
  /** @type {Seat[]} */
  const order = table.seat === 1 && !onOneScreen(table) ? [1, 0] : [0, 1];
  document.querySelectorAll(".player").forEach((player, index) => {
    const seat = order[index];
    set(player, {
      "data-seat": seat,
      "data-to-move": shown.to_move.includes(seat),
      "data-away": present[seat] === false,
    });
    find(".side", HTMLElement, player).textContent = sides[seat];
    find(".who", HTMLElement, player).textContent = holderName(table, seat, present[seat] ?? true);
  });
  find("#score", HTMLElement).textContent = order.map((seat) => shown.view.score[seat]).join(":");
}
