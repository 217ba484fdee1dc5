/** The clocks. They only show the server's: it alone says who is late. */

import { find, set } from "../dom.js";
import { gettext } from "../i18n.js";
import { tone } from "../sound.js";
import { isSignedOut, onSignedOut } from "../viewer.js";
import { command, onFrame, onLine, overDays, send, start, terms } from "./hub.js";
import { hasComputer, onOneScreen } from "./timeline.js";

/** @import { Seat } from "../board.js" */
/** @import { Time } from "./protocol.js" */

const LOW_SECONDS = 10;
const TICK_MS = 100;
const ASK_AGAIN_MS = 1000;
// Heartbeats come every 4 seconds. After a longer silence, the server may have been down.
const SILENT_SECONDS = 6;
// A server that has lost its database still sends heartbeats, so a long wait is checked with it.
const UNCHECKED_SECONDS = 10;

const forWholeGame = terms.clock.includes("+");
const tenths = new Intl.NumberFormat(document.documentElement.lang, { minimumFractionDigits: 1 });

/** The clocks do not wait for an animation, so this is ahead of the board. */
let { table } = start;
/** The server's last word on the time. */
let { time } = start;
let offset = time.now - Date.now() / 1000;
/** The clocks go no further than this, since the server gives back the time that it is down. */
let trustedUntil = time.now + SILENT_SECONDS;
/** Whether they must stay there until the server has told the time again. */
let doubted = false;
let askedAt = 0;
let ticker = 0;
let warnedFor = 0;
let onLateness = () => {};

function serverNow() {
  return Date.now() / 1000 + offset;
}

/** @param {Seat} seat */
function isTimed(seat) {
  return Boolean(table.clocks?.running.includes(seat));
}

/** @param {Seat} seat */
function isToMove(seat) {
  return table.to_move.includes(seat);
}

function doubt() {
  doubted = true;
  trustedUntil = Math.min(trustedUntil, serverNow());
}

/**
 * @param {Seat} seat
 * @param {number} now
 */
function secondsLeft(seat, now) {
  if (!table.clocks) return Infinity;
  const { left, since } = table.clocks;
  const downtime = time.since === since ? time.downtime : 0;
  return left[seat] - (isTimed(seat) ? Math.max(0, now - since - downtime) : 0);
}

/** The computer lets a slow move pass. */
function isPatient() {
  return !forWholeGame && hasComputer(table);
}

/** @param {number} now */
function lateAt(now) {
  if (isPatient()) return [];
  return table.to_move.filter((seat) => isTimed(seat) && secondsLeft(seat, now) < 0);
}

/** Those whom the server has confirmed to be late. */
export function lateSeats() {
  return time.since === table.clocks?.since ? lateAt(time.now) : lateAt(-Infinity);
}

/** The viewer's seat that may claim the game. */
export function claimant() {
  const late = lateSeats();
  const other = /** @type {Seat} */ (1 - late[0]);
  return late.length === 1 && table.seats[other]?.yours && !terms.event ? other : null;
}

function claim() {
  return { type: "claim", seat: claimant() };
}

async function askTheTime() {
  askedAt = Infinity;
  const answer = await send({ type: "time" });
  askedAt = Date.now();
  if (!answer.ok) return doubt();
  time = /** @type {Time} */ (/** @type {unknown} */ (answer));
  setOffset(time.now);
  doubted = false;
  trustedUntil = time.now + SILENT_SECONDS;
  // With time for the whole game, nobody expects to have to ask for their win.
  if (forWholeGame && claimant() !== null) send(claim());
  onLateness();
}

/**
 * A frame can only be late, so the quickest is the best guess, until this device's clock is reset.
 * @param {number} now
 */
function setOffset(now) {
  const sample = now - Date.now() / 1000;
  if (sample > offset || sample < offset - 2) offset = sample;
}

/** @param {number} seconds */
function spelled(seconds) {
  if (seconds > 0 && seconds < LOW_SECONDS) return tenths.format(Math.floor(seconds * 10) / 10);
  const whole = Math.max(0, Math.ceil(seconds));
  const [minutes, hours] = [Math.floor(whole / 60), Math.floor(whole / 3600)];
  if (hours >= 24)
    return gettext("{days}d {hours}h", { days: Math.floor(hours / 24), hours: hours % 24 });
  if (overDays && hours) return gettext("{hours}h {minutes}m", { hours, minutes: minutes % 60 });
  return `${minutes}:${String(whole % 60).padStart(2, "0")}`;
}

/** @param {Seat} seat */
function warn(seat) {
  const yours = table.seats[seat]?.yours && !onOneScreen(table);
  const turn = table.clocks?.since ?? 0;
  if (!yours || (forWholeGame ? warnedFor : warnedFor === turn)) return;
  warnedFor = turn;
  for (const delay of [0, 0.18, 0.36]) tone({ frequency: 988, seconds: 0.1, delay, volume: 0.12 });
}

export function showClocks() {
  const stopped = doubted || serverNow() > trustedUntil;
  const now = Math.min(serverNow(), trustedUntil);
  for (const player of document.querySelectorAll(".player")) {
    const seat = /** @type {Seat} */ (Number(player.getAttribute("data-seat")));
    const face = find(".clock", HTMLElement, player);
    face.hidden = !table.clocks || Boolean(table.seats[seat]?.computer);
    if (face.hidden) continue;
    const seconds = secondsLeft(seat, now);
    const running = isTimed(seat) && !stopped;
    const low = running && seconds < LOW_SECONDS && !isPatient();
    if (low) warn(seat);
    const waiting = isToMove(seat) && !running;
    const title = waiting && gettext("This clock is waiting");
    set(face, { "data-running": running, "data-waiting": waiting, "data-low": low, title });
    if (face.textContent !== spelled(seconds)) face.textContent = spelled(seconds);
  }
  clearTimeout(ticker);
  if (!table.clocks || !table.to_move.length || isSignedOut()) return;
  ticker = setTimeout(showClocks, TICK_MS);
  const unconfirmed = lateAt(now).length > lateSeats().length;
  const unclaimed = forWholeGame && claimant() !== null;
  if ((unconfirmed || unclaimed) && Date.now() - askedAt > ASK_AGAIN_MS) askTheTime();
}

/** @param {() => void} onChange Called when the server has spoken on who is late. */
export function setUpClocks(onChange) {
  onLateness = onChange;
  find("#claim", HTMLElement).onclick = () => command(claim());
  onFrame("event", (event) => {
    table = event.table;
    onChange();
  });
  onFrame("heartbeat", ({ now }) => {
    setOffset(now);
    if (now > trustedUntil) doubt();
    if (!doubted) trustedUntil = now + SILENT_SECONDS;
    const { clocks } = table;
    const unchecked = now - Math.max(time.now, clocks?.since ?? now) > UNCHECKED_SECONDS;
    const wanted = doubted || (unchecked && clocks?.running.length);
    if (clocks && wanted && askedAt !== Infinity) askTheTime();
  });
  onSignedOut(doubt);
  onLine((online) => online || doubt());
}
