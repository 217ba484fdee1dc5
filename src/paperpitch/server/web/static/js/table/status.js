/** The note under the board: whose turn it is, what just happened, and how the game ended. */

import { find } from "../dom.js";
import { gettext } from "../i18n.js";
import { isSignedOut } from "../viewer.js";
import { claimant, lateSeats } from "./clocks.js";
import { terms } from "./hub.js";
import { showNote } from "./note.js";
import { onOneScreen } from "./timeline.js";

/** @import { Seat } from "../board.js" */
/** @import { Start, Table } from "./protocol.js" */
/** @import { Timeline } from "./timeline.js" */

/** How many steps had been played when the board was last touched. */
let touchedAfter = -1;

/** @param {Timeline} timeline */
export function noteTouch({ steps }) {
  touchedAfter = steps.length;
}

/**
 * On one screen, a reveal leaves the screen with the one who chose last.
 * @param {Timeline} timeline
 */
function isInWrongHands({ present, steps }) {
  const moves = steps.at(-1)?.moves ?? [];
  const revealed = moves.length > 1 && !(present.secret && present.to_move.length === 1);
  const handedOn = touchedAfter === steps.length || moves.at(-1)?.seat === present.seat;
  return onOneScreen(present) && revealed && !handedOn;
}

/** @param {string} clause */
function sentenceOf(clause) {
  return `${clause.charAt(0).toUpperCase()}${clause.slice(1)}.`;
}

/**
 * A claim against one who has never moved aborts the game.
 * @param {Table} table
 */
function claimAborts({ moved }) {
  return lateSeats().some((seat) => !moved.includes(seat));
}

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
  if (code === "declined") {
    return { mood: "over", headline: gettext("This table has closed"), line: sentenceOf(reason) };
  }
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
  if (winner === null)
    return { mood: "over", headline: gettext("A draw"), line: sentenceOf(reason) };
  const side = sides[winner];
  const resigned = code === "resigned" && gettext("{side} resigned.", { side: sides[1 - winner] });
  if (table.seat === null || onOneScreen(table)) {
    const headline = gettext("{side} wins!", { side });
    return { mood: "won", headline, line: resigned || sentenceOf(reason) };
  }
  const line = resigned || gettext("{side} wins: {reason}", { side, reason });
  if (table.seat === winner) return { mood: "won", headline: gettext("You win!"), line };
  return { mood: "over", headline: gettext("You lose"), line };
}

/**
 * @param {Timeline} timeline
 * @param {Start} start
 * @param {string} line The board's own words.
 */
function wording(timeline, start, line) {
  const { present, past } = timeline;
  if (isSignedOut()) {
    const line = gettext("This page no longer follows the game.");
    return { mood: "late", headline: gettext("You are signed out"), line };
  }
  if (past !== null) return lateness(present, start.sides, "") ?? history(timeline, start, line);
  if (present.seat_moved && !present.outcome) {
    const line = gettext("It is on another device now. Here you can only watch.");
    return { mood: "past", headline: gettext("Your seat has moved"), line };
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
 * Looking at earlier moves must not hide what the present asks of the player.
 * @param {Timeline} timeline
 * @param {Start} start
 * @param {string} boardLine
 */
function history({ present, position, steps }, start, boardLine) {
  const { seat, outcome, clocks } = present;
  const headline = gettext("Move {number} of {all}", { number: position, all: steps.length });
  let line = boardLine;
  if (outcome) line ||= result(present, outcome, start).headline;
  else if (seat !== null && clocks?.running.includes(seat))
    line = gettext("Your clock is running.");
  else if (seat !== null && present.to_move.includes(seat)) line ||= gettext("Your turn");
  return { mood: "past", headline, line };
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
  if (claimant() === null || onOneScreen(table)) return { mood: "late", headline, line };
  const choice = claimAborts(table)
    ? gettext("They have not moved, so nobody wins. You may also wait.")
    : gettext("You may also wait.");
  return { mood: "late", headline, line: choice };
}

/**
 * @param {Table} table
 * @param {Seat} absent
 */
function waitForAbsent({ clocks, seat }, absent) {
  if (clocks?.running.includes(absent)) return gettext("They lose unless they come in time.");
  if (seat === null || terms.event) return "";
  return clocks
    ? gettext("Their clock waits. You can wait too, or abort in the menu.")
    : gettext("You can wait, or abort in the menu.");
}

/**
 * @param {Timeline} timeline
 * @param {Start} start
 * @param {string} line
 */
function turn(timeline, { sides }, line) {
  const { present, mover } = timeline;
  const headline = turnHeadline(present, sides);
  if (mover !== null && isInWrongHands(timeline)) {
    const side = sides[mover];
    return { mood: "yours", headline: gettext("Pass the screen back to {side}", { side }), line };
  }
  const mood = mover === null ? "calm" : "yours";
  const absent = /** @type {Seat[]} */ ([0, 1]).find(
    (seat) => !present.arrived.includes(seat) && !present.seats[seat]?.yours,
  );
  if (absent === undefined) return { mood, headline, line };
  const absence = gettext("{side} is not at the table yet.", { side: sides[absent] });
  if (!present.to_move.includes(absent) || mover !== null) {
    return { mood, headline, line: line || absence };
  }
  return { mood, headline, line: `${absence} ${waitForAbsent(present, absent)}`.trim() };
}

/**
 * @param {Timeline} timeline
 * @param {Start} start
 * @param {{text: string, refusal: boolean}} said The board's words. A refusal is always shown.
 */
export function showStatus(timeline, start, said) {
  find("#to-present", HTMLElement).hidden = timeline.past === null || isSignedOut();
  const claim = find("#claim", HTMLElement);
  claim.hidden = claimant() === null || isSignedOut();
  claim.textContent = claimAborts(timeline.present)
    ? gettext("Abort the game")
    : gettext("Claim the game");
  const own = wording(timeline, start, said.text);
  showNote(said.refusal ? { ...own, line: said.text } : own);
}
