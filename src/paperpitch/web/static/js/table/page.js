/** The table page: joins the socket, the timeline, the game's board and the panels around it. */

import { find, set } from "../dom.js";
import { gettext } from "../i18n.js";
import { jingle } from "../sound.js";
import { command, connect, onFrame, onLine, onNames, publish, start } from "./hub.js";
import { setUpInvitation, showInvitation } from "./invitation.js";
import { setUpMenu, showMenu } from "./menu.js";
import { MoveList } from "./move-list.js";
import { confirm, cover, toast, withdrawQuestion } from "./notices.js";
import { showScoreboard } from "./scoreboard.js";
import { showStatus } from "./status.js";
import { onOneScreen, Timeline } from "./timeline.js";

/** @import { Answer, CreateBoard } from "../board.js" */
/** @import { Table } from "./protocol.js" */

/** @type {{createBoard: CreateBoard<any>}} */
const { createBoard } = await import(`../../boards/${start.table.game}.js`);

const title = document.title;
let line = "";
/** @type {boolean[]} */
let present = [];
let ready = false;
let boardIsAsking = false;

const board = createBoard(find("#board", HTMLElement), {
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
  onArrive: announce,
  onFault: toast,
});

const moveList = new MoveList(timeline, (move) => board.describe?.(move) ?? move.text);

onFrame("event", (event) => timeline.receive(event));
onFrame("heartbeat", (heartbeat) => {
  present = heartbeat.present;
  find("#compiling", HTMLElement).hidden = !heartbeat.compiling;
  showPanels();
});
onLine((online) => {
  find("#offline", HTMLElement).hidden = online;
});

/** @param {string} text */
function say(text) {
  line = text;
  if (ready) showStatus(timeline, start, line);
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

async function resign() {
  const { seat } = timeline.present;
  if (seat === null) return;
  const question = gettext("Give up the game as {side}?", { side: start.sides[seat] });
  if (await confirm(question, gettext("Resign"))) command({ type: "resign", seat });
}

function rematch() {
  const table = timeline.present;
  if (table.rematch) location.assign(`/t/${table.rematch}`);
  else command({ type: "rematch", seat: table.seat });
}

function coverBetweenSecrets() {
  const table = timeline.present;
  const between = onOneScreen(table) && table.secret && table.to_move.length === 1;
  cover(between ? start.sides[table.to_move[0]] : null);
}

/** @param {Table} before */
function announce(before) {
  const table = timeline.present;
  const { seat, outcome } = table;
  coverBetweenSecrets();
  publish(table);
  if (before.status === "waiting" && seat !== null) {
    toast(gettext("The toss makes you {side}.", { side: start.sides[seat] }));
    jingle([523, 784]);
  }
  if (outcome && !before.outcome) {
    const lost = seat !== null && !onOneScreen(table) && outcome.winner !== seat;
    jingle(lost ? [392, 330, 262] : [523, 659, 784, 1047]);
  }
  if (table.rematch && seat !== null) rematch();
}

function showPanels() {
  const table = timeline.present;
  showScoreboard(table, timeline.shown, start.sides, present);
  showStatus(timeline, start, line);
  showInvitation(table);
  showMenu(table);
  moveList.show();
  const yours = table.seat !== null && table.to_move.includes(table.seat) && !onOneScreen(table);
  document.title = yours ? `${gettext("Your turn")} · ${title}` : title;
  const busy = timeline.jobsWaiting > 0 || timeline.pending !== null;
  set(find("#table", HTMLElement), { "data-seq": table.seq, "data-busy": busy });
}

setUpInvitation(start.table.id);
setUpMenu(resign);
find("#rematch", HTMLElement).onclick = rematch;
onNames(showPanels);
connect();
ready = true;
timeline.showPresent();
coverBetweenSecrets();
