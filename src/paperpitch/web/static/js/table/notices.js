/** What interrupts a player: a question, a passing word, and the cover between two secrets. */

import { find } from "../dom.js";
import { gettext } from "../i18n.js";

const TOAST_MS = 4000;
let toastTimer = 0;

/** @param {string} text */
export function toast(text) {
  const notice = find("#toast", HTMLElement);
  notice.textContent = text;
  notice.hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => {
    notice.hidden = true;
  }, TOAST_MS);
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

/** @param {string | null} side Who is to take the screen; null lifts the cover. */
export function cover(side) {
  const dialog = find("#cover", HTMLDialogElement);
  if (side === null) return dialog.close();
  find("h2", HTMLElement, dialog).textContent = gettext("Pass the screen to {side}", { side });
  if (!dialog.open) dialog.showModal();
}
