/** The note under the board: whose turn it is, what just happened, and how the game ended. */

import { find, set } from "../dom.js";
import { gettext } from "../i18n.js";
import { onOneScreen } from "./timeline.js";

/** @import { Start, Table } from "./protocol.js" */
/** @import { Timeline } from "./timeline.js" */

const BLINK_MS = 250;
let blink = 0;

const note = find("#status", HTMLElement);
const rematch = find("#rematch", HTMLButtonElement);

/**
 * @param {Table} table
 * @param {[string, string]} sides
 */
function turnHeadline(table, sides) {
  const { seat, to_move } = table;
  if (seat !== null && to_move.includes(seat)) {
    if (onOneScreen(table)) return gettext("{side} to play", { side: sides[seat] });
    return table.secret ? gettext("Choose in secret") : gettext("Your turn");
  }
  if (to_move.length > 1) return gettext("Both sides are choosing");
  const side = sides[to_move[0]];
  if (table.seats[to_move[0]]?.computer) return gettext("{side} is thinking…", { side });
  return seat === null
    ? gettext("{side} to play", { side })
    : gettext("Waiting for {side}", { side });
}

/**
 * @param {Table} table
 * @param {NonNullable<Table["outcome"]>} outcome
 * @param {Start} start
 */
function result(table, { winner, reason: code }, { sides, reasons }) {
  const reason = reasons[code];
  if (winner === null) {
    return {
      mood: "over",
      headline: gettext("A draw"),
      line: gettext("A draw: {reason}", { reason }),
    };
  }
  const side = sides[winner];
  const line = gettext("{side} wins: {reason}", { side, reason });
  if (table.seat === null || onOneScreen(table)) {
    return { mood: "won", headline: gettext("{side} wins!", { side }), line };
  }
  if (table.seat === winner) return { mood: "won", headline: gettext("You win!"), line };
  return { mood: "over", headline: gettext("You lose"), line };
}

/**
 * @param {Timeline} timeline
 * @param {Start} start
 * @param {string} line The board's own words.
 */
function wording(timeline, start, line) {
  const { present, past, steps } = timeline;
  if (past !== null) {
    const headline = gettext("Move {number} of {all}", { number: past, all: steps.length });
    return { mood: "past", headline, line };
  }
  if (present.outcome) return result(present, present.outcome, start);
  if (present.status === "waiting") {
    const headline = gettext("Waiting for a second player");
    return { mood: "calm", headline, line: gettext("A toss will decide who starts.") };
  }
  if (timeline.animating) {
    const [first, second] = present.to_move.map((seat) => start.sides[seat]);
    const both = present.secret || second;
    const headline = both ? gettext("Both are in") : gettext("{side} plays", { side: first });
    return { mood: "passing", headline, line };
  }
  if (timeline.pending) return { mood: "passing", headline: gettext("Sending…"), line };
  const mood = timeline.mover === null ? "calm" : "yours";
  return { mood, headline: turnHeadline(present, start.sides), line };
}

/** @param {Table} table */
function rematchLabel({ rematch, offers, seat }) {
  if (rematch) return gettext("Next game");
  if (offers.rematch === undefined) return gettext("Rematch");
  return offers.rematch === seat ? gettext("Offered…") : gettext("Accept rematch");
}

/**
 * A screen reader repeats a live region whenever its text is set.
 * @param {string} selector
 * @param {string} text
 */
function write(selector, text) {
  const element = find(selector, HTMLElement);
  if (element.textContent !== text) element.textContent = text;
}

/**
 * A state that passes in a blink is never shown, so that the note does not flicker.
 * @param {string} mood
 * @param {string} headline
 */
function showHeadline(mood, headline) {
  const show = () => {
    set(note, { "data-mood": mood });
    write("#headline", headline);
  };
  clearTimeout(blink);
  if (mood === "passing" && note.dataset.mood !== mood) blink = setTimeout(show, BLINK_MS);
  else show();
}

/**
 * @param {Timeline} timeline
 * @param {Start} start
 * @param {string} boardLine
 */
export function showStatus(timeline, start, boardLine) {
  const { present, past } = timeline;
  const { mood, headline, line } = wording(timeline, start, boardLine);
  showHeadline(mood, headline);
  write("#line", line);
  find("#to-present", HTMLElement).hidden = past === null;
  rematch.hidden = past !== null || !present.outcome || (present.seat === null && !present.rematch);
  rematch.disabled = present.seat !== null && present.offers.rematch === present.seat;
  rematch.textContent = rematchLabel(present);
}
