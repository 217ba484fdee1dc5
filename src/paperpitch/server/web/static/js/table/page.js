/** The table page: joins the socket, the timeline, the game's board and the panels around it. */

import { createBoard } from "game-board";
import { find, set } from "../dom.js";
import { gettext } from "../i18n.js";
import { onSignedOut } from "../viewer.js";
import { setUpAttendance } from "./attendance.js";
import { announce, showTitle } from "./attention.js";
import { setUpClocks, showClocks } from "./clocks.js";
import { command, onFrame, onLine, onNames, overDays, publish, start } from "./hub.js";
import { setUpInvitation, showInvitation } from "./invitation.js";
import { MoveList } from "./move-list.js";
import { confirm, setUpNotices, toast, withdrawQuestion, yieldToLine } from "./notices.js";
import { setUpOffers, showOffers } from "./offers.js";
import { showScoreboard, showSpectators } from "./scoreboard.js";
import { noteTouch, showStatus } from "./status.js";
import { hasComputer, onOneScreen, Timeline } from "./timeline.js";

/** @import { Answer } from "../board.js" */
/** @import { Table, TableEvent } from "./protocol.js" */

const REFUSAL_MS = 4000;

let said = { text: "", refusal: false };
let refusalTimer = 0;
/** @type {boolean[]} */
let present = [];
let spectators = 0;
let ready = false;
let wasSignedOut = false;
let wasHurried = false;
let boardIsAsking = false;

const root = find("#board", HTMLElement);
const board = createBoard(root, {
  options: start.table.options,
  sides: start.sides,
  play,
  say,
  async confirm(question, yes) {
    boardIsAsking = true;
    const answer = await confirm(question, yes);
    boardIsAsking = false;
    return answer;
  },
  replay: () => timeline.visit(timeline.steps.length, true),
});

const timeline = new Timeline(start, board, {
  onChange: showPanels,
  onLeave() {
    // A board's question is about the position that it was asked in.
    if (boardIsAsking) withdrawQuestion();
    say("");
  },
  onArrive: arrive,
  onFault: toast,
});

const moveList = new MoveList(timeline, (move) => {
  const across = !onOneScreen(timeline.present) && move.seat !== (timeline.present.seat ?? 0);
  return board.describe?.(move, across) ?? move.text;
});

onFrame("event", (event) => {
  timeline.receive(event);
  // Until the next heartbeat, the guest would be counted as watching their own game.
  if (event.kind === "seated") showSpectators(Math.max(0, spectators - 1));
});
onFrame("heartbeat", (heartbeat) => {
  ({ present, spectators } = heartbeat);
  showSpectators(spectators);
  find("#compiling", HTMLElement).hidden = !heartbeat.compiling;
  if (heartbeat.hurried && !wasHurried) {
    toast(gettext("The server is busy, so level 5 has less time to think."));
  }
  wasHurried = heartbeat.hurried;
  showPanels();
});
onLine((online) => {
  find("#offline", HTMLElement).hidden = online;
  if (!wasSignedOut) return;
  wasSignedOut = false;
  timeline.setPending(null);
});
onSignedOut(() => {
  wasSignedOut = true;
  for (const id of ["#offline", "#compiling"]) find(id, HTMLElement).hidden = true;
  timeline.setPending(null);
  showPanels();
});
for (const type of ["pointerdown", "keydown"]) {
  const surface = type === "keydown" ? window : root;
  const touch = () => {
    noteTouch(timeline);
    showStatus(timeline, start, said);
  };
  surface.addEventListener(type, touch, { capture: true });
}

/** @param {string} text */
function say(text, refusal = false) {
  said = { text, refusal };
  clearTimeout(refusalTimer);
  // It must not go on hiding the page's own words, such as the result.
  if (refusal) refusalTimer = setTimeout(() => say(text), REFUSAL_MS);
  if (!ready) return;
  if (text) yieldToLine(refusal);
  showStatus(timeline, start, said);
}

/**
 * @param {string} move
 * @returns {Promise<Answer>}
 */
async function play(move) {
  const seat = timeline.mover;
  if (seat === null) return { ok: false, reason: gettext("it is not your turn") };
  const pending = { seat, move, number: timeline.present.next_number ?? 0 };
  timeline.setPending(pending);
  const answer = await command({ type: "move", ...pending });
  if (!answer.ok && timeline.pending === pending) timeline.setPending(null);
  return answer;
}

/**
 * @param {TableEvent} event
 * @param {Table} before
 */
function arrive(event, before) {
  if (boardIsAsking && event.table.seat === null) withdrawQuestion();
  announce(event, before);
  publish(event.table);
}

function showPanels() {
  const table = timeline.present;
  showScoreboard(table, timeline.shown, start.sides, present);
  showClocks();
  showOffers(timeline, present);
  showStatus(timeline, start, said);
  showInvitation(table);
  showTitle(table);
  moveList.show();
  const busy = timeline.jobsWaiting > 0 || timeline.pending !== null;
  const canWait = hasComputer(table) && !table.clocks;
  set(find("#table", HTMLElement), {
    "data-seq": table.seq,
    "data-busy": busy,
    // The summons reads this, to know whether it may take the player to another game.
    "data-playing": table.seat !== null && !table.outcome && (canWait ? "can-wait" : "now"),
  });
}

setUpInvitation(start.table.id);
setUpOffers();
setUpClocks(showPanels);
onNames(showPanels);
setUpNotices(root);
setUpAttendance();
ready = true;
timeline.showPresent();
if (overDays && !onOneScreen(start.table)) {
  import("./recap.js").then(({ setUpRecap }) => setUpRecap(timeline));
}
