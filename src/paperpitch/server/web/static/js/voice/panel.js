/** What the table page shows of a call. */

import { find, set } from "../dom.js";
import { gettext } from "../i18n.js";
import { place } from "../table/hub.js";

/** @import { State } from "./call.js" */

/**
 * @typedef {object} Talker
 * @property {boolean} muted
 * @property {boolean} speaking
 */
/**
 * @typedef {object} Scene
 * @property {State | "invited" | null} state Invited: only the other player is in the call.
 * @property {number} seat
 * @property {Talker | null} own
 * @property {Talker | null} other
 */

const NEWS_MS = 3500;

export const dialog = find("#voice", HTMLDialogElement);
export const tool = find("#voice-tool", HTMLElement);
export const item = find("#voice-item", HTMLElement);
export const joinButton = find("#voice-join", HTMLButtonElement);
export const muteButton = find("#voice-mute", HTMLElement);
export const leaveButton = find("#voice-leave", HTMLElement);
export const hideAddress = find("#voice-hidden", HTMLInputElement);
const news = find("#voice-news", HTMLElement);
const marks = [0, 1].map(() => {
  const sign = find("span", HTMLElement, find("#voice-mark", HTMLTemplateElement).content);
  return /** @type {HTMLElement} */ (sign.cloneNode(true));
});
let newsTimer = 0;
let shown = "";
/** @type {Scene["state"]} */
let announced = null;

place("tools", tool);
place("menu", item);
place("banners", news);

/** @param {Scene["state"]} state */
function wordsFor(state) {
  if (state === null) return "";
  return {
    invited: gettext("The other player is in the voice call."),
    alone: gettext("Waiting for the other player to join the call."),
    connecting: gettext("Connecting the call…"),
    direct: gettext("The call is connected directly."),
    turn: gettext("The call is connected through the host's relay."),
    server: gettext("The call is connected through the server."),
    silent: gettext("No sound is getting through. Still trying…"),
    blocked: gettext("There is no direct path, and your network blocks sound to the server."),
    paused: gettext("Your browser has paused the sound. Tap the page to let it go on."),
    "other-blocked": gettext(
      "There is no direct path, and the other player's network blocks sound.",
    ),
    "other-paused": gettext(
      "The other player's browser has paused the sound, until they tap the page.",
    ),
  }[state];
}

/** @param {string | null} fault */
export function showFault(fault) {
  const note = find("#voice-fault", HTMLElement);
  note.textContent = fault;
  note.hidden = !fault;
}

/** @param {Scene} scene */
export function show(scene) {
  // It is called many times a second, and a screen reader repeats whatever is written again.
  if (shown === JSON.stringify(scene)) return;
  // A call that is carried over may be up before the scoreboard is. It will be shown again.
  if (scene.own && !document.querySelector(".player[data-seat]")) return;
  shown = JSON.stringify(scene);
  const { state, seat, own, other } = scene;
  if (state !== announced) announce(state);
  const action = own?.muted ? gettext("Unmute my microphone") : gettext("Mute my microphone");
  muteButton.textContent = action;
  // A screen reader says whether a toggle is pressed, so its name must stay as it is.
  const name = own ? gettext("Mute my microphone") : gettext("Voice call");
  const pressed = own && String(own.muted);
  set(tool, { "data-state": state, "aria-label": name, "aria-pressed": pressed });
  tool.title = own ? action : name;
  showSign(find(".voice-sign", HTMLElement, tool), own);
  showMark(seat, own);
  showMark(1 - seat, other);
  const hadFocus = dialog.contains(document.activeElement) && joinButton.hidden !== Boolean(own);
  for (const part of [joinButton, find("#voice-outside", HTMLElement)]) part.hidden = Boolean(own);
  for (const part of [muteButton, leaveButton, find("#voice-inside", HTMLElement)]) {
    part.hidden = !own;
  }
  if (hadFocus) (own ? muteButton : joinButton).focus();
}

/** @param {Scene["state"]} state */
function announce(state) {
  announced = state;
  set(find("#voice-state", HTMLElement), { "data-state": state }).textContent = wordsFor(state);
  clearTimeout(newsTimer);
  news.textContent = wordsFor(state);
  news.hidden = state === null || dialog.open;
  newsTimer = setTimeout(() => set(news, { hidden: true }), NEWS_MS);
}

/**
 * @param {number} seat
 * @param {Talker | null} talker
 */
function showMark(seat, talker) {
  const mark = marks[seat];
  if (!talker) return mark.remove();
  const label = talker.muted ? gettext("In the call, muted") : gettext("In the call");
  showSign(set(mark, { role: "img", "aria-label": label }), talker);
  if (!mark.isConnected) find(`.player[data-seat="${seat}"] .side`, HTMLElement).after(mark);
}

/**
 * @param {HTMLElement} sign
 * @param {Talker | null} talker
 */
function showSign(sign, talker) {
  set(sign, { "data-muted": talker?.muted, "data-speaking": talker?.speaking });
}
