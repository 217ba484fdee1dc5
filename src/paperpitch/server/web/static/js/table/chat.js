/** The chat. What people type is only ever put into text nodes. */

import { get, post, Refusal, reasonOf } from "../api.js";
import { find, html, set } from "../dom.js";
import { gettext } from "../i18n.js";
import { marked } from "../players/names.js";
import { tone } from "../sound.js";
import { isSignedOut } from "../viewer.js";
import { carryReading, keepReading, keepWriting, readingOf, takeWriting } from "./chat-memory.js";
import { names, onFrame, onLine, onTable, send, start, table, terms, toast } from "./hub.js";
import { hasComputer, isPlayer, onOneScreen } from "./timeline.js";

/** @import { Unsent } from "./chat-memory.js" */
/** @import { Answer, Line, Table } from "./protocol.js" */

const MUTED = "chat-muted";

/** @type {Map<string, Line>} */
const lines = new Map();
/** @type {Map<Unsent, HTMLElement>} The player's lines that the server has not taken yet. */
const unsent = new Map();

/** @param {string} id */
function part(id) {
  return find(`#${id}`, HTMLElement);
}

/** @param {Table} table */
function hasCompany(table) {
  return !isPlayer(table) || !(onOneScreen(table) || hasComputer(table));
}

function isMuted() {
  return localStorage.getItem(MUTED) === "true";
}

function isInSight() {
  return part("chat").offsetParent !== null && !document.hidden;
}

/** @param {Line} line */
function seatOf({ seat, yours }) {
  // A line may come from before a rematch, which has swapped the seats.
  if (seat === null || table.seat === null) return null;
  return yours ? table.seat : 1 - table.seat;
}

/** @param {Line} line */
function speaker(line) {
  const seat = seatOf(line);
  if (line.yours) return gettext("You");
  // A tournament names its players itself.
  const entrant = terms.event && seat !== null && names[seat];
  if (entrant) return entrant.name;
  if (line.name) return marked(line);
  return seat === null ? gettext("Guest") : start.sides[seat];
}

/**
 * @param {string} name
 * @param {number | null} seat
 * @param {string} text
 */
function paragraph(name, seat, text) {
  const words = html("bdi", { translate: "no" }, text);
  return html("p", { "data-seat": seat }, html("b", {}, html("bdi", {}, name)), " ", words);
}

/** @param {Line} line */
function written(line) {
  return paragraph(speaker(line), seatOf(line), line.text);
}

function scrollToEnd() {
  part("lines").scrollTop = part("lines").scrollHeight;
}

/** @param {Line} line */
function hear(line) {
  if (lines.has(line.id)) return;
  lines.set(line.id, line);
  const log = part("lines");
  const following = log.scrollHeight - log.scrollTop - log.clientHeight < 40;
  log.insertBefore(written(line), log.querySelector(".unsent"));
  if (following || line.yours) scrollToEnd();
  show();
  if (line.yours || isMuted()) return;
  tone({ frequency: 1175, seconds: 0.09, volume: 0.08 });
  if (!isInSight()) toast(`${speaker(line)}: ${line.text}`, () => toggle(true));
}

/**
 * @param {string} id
 * @returns {Promise<Line[]>}
 */
async function linesAt(id) {
  return (await get(`/api/tables/${id}/chat`)).lines;
}

/** A line's frame may be lost with the socket, so the server is asked again after each break. */
async function fetchLines() {
  if (!hasCompany(table)) return;
  const known = new Set(lines.keys());
  const earlier = readingOf(table.id).earlier.map((id) =>
    linesAt(id).catch((error) => {
      reasonOf(error); // An earlier table that is out of reach must not hide this one's lines.
      return [];
    }),
  );
  try {
    const talks = await Promise.all([...earlier, linesAt(table.id)]);
    for (const id of known) lines.delete(id);
    for (const line of talks.flat()) lines.set(line.id, line);
  } catch (error) {
    // The page says already that the line is down, and this runs again when it is back.
    reasonOf(error);
    return;
  }
  const inOrder = [...lines.values()].sort((a, b) => a.at - b.at);
  part("lines").replaceChildren(...inOrder.map(written), ...unsent.values());
  scrollToEnd();
  show();
}

/**
 * A line goes to the table where it was typed, since only there does its key prevent a repeat.
 * @param {Unsent} line
 * @returns {Promise<Answer>}
 */
async function deliver({ table: id, key, text }) {
  if (id === table.id) return send({ type: "say", text, key });
  try {
    return { ok: true, line: await post(`/api/tables/${id}/chat`, { text, key }) };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { ok: false, error: error.code, reason: error.message };
  }
}

/**
 * Keeps a line in view until the server has it.
 * @param {Unsent} line
 */
