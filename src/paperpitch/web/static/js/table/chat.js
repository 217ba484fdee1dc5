/** The chat. What people type is only ever put into text nodes. */

import { get, reasonOf } from "../api.js";
import { find, html, set } from "../dom.js";
import { gettext } from "../i18n.js";
import { tone } from "../sound.js";
import { command, names, onFrame, onLine, onTable, start, table, toast } from "./hub.js";
import { hasComputer, onOneScreen } from "./timeline.js";

/** @import { Line, Table } from "./protocol.js" */

const MUTED = "chat-muted";

/** @type {Map<string, Line>} */
const lines = new Map();
let unread = 0;

/** @param {string} id */
function part(id) {
  return find(`#${id}`, HTMLElement);
}

/** @param {Table} table */
function isPlayer({ seats }) {
  return seats.some((holder) => holder?.yours);
}

/** @param {Table} table */
function hasCompany(table) {
  return !isPlayer(table) || !(onOneScreen(table) || hasComputer(table));
}

function isMuted() {
  return localStorage.getItem(MUTED) === "true";
}

function isInSight() {
  return part("chat").offsetParent !== null;
}

/** @param {Line} line */
function speaker({ seat, name, bot, yours }) {
  if (yours) return gettext("You");
  if (bot) return gettext("{name} (bot)", { name: name ?? "" });
  if (seat === null) return name ?? gettext("Guest");
  return names[seat]?.name ?? name ?? start.sides[seat];
}

/** @param {Line} line */
function written(line) {
  const words = html("bdi", { translate: "no" }, line.text);
  const name = html("b", {}, html("bdi", {}, speaker(line)));
  return html("p", { "data-seat": line.seat }, name, " ", words);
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
  log.append(written(line));
  if (following || line.yours) scrollToEnd();
  if (line.yours || isMuted()) return;
  tone({ frequency: 1175, seconds: 0.09, volume: 0.08 });
  if (isInSight()) return;
  unread++;
  toast(`${speaker(line)}: ${line.text}`);
  show();
}

/** A line's frame may be lost with the socket, so the server is asked again after each break. */
async function fetchLines() {
  if (!hasCompany(table)) return;
  const known = new Set(lines.keys());
  try {
    /** @type {{lines: Line[]}} */
    const talk = await get(`/api/tables/${table.id}/chat`);
    const missed = talk.lines.filter(({ id, yours }) => !lines.has(id) && !yours);
    if (!isMuted() && !isInSight()) unread += missed.length;
    for (const id of known) lines.delete(id);
    for (const line of talk.lines) lines.set(line.id, line);
  } catch (error) {
    // The page says already that the line is down, and this runs again when it is back.
    reasonOf(error);
    return;
  }
  part("lines").replaceChildren(...[...lines.values()].sort((a, b) => a.at - b.at).map(written));
  scrollToEnd();
  show();
}

/** @param {string} text */
async function say(text) {
  const key = crypto.getRandomValues(new Uint32Array(2)).join("-");
  const answer = await command({ type: "say", text, key });
  if (answer.ok) hear(answer.line);
  return answer.ok;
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
  part("mute-chat").ariaPressed = String(muted);
  part("unread").textContent = unread ? String(Math.min(unread, 99)) : "";
  const readers = isPlayer(table)
    ? gettext("Only the two players see this.")
    : gettext("Only spectators see this.");
  part("chat-hint").textContent = muted ? gettext("Chat is muted on this device.") : readers;
}

/** @param {boolean} open */
function toggle(open) {
  part("chat-button").ariaExpanded = String(open);
  unread = 0;
  show();
  scrollToEnd();
  // A phone's keyboard would cover the lines that the player has come to read.
  const typing = matchMedia("(pointer: fine)").matches && !isMuted();
  part(open ? (typing ? "saying" : "lines") : "chat-button").focus();
}

export function setUpChat() {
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
  part("say").onsubmit = async (event) => {
    event.preventDefault();
    const text = field.value;
    if (!text.trim()) return;
    field.value = "";
    if (!(await say(text))) field.value ||= text;
  };
  onFrame("said", ({ line }) => hear(line));
  onLine((online) => online && fetchLines());
  onTable((now, before) => {
    if (now === before || now.status !== before.status) showPhrases(now);
    if (before.status === "waiting" && now.status === "playing") fetchLines();
    show();
  });
}
