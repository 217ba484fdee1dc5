/** What a player may ask for: a draw, a takeback, a rematch, or an end to the game. */

import { find, set } from "../dom.js";
import { gettext } from "../i18n.js";
import { goToTable } from "../leaving.js";
import { isSignedOut, onSignedOut } from "../viewer.js";
import { command, confirm, onTable, start, table, terms, toast } from "./hub.js";
import { withdrawQuestion } from "./notices.js";
import { hasComputer, onOneScreen } from "./timeline.js";

/** @import { Offer, Table } from "./protocol.js" */
/** @import { Timeline } from "./timeline.js" */

/**
 * What the players' records say of a rematch.
 * @typedef {object} Prospects
 * @property {boolean} gone One of the two is deleted or banned.
 * @property {boolean} short One of the two cannot cover the stake.
 * @property {boolean} bot The opponent is a program, which needs no page open to answer.
 */

/** An offer that takes another's place cannot be accepted sooner than it can be read. */
const READING_MS = 800;

const casual = !terms.rated && !terms.stake && !terms.event;
/** @type {Prospects} */
let prospects = { gone: false, short: false, bot: false };
/** @type {"draw" | "takeback" | undefined} The offer that the note shows, of at most two. */
let proposed;
/** @type {{offer: Offer, until: number} | undefined} */
let lastProposed;
/** @type {((table: Table) => boolean) | null} Whether the open question still makes sense. */
let questionStands = null;

/** @param {Prospects} known It is shown with the next change of the panels. */
export function setProspects(known) {
  prospects = known;
}

/** @param {string} id */
function button(id) {
  return find(`#${id}`, HTMLButtonElement);
}

/**
 * @param {Table} table
 * @param {Offer} offer
 */
function maker({ offers, seat }, offer) {
  if (seat === null || isSignedOut() || offers[offer] === undefined) return null;
  return offers[offer] === seat ? "viewer" : "opponent";
}

/** @param {Offer} offer */
function decline(offer) {
  return command({ type: "decline", offer, seat: table.seat });
}

/**
 * @param {Offer} type
 * @param {boolean} accept A press that meant to accept must never make an offer, nor the reverse.
 */
function propose(type, accept) {
  const number = type === "takeback" ? table.next_number : undefined;
  return command({ type, seat: table.seat, number, accept });
}

/**
 * @param {string} question
 * @param {string} yes
 * @param {(table: Table) => boolean} [stands]
 */
async function ask(question, yes, stands = () => true) {
  questionStands = (now) => now.status === "playing" && now.seat !== null && stands(now);
  const answer = await confirm(question, yes);
  questionStands = null;
  return answer;
}

async function offerDraw() {
  if (maker(table, "draw") === "viewer") return decline("draw");
  const accept = maker(table, "draw") === "opponent";
  const yes = accept || onOneScreen(table) ? gettext("Agree a draw") : gettext("Offer a draw");
  const stands = (/** @type {Table} */ now) => !accept || maker(now, "draw") === "opponent";
  if (await ask(gettext("End the game in a draw?"), yes, stands)) propose("draw", accept);
}

async function resign() {
  const { seat } = table;
  if (seat === null) return;
  const question = gettext("Give up the game as {side}?", { side: start.sides[seat] });
  if (await ask(question, gettext("Resign"))) command({ type: "resign", seat });
}

function rematch() {
  if (table.rematch) goToTable(table.rematch);
  else propose("rematch", maker(table, "rematch") === "opponent");
}

/** @param {Timeline} timeline */
function canTakeBack({ present, steps }) {
  const sinceReveal = steps.slice(steps.findLastIndex(({ moves }) => moves.length > 1) + 1);
  if (present.secret && present.to_move.length === 1) return false;
  return sinceReveal.some(({ moves }) => onOneScreen(present) || moves[0].seat === present.seat);
}

/** @param {Timeline} timeline */
function showMenuItems(timeline) {
  const { present } = timeline;
  const playing = present.status === "playing" && present.seat !== null && !isSignedOut();
  const awaited = present.arrived.length < 2 && !onOneScreen(present);
  button("resign").hidden = !playing;
  button("abort").hidden =
    !playing || terms.event !== null || (present.moved.length > 0 && !awaited);
  button("takeback").hidden = !playing || !casual;
  const asker = maker(present, "takeback");
  button("takeback").disabled = asker ? asker === "opponent" : !canTakeBack(timeline);
  button("draw").hidden = !playing || hasComputer(present);
  const alone = onOneScreen(present) || hasComputer(present);
  const asking = alone ? gettext("Take back a turn") : gettext("Ask to take back");
  find("#takeback span", HTMLElement).textContent =
    asker === "viewer" ? gettext("Withdraw the request") : asking;
  find("#draw span", HTMLElement).textContent =
    maker(present, "draw") === "viewer" ? gettext("Withdraw the offer") : gettext("Offer a draw");
}

