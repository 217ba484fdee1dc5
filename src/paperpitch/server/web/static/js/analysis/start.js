/** What a page that extends `free-board.html` is served with, and the note beside its board. */

import { find, set } from "../dom.js";
import { gettext } from "../i18n.js";

/** @import { Seat } from "../board.js" */
/** @typedef {{winner: Seat | null, reason: string}} Outcome */

/** @type {{game: string, sides: [string, string], reasons: Record<string, string>} & Record<string, any>} */
export const start = JSON.parse(find("#start", HTMLScriptElement).text);

/** @type {string | null} The text of the position that the moves start from, if it is not the usual. */
export const origin = start.tree?.position ?? start.position ?? null;

/**
 * @param {string} headline
 * @param {string} line
 * @param {"calm" | "yours" | "won" | "over" | "past"} mood
 */
export function note(headline, line = "", mood = "calm") {
  set(find("#status", HTMLElement), { "data-mood": mood });
  for (const [id, text] of Object.entries({ headline, line })) {
    const element = find(`#${id}`, HTMLElement);
    // A screen reader repeats a live region whenever its text is set.
    if (element.textContent !== text) element.textContent = text;
  }
}

/** @param {Outcome} outcome */
export function resultOf({ winner, reason: code }) {
  const reason = start.reasons[code];
  if (winner === null) return reason ? gettext("A draw: {reason}", { reason }) : gettext("A draw");
  const side = start.sides[winner];
  return reason
    ? gettext("{side} wins: {reason}", { side, reason })
    : gettext("{side} wins!", { side });
}
