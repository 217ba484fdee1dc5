/** A puzzle: the server judges each turn, and answers it with the best defence. */

import { post, reasonOf } from "../api.js";
import { find, set } from "../dom.js";
import { gettext } from "../i18n.js";
import { pause } from "../motion.js";
import { jingle } from "../sound.js";
import { toast } from "../table/notices.js";
import { FreeBoard, whileBusy } from "./free-board.js";
import { note, start } from "./start.js";

/** @import { Move } from "./frames.js" */

/** @typedef {{verdict: "solved" | "winning" | "unproven" | "wrong", replies: Move[]}} Answer */

const PAUSE_SECONDS = 0.6;

const { seat, task } = start;
/** @type {Move[]} */
const opening = start.moves;
const side = start.sides[seat];
const board = new FreeBoard(start.options);
/** The moves up to the turn that is being tried. */
let before = opening;
/** @type {[string, string] | null} What the note says while the solver is to move. */
let prompt = null;
/** @type {Move[]} What the other side would answer to a turn that is not proven. */
let held = [];
/** Rises with each press that makes work under way pointless. */
let attempt = 0;

/** @param {string[]} ids The buttons to offer. */
function offer(...ids) {
  for (const button of document.querySelectorAll("[data-offer]")) {
    set(button, { hidden: !ids.includes(button.id) });
  }
}

/**
 * @param {string} id
 * @param {() => Promise<unknown>} work
 */
function onPress(id, work) {
  find(`#${id}`, HTMLElement).onclick = () =>
    whileBusy(work).catch((error) => toast(reasonOf(error)));
}

/** @param {string} line */
function invite(line) {
  const headline =
    task === "score"
      ? gettext("{side} to score", { side })
      : gettext("{side} to play and win", { side });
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
  attempt++;
  prompt = null;
  if (!(await board.setUp(moves, animated))) return;
  invite(
    task === "score"
      ? gettext("One flick. Any that goes in will do.")
      : gettext("Find a way that wins against every defence."),
  );
}

/**
 * @param {Move[]} moves
 * @returns {Promise<boolean>} False if something else has taken the board meanwhile.
 */
async function playOut(moves) {
  const mine = attempt;
  for (const move of moves) {
    await pause(PAUSE_SECONDS);
    if (mine !== attempt || !(await board.play(move.seat, move.text))) return false;
  }
  return mine === attempt;
}

async function judge() {
  const mine = attempt;
  prompt = null;
  note(gettext("Checking…"));
  offer("again");
  /** @type {Answer} */
  const { verdict, replies } = await post(`/puzzles/${start.id}/answer`, {
    moves: board.moves.slice(opening.length),
  });
  if (mine !== attempt) return;
  if (verdict === "wrong") return refute(replies);
  if (verdict === "unproven") {
    held = replies;
    note(gettext("No win in sight"), gettext("The solver finds no forced win after that."), "past");
    return offer("again", "play-on", "reveal");
  }
  if (!(await playOut(replies))) return;
  if (verdict === "winning") return invite(gettext("That wins. Keep going!"));
  note(gettext("Solved!"), "", "won");
  jingle([523, 659, 784, 1047]);
  offer("next", "restart", "analyse");
}

/** @param {Move[]} replies */
function refute([reply]) {
  if (reply) board.mark([{ kind: "bad", seat: reply.seat, move: reply.text }]);
  const line = reply
    ? gettext("The dashed reply then wins for {side}.", { side: start.sides[reply.seat] })
    : "";
  note(task === "score" ? gettext("No goal") : gettext("That loses"), line, "over");
  offer("again", "reveal", "skip");
}

/** @returns {Promise<Move[]>} */
function solution() {
  return post(`/puzzles/${start.id}/solution`);
}

/** Shows the next move of the solution, from the start if the solver has found another way. */
async function hint() {
  const moves = await solution();
  const made = before.slice(opening.length);
  const follows = made.every(({ text }, index) => text === moves[index]?.text);
  await setUp(follows ? before : opening);
  board.mark([{ kind: "good", seat, move: moves[follows ? made.length : 0].text }]);
}

async function reveal() {
  const moves = await solution();
  attempt++;
  prompt = null;
  note(gettext("The solution"), "", "past");
  offer("next", "restart", "analyse");
  if (!(await board.setUp(opening)) || !(await playOut(moves))) return;
  // A goal puts every piece back, which would leave no trace of the shot.
  if (task === "score" && (await board.setUp(opening))) {
    board.mark([{ kind: "good", seat, move: moves[0].text }]);
  }
}

board.bottom = seat;
board.onTurn = () => judge().catch((error) => toast(reasonOf(error)));
board.onStep = () => offer("hint", "again", "reveal");
board.onSay = (text) => {
  if (prompt && board.mover !== null) note(prompt[0], text || prompt[1], "yours");
};
onPress("again", () => setUp(before));
onPress("restart", () => setUp(opening));
onPress("hint", hint);
onPress("reveal", reveal);
onPress("play-on", async () => {
  offer("again");
  if (await playOut(held)) invite(gettext("Win from here, and it counts."));
});
setUp(opening, Math.min(opening.length, 1));
