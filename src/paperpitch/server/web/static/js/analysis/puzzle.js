/** A puzzle: the server judges each turn, and answers it with the best defence. */

import { reasonOf } from "../api.js";
import { find, set } from "../dom.js";
import { gettext } from "../i18n.js";
import { pause } from "../motion.js";
import { jingle } from "../sound.js";
import { FreeBoard, whileBusy } from "./free-board.js";
import { insist } from "./requests.js";
import { note, start } from "./start.js";

/** @import { Move } from "./frames.js" */

/** @typedef {{verdict: "solved" | "winning" | "unproven" | "wrong", replies: Move[]}} Answer */

const PAUSE_SECONDS = 0.6;

const { seat } = start;
/** @type {"win" | "score" | "choose" | "improve"} */
const task = start.task;
/** @type {Move[]} */
const opening = start.moves;
const side = start.sides[seat];
const WORDS = {
  win: {
    headline: gettext("{side} to play and win", { side }),
    line: gettext("Find a way that wins against every defence."),
    wrong: gettext("That loses"),
  },
  score: {
    headline: gettext("{side} to score", { side }),
    line: gettext("One flick. Any that goes in will do."),
    wrong: gettext("No goal"),
  },
  choose: {
    headline: gettext("{side}'s best order", { side }),
    line: gettext("Find the one that needs no guess."),
    wrong: gettext("There is a better one"),
  },
  improve: {
    headline: gettext("Do better for {side}", { side }),
    line: gettext("The orange move is the one that you made."),
    wrong: gettext("There is a better one"),
  },
}[task];
const board = new FreeBoard(start.options);
/** The moves up to the turn that is being tried. */
let before = opening;
/** @type {[string, string] | null} What the note says while the solver is to move. */
let prompt = null;
/** @type {Move[]} What the other side would answer to a turn that is not proven. */
let held = [];
let attempt = new AbortController();

/** Ends the work under way, which a press or a move has made pointless. */
function takeOver() {
  attempt.abort();
  attempt = new AbortController();
  return attempt.signal;
}

/**
 * Runs some work. If the server refuses it for good, the turn can still be tried again.
 * @param {(signal: AbortSignal) => Promise<unknown>} work
 */
function run(work) {
  const signal = takeOver();
  return whileBusy(async () => {
    let failure;
    try {
      await work(signal);
      failure = board.failure;
    } catch (error) {
      failure = reasonOf(error);
    }
    if (signal.aborted || !failure) return;
    prompt = null;
    note(gettext("That did not get through"), failure, "over");
    offer("again", "skip");
  });
}

/** @param {string[]} ids The buttons to offer. */
function offer(...ids) {
  for (const button of document.querySelectorAll("[data-offer]")) {
    set(button, { hidden: !ids.includes(button.id) });
  }
}

/**
 * @param {string} id
 * @param {(signal: AbortSignal) => Promise<unknown>} work
 */
function onPress(id, work) {
  find(`#${id}`, HTMLElement).onclick = () => run(work);
}

/** @param {string} line */
function invite(line) {
  const { headline } = WORDS;
  before = board.moves;
  prompt = [headline, line];
  board.allow([seat]);
  note(headline, line, "yours");
  offer("hint", "reveal", "skip", ...(before.length > opening.length ? ["restart"] : []));
}

/**
 * @param {Move[]} moves
 * @param {number} animated
 */
async function setUp(moves, animated = 0) {
  prompt = null;
  if (!(await board.setUp(moves, animated))) return false;
  invite(WORDS.line);
  if (start.played) board.mark([{ kind: "bad", seat, move: start.played }]);
  return true;
}

/**
 * @param {Move[]} moves
 * @param {AbortSignal} signal
 * @returns {Promise<boolean>} False if something else has taken the board meanwhile.
 */
async function playOut(moves, signal) {
  for (const move of moves) {
    await pause(PAUSE_SECONDS);
    if (signal.aborted || !(await board.play(move.seat, move.text))) return false;
  }
  return !signal.aborted;
}

/** @param {AbortSignal} signal */
async function judge(signal) {
  const moves = board.moves.slice(opening.length);
  prompt = null;
  note(gettext("Checking…"));
  offer("again");
  /** @type {Answer} */
  const { verdict, replies } = await insist(`/puzzles/${start.id}/answer`, { moves }, signal);
  if (signal.aborted) return;
  if (verdict === "wrong") return refute(replies);
  if (verdict === "unproven") {
    held = replies;
    note(gettext("No win in sight"), gettext("The solver finds no forced win after that."), "past");
    return offer("again", "play-on", "reveal");
  }
  if (!(await playOut(replies, signal))) return;
  if (verdict === "winning") return invite(gettext("That wins. Keep going!"));
  note(gettext("Solved!"), "", "won");
  jingle([523, 659, 784, 1047]);
  offer("next", "restart", "analyse");
}

/** @param {Move[]} replies */
function refute([reply]) {
  if (reply) board.mark([{ kind: "bad", seat: reply.seat, move: reply.text }]);
  const other = start.sides[1 - seat];
  const line =
    task === "win"
      ? gettext("The dashed reply then wins for {side}.", { side: other })
      : gettext("The dashed order is {side}'s soundest reply.", { side: other });
  note(WORDS.wrong, reply ? line : "", "over");
  offer("again", "reveal", "skip");
}

/**
 * @param {AbortSignal} signal
 * @returns {Promise<Move[]>}
 */
function solution(signal) {
  return insist(`/puzzles/${start.id}/solution`, {}, signal);
}

/**
 * Shows the next move of the solution, from the start if the solver has found another way.
 * @param {AbortSignal} signal
 */
async function hint(signal) {
  const moves = await solution(signal);
  const made = before.slice(opening.length);
  const follows = made.every(({ text }, index) => text === moves[index]?.text);
  if (signal.aborted || !(await setUp(follows ? before : opening))) return;
  board.mark([{ kind: "good", seat, move: moves[follows ? made.length : 0].text }]);
}

/** @param {AbortSignal} signal */
async function reveal(signal) {
  const moves = await solution(signal);
  if (signal.aborted) return;
  prompt = null;
  before = opening;
  note(gettext("The solution"), "", "past");
  offer("next", "restart", "analyse");
  if (!(await board.setUp(opening)) || !(await playOut(moves, signal))) return;
  // A goal puts every piece back, which would leave no trace of the shot.
  if (task === "score" && (await board.setUp(opening))) {
    board.allow([seat]);
    board.mark([{ kind: "good", seat, move: moves[0].text }]);
    note(gettext("The solution"), gettext("Copy this flick, and it scores."), "past");
  }
}

board.bottom = seat;
board.onTurn = () => run(judge);
board.onStep = () => offer("hint", "again", "reveal");
board.onSay = (text, refusal) => {
  if (board.mover === null) return;
  if (prompt)
    note(
      prompt[0],
      ((refusal || !["choose", "improve"].includes(task)) && text) || prompt[1],
      "yours",
    );
  else if (refusal) note(gettext("The solution"), text, "past");
};
onPress("again", () => setUp(before));
onPress("restart", () => setUp(opening));
onPress("hint", hint);
onPress("reveal", reveal);
onPress("play-on", async (signal) => {
  offer("again");
  if (await playOut(held, signal)) invite(gettext("Win from here, and it counts."));
});
// Two secret orders are one step, which cannot be shown from its middle.
run(() =>
  setUp(opening, task === "improve" || task === "choose" ? 0 : Math.min(opening.length, 1)),
);