/**
 * An offer stays in its place until it is answered, and a second waits behind it.
 * @param {Table} table
 */
function chooseProposal(table) {
  const standing = /** @type {const} */ (["draw", "takeback"]).filter(
    (offer) => maker(table, offer) === "opponent",
  );
  if (proposed && standing.includes(proposed)) return;
  if (proposed) lastProposed = { offer: proposed, until: Date.now() + READING_MS };
  proposed = standing[0];
  if (!proposed || !lastProposed || lastProposed.offer === proposed) return;
  if (Date.now() > lastProposed.until) return;
  const accept = button(`${proposed}-offer [data-answer=yes]`);
  accept.disabled = true;
  setTimeout(() => set(accept, { disabled: false }), READING_MS);
}

/** @param {Table} table */
function showProposal(table) {
  chooseProposal(table);
  const side = start.sides[table.seat === 0 ? 1 : 0];
  const questions = {
    draw: gettext("{side} offers a draw.", { side }),
    takeback: gettext("{side} asks to take back a turn.", { side }),
  };
  for (const offer of /** @type {const} */ (["draw", "takeback"])) {
    const note = find(`#${offer}-offer`, HTMLElement);
    note.hidden = offer !== proposed;
    const words = find("p", HTMLElement, note);
    if (words.textContent !== questions[offer]) words.textContent = questions[offer];
  }
}

/**
 * The rematch button's words, and whether it can be pressed.
 * @param {Table} table
 * @param {boolean[]} present
 * @returns {[string, boolean]}
 */
function rematchLabel(table, present) {
  const made = maker(table, "rematch");
  if (table.rematch) return [gettext("Next game"), true];
  if (made === "viewer") return [gettext("Offered…"), false];
  if (prospects.short) return [gettext("Too few chips"), false];
  if (made === "opponent") return [gettext("Accept rematch"), true];
  const away = present[table.seat === 0 ? 1 : 0] === false && !onOneScreen(table);
  return away && !prospects.bot ? [gettext("Opponent is away"), false] : [gettext("Rematch"), true];
}

/**
 * @param {Timeline} timeline
 * @param {boolean[]} present
 */
function showRematch({ present: table, past }, present) {
  const made = maker(table, "rematch");
  const possible = table.outcome && table.seat !== null && !terms.event && !prospects.gone;
  const [label, enabled] = rematchLabel(table, present);
  button("rematch").hidden =
    isSignedOut() || (past !== null && !made) || !(possible || table.rematch);
  button("rematch").disabled = !enabled;
  button("rematch").textContent = label;
  const no = made === "viewer" ? gettext("Withdraw the offer") : gettext("Decline");
  set(button("no-rematch"), { hidden: !made, title: no });
  find("#no-rematch span", HTMLElement).textContent = no;
  find("#after", HTMLElement).hidden = !table.outcome;
}

/**
 * @param {Timeline} timeline
 * @param {boolean[]} present By seat.
 */
export function showOffers(timeline, present) {
  showMenuItems(timeline);
  showProposal(timeline.present);
  showRematch(timeline, present);
}

export function setUpOffers() {
  button("abort").onclick = () => command({ type: "abort" });
  button("resign").onclick = resign;
  button("draw").onclick = offerDraw;
  button("takeback").onclick = () =>
    maker(table, "takeback") === "viewer" ? decline("takeback") : propose("takeback", false);
  button("rematch").onclick = rematch;
  button("no-rematch").onclick = () => decline("rematch");
  for (const offer of /** @type {const} */ (["draw", "takeback"])) {
    button(`${offer}-offer [data-answer=yes]`).onclick = () => propose(offer, true);
    button(`${offer}-offer [data-answer=no]`).onclick = () => decline(offer);
  }
  onSignedOut(withdrawQuestion);
  onTable((now, before) => {
    if (questionStands?.(now) === false) withdrawQuestion();
    if (now.rematch && !before.rematch && now.seat !== null) rematch();
    if (maker(now, "draw") === "viewer" && !maker(before, "draw")) {
      toast(gettext("Your offer of a draw is sent."));
    }
    if (maker(now, "takeback") === "viewer" && !maker(before, "takeback")) {
      toast(gettext("Your request to take back is sent."));
    }
  });
}
