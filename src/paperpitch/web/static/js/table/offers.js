/** What a player may ask for: a draw, a takeback, a rematch, or an end to the game. */

import { find } from "../dom.js";
import { gettext } from "../i18n.js";
import { command, confirm, onTable, start, table, terms, toast } from "./hub.js";
import { hasComputer, onOneScreen } from "./timeline.js";

/** @import { Offer, Table } from "./protocol.js" */
/** @import { Timeline } from "./timeline.js" */

const casual = !terms.rated && !terms.stake && !terms.event;

/** @param {string} id */
function button(id) {
  return find(`#${id}`, HTMLButtonElement);
}

/**
 * @param {Table} table
 * @param {Offer} offer
 */
function maker({ offers, seat }, offer) {
  if (seat === null || offers[offer] === undefined) return null;
  return offers[offer] === seat ? "viewer" : "opponent";
}

/** @param {Offer} offer */
function decline(offer) {
  return command({ type: "decline", offer, seat: table.seat });
}

function draw() {
  return command({ type: "draw", seat: table.seat });
}

function takeBack() {
  return command({ type: "takeback", seat: table.seat, number: table.next_number });
}

async function offerDraw() {
  if (maker(table, "draw") === "viewer") return decline("draw");
  const ends = onOneScreen(table) || maker(table, "draw") === "opponent";
  const yes = ends ? gettext("Agree a draw") : gettext("Offer a draw");
  if (await confirm(gettext("End the game in a draw?"), yes)) draw();
}

async function resign() {
  const { seat } = table;
  if (seat === null) return;
  const question = gettext("Give up the game as {side}?", { side: start.sides[seat] });
  if (await confirm(question, gettext("Resign"))) command({ type: "resign", seat });
}

function rematch() {
  if (table.rematch) location.assign(`/t/${table.rematch}`);
  else command({ type: "rematch", seat: table.seat });
}

/** @param {Timeline} timeline */
function canTakeBack({ present, steps }) {
  const sinceReveal = steps.slice(steps.findLastIndex(({ moves }) => moves.length > 1) + 1);
  if (present.secret && present.to_move.length === 1) return false;
  return sinceReveal.some(({ moves }) => onOneScreen(present) || moves[0].seat === present.seat);
}

/** @param {Timeline} timeline */
function showMenuItems(timeline) {
  const { present, steps } = timeline;
  const playing = present.status === "playing" && present.seat !== null;
  const sealed = present.secret && present.to_move.length === 1;
  const begun = steps.length > 0 || present.next_number !== 0 || sealed;
  button("resign").hidden = !playing;
  button("abort").hidden = !playing || begun || terms.event !== null;
  button("takeback").hidden = !playing || !begun || !casual;
  button("takeback").disabled = !canTakeBack(timeline) && !maker(present, "takeback");
  button("draw").hidden = !playing || hasComputer(present);
  const alone = onOneScreen(present) || hasComputer(present);
  const asking = alone ? gettext("Take back") : gettext("Ask to take back");
  find("#takeback span", HTMLElement).textContent =
    maker(present, "takeback") === "viewer" ? gettext("Withdraw the request") : asking;
  find("#draw span", HTMLElement).textContent =
    maker(present, "draw") === "viewer" ? gettext("Withdraw the offer") : gettext("Offer a draw");
}

/** @param {Table} table */
function showQuestions(table) {
  const side = start.sides[table.seat === 0 ? 1 : 0];
  const questions = {
    draw: gettext("{side} offers a draw.", { side }),
    takeback: gettext("{side} asks to take back a turn.", { side }),
  };
  for (const offer of /** @type {const} */ (["draw", "takeback"])) {
    const note = find(`#${offer}-offer`, HTMLElement);
    note.hidden = maker(table, offer) !== "opponent";
    const words = find("p", HTMLElement, note);
    if (words.textContent !== questions[offer]) words.textContent = questions[offer];
  }
}

/** @param {Timeline} timeline */
function showRematch({ present, past }) {
  const made = maker(present, "rematch");
  const possible = present.outcome && present.seat !== null && !terms.event;
  const labels = { viewer: gettext("Offered…"), opponent: gettext("Accept rematch") };
  const label = made ? labels[made] : gettext("Rematch");
  button("rematch").hidden = past !== null || !(possible || present.rematch);
  button("rematch").disabled = made === "viewer";
  button("rematch").textContent = present.rematch ? gettext("Next game") : label;
  button("no-rematch").hidden = !made;
  button("no-rematch").textContent =
    made === "viewer" ? gettext("Withdraw the offer") : gettext("Decline");
  find("#after", HTMLElement).hidden = !present.outcome;
}

/** @param {Timeline} timeline */
export function showOffers(timeline) {
  showMenuItems(timeline);
  showQuestions(timeline.present);
  showRematch(timeline);
}

export function setUpOffers() {
  button("abort").onclick = () => command({ type: "abort" });
  button("resign").onclick = resign;
  button("draw").onclick = offerDraw;
  button("takeback").onclick = () =>
    maker(table, "takeback") === "viewer" ? decline("takeback") : takeBack();
  button("rematch").onclick = rematch;
  button("no-rematch").onclick = () => decline("rematch");
  button("draw-offer [data-answer=yes]").onclick = draw;
  button("draw-offer [data-answer=no]").onclick = () => decline("draw");
  button("takeback-offer [data-answer=yes]").onclick = takeBack;
  button("takeback-offer [data-answer=no]").onclick = () => decline("takeback");
  onTable((now, before) => {
    if (now.rematch && !before.rematch && now.seat !== null) rematch();
    if (maker(now, "draw") === "viewer" && !maker(before, "draw")) {
      toast(gettext("Your offer of a draw is sent."));
    }
    if (maker(now, "takeback") === "viewer" && !maker(before, "takeback")) {
      toast(gettext("Your request to take back is sent."));
    }
  });
}
