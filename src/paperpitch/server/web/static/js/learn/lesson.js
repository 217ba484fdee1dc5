/** A lesson's page: one exercise after another, each a single turn that the server judges. */

import { frameOf } from "../analysis/frames.js";
import { FreeBoard, whileBusy } from "../analysis/free-board.js";
import { insist } from "../analysis/requests.js";
import { note, start } from "../analysis/start.js";
import { reasonOf } from "../api.js";
import { find, set } from "../dom.js";
import { gettext } from "../i18n.js";
import { remember } from "../preferences.js";
import { jingle } from "../sound.js";
import { toast } from "../table/notices.js";
import { notePassed, passedIn } from "./progress.js";

/** @import { Mark } from "../board.js" */
/** @import { Move } from "../analysis/frames.js" */

/**
 * @typedef {object} Exercise
 * @property {Move[]} setup
 * @property {string} answer
 * @property {string | null} reply
 * @property {[number, number][]} rings
 * @property {string} title
 * @property {string} task
 * @property {string} praise
 * @property {string} advice
 */

const LEARNER = 0;
const OTHER = 1;

/** @type {Exercise[]} */
const exercises = start.exercises;
const board = new FreeBoard(start.options);
const tabs = [...document.querySelectorAll(".exercises button")];
const [hint, again, next] = ["#hint", "#again", "#next"].map((id) => find(id, HTMLElement));
const passed = passedIn(start.game, exercises.length);
/** Those still to do. One who has passed them all is taking the lesson again. */
const left = new Set(
  [...exercises.keys()].filter((n) => !passed.has(n) || passed.size === exercises.length),
);

/** A new object for each try, so that an answer that comes late is known to be late. */
let attempt = { number: Math.min(...left), over: new AbortController() };
let running = 0;

/** @param {HTMLElement | null} offered */
function showControls(offered) {
  for (const button of [hint, again, next]) button.hidden = button !== offered;
  tabs.forEach((tab, number) => {
    const current = number === attempt.number && "step";
    set(tab, { "aria-current": current, "data-passed": passed.has(number) });
  });
}

/** @returns {Mark[]} */
function rings() {
  return exercises[attempt.number].rings.map((at) => ({ kind: "good", at }));
}

/** @param {number} number */
async function begin(number) {
  const { title, task, setup } = exercises[number];
  attempt.over.abort();
  attempt = { number, over: new AbortController() };
  showControls(null);
  note(title, task, "yours");
  if (!(await board.setUp(setup))) return false;
  board.allow([LEARNER]);
  board.mark(rings());
  showControls(hint);
  return true;
}

/** Draws one answer, and gives the advice that a miss gets. */
async function showHint() {
  if (board.frame?.mid_turn && !(await begin(attempt.number))) return;
  const asked = attempt;
  const { title, advice, setup, answer } = exercises[asked.number];
  /** @type {Move[]} */
  const answered = [...setup, { seat: LEARNER, text: answer }];
  const { animation } = await frameOf(start.options, answered, asked.over.signal);
  if (asked !== attempt || board.mover === null) return;
  note(title, advice, "yours");
  board.mark([...rings(), { kind: "good", move: answer, animation }]);
}

/** @param {Move} move */
async function judge(move) {
  const made = attempt;
  const { reply, praise, advice } = exercises[made.number];
  showControls(null);
  if (reply && !(await board.play(OTHER, reply))) return;
  const verdict = await insist(`/learn/${start.game}/${made.number}`, move, made.over.signal);
  if (made !== attempt) return;
  if (verdict.passed) {
    passed.add(made.number);
    left.delete(made.number);
    notePassed(start.game, made.number);
    note(gettext("Well done!"), praise, "won");
    jingle([523, 784]);
  } else note(gettext("Not quite"), advice, "over");
  if (passed.size === exercises.length) {
    remember("learned", start.game);
    remember("known", "arcade", start.game);
  }
  const onward = verdict.passed ? next : again;
  showControls(onward);
  onward.focus({ preventScroll: true });
}

/** Goes on to the next exercise that is still to do, or else ends the lesson. */
async function goOn() {
  if (!left.size) return find("#finished", HTMLDialogElement).showModal();
  await begin([...left].find((number) => number > attempt.number) ?? Math.min(...left));
  focusBoard();
}

/** The button that was pressed has gone, and the keyboard would be left with nothing. */
function focusBoard() {
  const pitch = document.querySelector("#board [role=application]");
  if (pitch instanceof SVGElement) pitch.focus({ preventScroll: true });
}

/**
 * If the server refuses a request, the exercise can still be started again.
 * @param {() => Promise<unknown>} work
 */
function run(work) {
  return whileBusy(async () => {
    running++;
    try {
      await work();
    } catch (error) {
      toast(reasonOf(error));
    }
    running--;
    if (!running && board.mover === null && next.hidden) showControls(again);
  });
}

board.onSay = (text, refusal) => {
  if (refusal) note(exercises[attempt.number].title, text, "yours");
};
board.onTurn = (move) => run(() => judge(move));
hint.onclick = () => run(showHint);
next.onclick = () => run(goOn);
again.onclick = () =>
  run(async () => {
    if (await begin(attempt.number)) await showHint();
    focusBoard();
  });
tabs.forEach((tab, number) => {
  tab.addEventListener("click", () => run(() => begin(number)));
});
run(() => begin(attempt.number));
