/** The two sides, who holds them, and the score. */

import { computerName } from "../computers.js";
import { find, set } from "../dom.js";
import { gettext, ngettext } from "../i18n.js";
import { names } from "./hub.js";
import { onOneScreen } from "./timeline.js";

/** @import { Seat } from "../board.js" */
/** @import { Table } from "./protocol.js" */

/**
 * @param {Table} table
 * @param {Seat} seat
 * @param {boolean} present
 */
function holderName(table, seat, present) {
  const holder = table.seats[seat];
  if (!holder || table.seats.includes(null) || onOneScreen(table)) return "";
  if (holder.computer) return computerName(holder.computer) ?? "";
  const named = names[seat];
  if (named) return named.name;
  if (holder.yours) return gettext("You");
  return present ? gettext("Guest") : gettext("Away");
}

/**
 * @param {Element} player
 * @param {Table} table
 * @param {Seat} seat
 * @param {boolean} present
 */
function showHolder(player, table, seat, present) {
  const name = holderName(table, seat, present);
  const named = name && !table.seats[seat]?.computer ? names[seat] : null;
  const who = find(".who", HTMLElement, player);
  who.textContent = name;
  const detail = set(find(".detail", HTMLElement, player), {
    "data-guest": named?.mark === "guest",
  });
  detail.textContent = named?.detail ?? "";
  // In a new tab, so that nobody walks away from a running clock.
  const link = { href: named?.href, target: named?.href && "_blank" };
  set(who, { ...link, title: name || null, translate: named && "no" });
  const { yours, computer } = table.seats[seat] ?? {};
  const presence = present ? gettext("At the table") : gettext("Away");
  const hidden = !name || yours || Boolean(computer);
  set(find(".presence", HTMLElement, player), { hidden, "aria-label": presence, title: presence });
}

/** @param {number} count */
export function showSpectators(count) {
  const words = ngettext("{count} spectator", "{count} spectators", count);
  set(find("#watchers", HTMLElement), { hidden: !count, "aria-label": words, title: words });
  find("#watchers span", HTMLElement).textContent = String(count);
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
    showHolder(player, table, seat, present[seat] ?? true);
  });
  find("#score", HTMLElement).textContent = order.map((seat) => shown.view.score[seat]).join(":");
}