async function sendLine(line) {
  const state = html("small", { class: "sentence" }, gettext("Sending…"));
  const shown = set(paragraph(gettext("You"), table.seat, line.text), { class: "unsent" });
  shown.append(" ", state);
  unsent.get(line)?.remove();
  unsent.set(line, shown);
  part("lines").append(shown);
  scrollToEnd();
  const answer = await deliver(line);
  if (answer.ok) {
    shown.remove();
    unsent.delete(line);
    return hear(answer.line);
  }
  const retry = html("button", { class: "button small" }, gettext("Try again"));
  retry.onclick = () => sendLine(line);
  state.textContent = answer.reason;
  set(state, { role: "alert" });
  shown.append(retry);
  scrollToEnd();
}

/** @param {string} text */
function say(text) {
  const key = crypto.getRandomValues(new Uint32Array(2)).join("-");
  sendLine({ table: table.id, key, text });
}

/** Counts the lines that have not been seen, in this tab or in another. */
function countUnread() {
  const { readAt } = readingOf(table.id);
  const unread = [...lines.values()].filter(({ at, yours }) => at > readAt && !yours);
  if (unread.length === 0 || !(isMuted() || isInSight())) return unread.length;
  keepReading(table.id, { readAt: Math.max(...unread.map(({ at }) => at)) });
  return 0;
}

/** @param {Table} table */
function readersAt(table) {
  if (isPlayer(table)) return gettext("Only the two players see this.");
  return table.status === "waiting"
    ? gettext("The host sees this once you sit down.")
    : gettext("Only spectators see this.");
}

/** @param {Table} table */
function showPhrases(table) {
  const phrases = table.outcome
    ? [gettext("Good game"), gettext("Well played"), gettext("Thank you")]
    : [gettext("Hello"), gettext("Good luck"), gettext("Nice move")];
  const buttons = phrases.map((phrase) => {
    const button = html("button", { class: "button small" }, phrase);
    button.onclick = () => say(phrase);
    return button;
  });
  part("phrases").replaceChildren(...(isPlayer(table) ? buttons : []));
}

function show() {
  const muted = isMuted();
  set(part("chat"), { hidden: !hasCompany(table), "data-muted": muted });
  part("chat-button").hidden = !hasCompany(table);
  part("mute-chat").textContent = muted ? gettext("Unmute chat") : gettext("Mute chat");
  const unread = countUnread();
  part("unread").textContent = unread ? String(Math.min(unread, 99)) : "";
  part("chat-hint").textContent = muted
    ? gettext("Chat is muted on this device.")
    : readersAt(table);
}

/**
 * What is typed or unsent outlives a reload, and follows the player into a rematch.
 * @param {HTMLInputElement} field
 */
function setUpWriting(field) {
  const left = takeWriting(table.id);
  field.value ||= left.draft;
  left.unsent.forEach(sendLine);
  const follows = () => table.rematch !== start.table.rematch && table.seat !== null;
  addEventListener("pagehide", () => {
    if (table.rematch) carryReading(table.id, table.rematch);
    // The next person to sign in here must not send another's words.
    if (isSignedOut()) return;
    const next = (follows() && table.rematch) || table.id;
    keepWriting(next, { draft: field.value, unsent: [...unsent.keys()] });
  });
}

/** @param {boolean} open */
function toggle(open) {
  part("chat-button").ariaExpanded = String(open);
  show();
  scrollToEnd();
  // A phone's keyboard would cover the lines that the player has come to read.
  const typing = matchMedia("(pointer: fine)").matches && !isMuted();
  part(open ? (typing ? "saying" : "lines") : "chat-button").focus();
}

function setUpChat() {
  const field = find("#saying", HTMLInputElement);
  part("chat-button").onclick = () => toggle(part("chat-button").ariaExpanded !== "true");
  part("close-chat").onclick = () => toggle(false);
  part("mute-chat").onclick = () => {
    localStorage.setItem(MUTED, String(!isMuted()));
    show();
    scrollToEnd();
  };
  // Boards listen for letters and arrows on the whole page.
  part("chat").onkeydown = (event) => {
    event.stopPropagation();
    if (event.key !== "Escape") return;
    field.blur();
    toggle(false);
  };
  part("say").onsubmit = (event) => {
    event.preventDefault();
    const text = field.value;
    if (!text.trim()) return;
    field.value = "";
    say(text);
  };
  setUpWriting(field);
  document.addEventListener("visibilitychange", show);
  addEventListener("storage", show);
  onFrame("said", ({ line }) => hear(line));
  onLine((online) => online && fetchLines());
  onTable((now, before) => {
    const seated = before.status === "waiting" && now.status === "playing";
    const newRoom = isPlayer(now) !== isPlayer(before);
    if (now === before || now.status !== before.status || newRoom) showPhrases(now);
    if (seated || newRoom) fetchLines();
    if (now.rematch) carryReading(now.id, now.rematch);
    show();
  });
}

setUpChat();
