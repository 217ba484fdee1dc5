/** Shows one who comes back to a game over days what has happened since their own last move. */

import { onTable, table } from "./hub.js";

/** @import { Timeline } from "./timeline.js" */

const KEY = `seen-${table.id}`;

/** @param {Timeline} timeline */
export function setUpRecap(timeline) {
  const note = () => document.hidden || sessionStorage.setItem(KEY, String(timeline.present.seq));
  const recap = () => {
    const { steps, present } = timeline;
    if (document.hidden || present.seat === null) return;
    const seen = Number(sessionStorage.getItem(KEY));
    // Whoever makes the second of two secret moves is there to see them revealed.
    const known = steps.findLastIndex(
      ({ seq, moves }) => seq <= seen || moves.at(-1)?.seat === present.seat,
    );
    timeline.recap(known + 1);
    note();
  };
  recap();
  onTable(note);
  document.addEventListener("visibilitychange", recap);
}
