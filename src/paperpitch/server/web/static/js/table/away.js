/** For a player who will leave this page: going on elsewhere, and being notified. */

import { post, reasonOf } from "../api.js";
import { find } from "../dom.js";
import { onTable, overDays, place, table, toast } from "./hub.js";
import { isPlayer } from "./timeline.js";

/** @import { Table } from "./protocol.js" */

async function goElsewhere() {
  try {
    location.assign((await post("/continue/links", { path: `/t/${table.id}` })).next);
  } catch (error) {
    toast(reasonOf(error));
  }
}

/**
 * An offer stands in the status note until it is taken or put away, once in each browser.
 * @param {string} id
 * @param {(table: Table) => boolean} applies
 */
function offer(id, applies) {
  const notice = document.getElementById(id);
  if (!notice) return;
  const show = () => {
    notice.hidden = !applies(table) || localStorage.getItem(id) !== null;
  };
  notice.addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest("button")) localStorage.setItem(id, "seen");
    show();
  });
  place("banners", notice);
  onTable(show);
}

for (const item of find("#away-items", HTMLElement).querySelectorAll("button")) {
  place("menu", item);
  onTable((now) => item.toggleAttribute("hidden", !isPlayer(now) || now.outcome !== null));
}
for (const button of document.querySelectorAll("[data-elsewhere]")) {
  button.addEventListener("click", goElsewhere);
}
offer("in-chat-app", (now) => isPlayer(now) && !now.outcome);
offer(
  "be-notified",
  ({ seat, to_move, outcome }) => overDays && seat !== null && !outcome && !to_move.includes(seat),
);
