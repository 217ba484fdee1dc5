/** What interrupts a player: a question, or a passing word in the status note. */

import { find, set } from "../dom.js";

const TOAST_MS = 4000;
/** A board that speaks this soon after a touch or a key is answering it. */
const ANSWER_MS = 150;

let toastTimer = 0;
let lineTimer = 0;
let touchedAt = -Infinity;

function dismissToast() {
  clearTimeout(toastTimer);
  find("#toast", HTMLElement).hidden = true;
}

/** A toast's time counts only while it can be seen. */
function timeToast() {
  clearTimeout(toastTimer);
  if (!document.hidden) toastTimer = setTimeout(dismissToast, TOAST_MS);
}

/**
 * @param {string} text
 * @param {() => void} [onPress]
 */
export function toast(text, onPress) {
  const notice = find("#toast", HTMLElement);
  notice.textContent = text;
  notice.hidden = false;
  notice.onclick = () => {
    dismissToast();
    onPress?.();
  };
  document.addEventListener("visibilitychange", timeToast);
  timeToast();
}

/** @param {boolean} ahead */
function putLineAhead(ahead) {
  clearTimeout(lineTimer);
  set(find("#status", HTMLElement), { "data-explaining": ahead });
  if (ahead) lineTimer = setTimeout(() => putLineAhead(false), TOAST_MS);
}

/**
 * Notices lie over the board's line. They give way for a while when it answers the player.
 * @param {boolean} refusal
 */
export function yieldToLine(refusal) {
  if (!refusal && performance.now() - touchedAt > ANSWER_MS) return;
  dismissToast();
  putLineAhead(true);
}

/** @param {HTMLElement} board */
export function setUpNotices(board) {
  const note = () => {
    touchedAt = performance.now();
  };
  board.addEventListener("pointerup", note, { capture: true });
  board.addEventListener("click", note, { capture: true });
  addEventListener("keydown", note, { capture: true });
  const isNew = (/** @type {MutationRecord} */ { target, oldValue }) =>
    oldValue !== null && target instanceof HTMLElement && !target.hidden;
  new MutationObserver((changes) => changes.some(isNew) && putLineAhead(false)).observe(
    find("#banners", HTMLElement),
    { subtree: true, attributeFilter: ["hidden"], attributeOldValue: true },
  );
}

/**
 * @param {string} question
 * @param {string} yes
 * @returns {Promise<boolean>}
 */
export function confirm(question, yes) {
  const dialog = find("#question", HTMLDialogElement);
  find("h2", HTMLElement, dialog).textContent = question;
  find("[value=yes]", HTMLElement, dialog).textContent = yes;
  dialog.returnValue = "no";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(dialog.returnValue === "yes");
  });
}

export function withdrawQuestion() {
  find("#question", HTMLDialogElement).close("no");
}
