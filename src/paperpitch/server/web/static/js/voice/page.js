/** Joining and leaving the call at a table. */

import { reasonOf, unloadable } from "../api.js";
import { find } from "../dom.js";
import { gettext } from "../i18n.js";
import {
  names,
  onFrame,
  onLine,
  onNames,
  onTable,
  send,
  table,
  terms,
  toast,
} from "../table/hub.js";
import { isSignedOut, onSignedOut } from "../viewer.js";
import { Microphone, obstacle } from "./microphone.js";
import * as panel from "./panel.js";

/** @import { Call, Signal } from "./call.js" */
/** @import { Speech } from "./speech.js" */

const REFRESH_MS = 100;
/** A window that has said nothing for this long has gone. */
const GONE_MS = 10000;
// A call carries on through a reload or a rematch, but never starts by itself later.
const CARRIED_MS = 20000;

const sound = find("#voice-sound", HTMLAudioElement);

/** @type {{call: Call, own: Speech, other: Speech, timer: number} | null} */
let joined = null;
let joining = false;
/** @type {Signal | null} The other player's latest, while they are in the call. */
let invitation = null;
let invitationTimer = 0;

function refresh() {
  const seat = table.seat ?? 0;
  if (!joined) {
    const other = invitation && { muted: Boolean(invitation.muted), speaking: false };
    return panel.show({ state: invitation && "invited", seat, own: null, other });
  }
  const { call, own, other } = joined;
  if (call.microphone.lost) return end(gettext("The microphone has stopped, so the call is over."));
  if (sound.srcObject !== call.heard) {
    sound.srcObject = call.heard;
    other.follow(call.heard);
  }
  const { state } = call;
  const { muted } = call.microphone;
  panel.show({
    state,
    seat,
    own: { muted, speaking: !muted && own.heard },
    other: state === "alone" ? null : { muted: call.otherIsMuted, speaking: other.heard },
  });
}

/** Whether this window has a seat, and a person has the other. */
function canCall() {
  if (table.seat === null || isSignedOut()) return false;
  const other = table.seats[1 - table.seat];
  const kind = names[1 - table.seat]?.kind;
  return Boolean(other && !other.yours && !other.computer) && kind !== "bot" && kind !== "deleted";
}

function offerCall() {
  // Until the names have come, the other player may be a bot.
  const isKnown = joined || terms.event || names.length === 2;
  panel.tool.hidden = panel.item.hidden = !(isKnown && canCall());
  if (!canCall()) hangUp();
  refresh();
}

function hangUp() {
  invitation = null;
  if (joined) end(gettext("The call is over."));
  panel.dialog.close();
}

/** @param {Signal} signal */
async function tell(signal) {
  const answer = await send({ ...signal, type: "voice" });
  if (!answer.ok && ["nobody-to-call", "not-seated"].includes(answer.error)) hangUp();
  return answer;
}

async function join(muted = false) {
  if (joining || joined) return;
  joining = true;
  panel.showFault(null);
  const hidden = panel.hideAddress.checked;
  try {
    // Few games have a call, so its code is fetched only now.
    const parts = Promise.all([import("./call.js"), import("./speech.js")]);
    const [{ Call, newTicket }, { Speech }] = await parts.catch(unloadable);
    const ticket = await newTicket(table.id);
    const microphone = await Microphone.open();
    microphone.muted = muted;
    // The browser may have spent minutes asking for the microphone.
    if (!canCall()) return microphone.close();
    const place = { table: table.id, offers: table.seat === 0, goneMs: GONE_MS, send: tell };
    const call = new Call(place, microphone, ticket, hidden);
    const [own, other] = [new Speech(microphone.audio), new Speech(microphone.audio)];
    own.follow(microphone.stream);
    joined = { call, own, other, timer: setInterval(refresh, REFRESH_MS) };
    if (invitation) call.hear(invitation);
    refresh();
  } catch (error) {
    panel.showFault(reasonOf(error));
    if (!panel.dialog.open) panel.dialog.showModal();
  } finally {
    joining = false;
  }
}

function leave() {
  if (!joined) return;
  clearInterval(joined.timer);
  joined.call.leave();
  joined = null;
  sound.srcObject = null;
  refresh();
}

/** @param {string} cause */
function end(cause) {
  leave();
  panel.showFault(cause);
  toast(cause);
}

function toggleMute() {
  joined?.call.mute(!joined.call.microphone.muted);
  refresh();
}

function openPanel() {
  panel.showFault(obstacle());
  panel.joinButton.disabled = obstacle() !== null;
  panel.dialog.showModal();
}

/** @param {Signal & {seat: number}} signal */
function hear(signal) {
  if (signal.seat === table.seat) {
    const replaced = joined && !signal.left && signal.joined > joined.call.joined;
    if (replaced) end(gettext("The call has moved to another of your windows."));
    return;
  }
  joined?.call.hear(signal);
  if (invitation && signal.joined < invitation.joined) return;
  invitation = signal.left ? null : signal;
  clearTimeout(invitationTimer);
  invitationTimer = setTimeout(() => {
    invitation = null;
    refresh();
  }, GONE_MS);
  refresh();
}

function carryOver() {
  if (!joined) return;
  const { hidden, microphone } = joined.call;
  const tables = [table.id, table.rematch];
  const carried = { tables, hidden, muted: microphone.muted, until: Date.now() + CARRIED_MS };
  sessionStorage.setItem("call", JSON.stringify(carried));
  leave();
}

/** The note stays until the call is joined, since the page may be loaded again before then. */
async function carryOn() {
  const carried = JSON.parse(sessionStorage.getItem("call") ?? "null");
  if (carried?.tables.includes(table.id) && Date.now() <= carried.until) {
    panel.hideAddress.checked = carried.hidden;
    await join(carried.muted);
  }
  sessionStorage.removeItem("call");
}

panel.tool.onclick = () => (joined ? toggleMute() : openPanel());
panel.item.onclick = openPanel;
panel.joinButton.onclick = () => join();
panel.muteButton.onclick = toggleMute;
panel.leaveButton.onclick = leave;
onFrame("voice", hear);
onTable(offerCall);
onNames(offerCall);
onLine(offerCall);
onSignedOut(offerCall);
addEventListener("pagehide", carryOver);
// After a reload, a browser may hold back sound until the page is touched.
addEventListener("click", () => {
  joined?.call.microphone.audio.resume();
  if (sound.srcObject && sound.paused) sound.play().catch(() => {});
});
carryOn();
