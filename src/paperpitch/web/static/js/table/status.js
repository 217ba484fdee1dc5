/** The note under the board: whose turn it is, what just happened, and how the game ended. */

import { find, set } from "../dom.js";
import { gettext } from "../i18n.js";
import { claimant, lateSeats } from "./clocks.js";
import { terms } from "./hub.js";
import { onOneScreen } from "./timeline.js";

/** @import { Start, Table } from "./protocol.js" */
/** @import { Timeline } from "./timeline.js" */

const BLINK_MS = 250;
let blink = 0;

const note = find("#status", HTMLElement);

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
  if (code === "aborted") {
    return table.seats.includes(null)
      ? {
          mood: "over",
          headline: gettext("This table has closed"),
          line: gettext("Nobody sat down."),
        }
      : { mood: "over", headline: gettext("The game is aborted"), line: gettext("Nobody wins.") };
  }
  if (code === "time" && winner === null) {
    const headline = terms.event ? gettext("Both sides lose") : gettext("A draw");
    return { mood: "over", headline, line: gettext("Neither side moved in time.") };
  }
  if (winner === null) {
    return {
      mood: "over",
      headline: gettext("A draw"),
      line: gettext("A draw: {reason}", { reason }),
    };
  }
  const side = sides[winner];
  const line =
    code === "resigned"
      ? gettext("{side} resigned.", { side: sides[1 - winner] })
      : gettext("{side} wins: {reason}", { side, reason });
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
  return lateness(present, start.sides, line) ?? turn(timeline, start, line);
}

/**
 * @param {Table} table
 * @param {[string, string]} sides
 * @param {string} line
 */
function lateness(table, sides, line) {
  const [late] = lateSeats();
  if (late === undefined) return null;
  if (table.seat !== null && lateSeats().includes(table.seat) && !onOneScreen(table)) {
    return { mood: "late", headline: gettext("Time is up: move now!"), line };
  }
  if (lateSeats().length > 1) return null;
  const headline = gettext("{side} is out of time", { side: sides[late] });
  const choice = claimant() !== null && !onOneScreen(table);
  return {
    mood: "late",
    headline,
    line: choice ? gettext("You may also wait.") : line,
  };
}

/**
 * @param {Timeline} timeline
 * @param {Start} start
 * @param {string} line
 */
function turn(timeline, start, line) {
  const mood = timeline.mover === null ? "calm" : "yours";
  return { mood, headline: turnHeadline(timeline.present, start.sides), line };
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
  const { past } = timeline;
  const { mood, headline, line } = wording(timeline, start, boardLine);
  showHeadline(mood, headline);
  write("#line", line);
  find("#to-present", HTMLElement).hidden = past === null;
  find("#claim", HTMLElement).hidden = past !== null || claimant() === null;
}
