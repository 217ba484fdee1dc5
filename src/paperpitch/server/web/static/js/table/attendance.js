/** Tells the server whether the player can see the board, since their clock waits until they can. */

import { find } from "../dom.js";
import { gettext } from "../i18n.js";
import { attend, connect, onFrame, onTable, start, table } from "./hub.js";
import { onOneScreen } from "./timeline.js";

/** @import { Table } from "./protocol.js" */

const cover = find("#cover", HTMLDialogElement);
let here = true;
/** The choice that the cover was last put up for. */
let coveredFor = "";

function isHere() {
  return !document.hidden && !cover.open;
}

function report() {
  const { status, seat, arrived } = table;
  const awaited = status === "playing" && seat !== null && !arrived.includes(seat);
  if (isHere() === here && !(here && awaited)) return;
  here = isHere();
  attend(here);
}

/**
 * Two on one screen get a cover between their secret choices.
 * @param {Table} table
 */
function showCover(table) {
  const between = onOneScreen(table) && table.secret && table.to_move.length === 1;
  const choice = between ? `${table.seat}:${table.next_number}` : "";
  if (choice === coveredFor) return;
  coveredFor = choice;
  if (!between) return cover.close();
  const side = start.sides[table.to_move[0]];
  find("h2", HTMLElement, cover).textContent = gettext("Pass the screen to {side}", { side });
  if (!cover.open) cover.showModal();
}

/** Opens the socket, once the page can take events. */
export function setUpAttendance() {
  onTable(showCover);
  here = isHere();
  connect(here);
  onTable(report);
  // An arrival that the server could not store is tried again.
  onFrame("heartbeat", report);
  cover.onclose = report;
  document.addEventListener("visibilitychange", report);
}
