/** The question that comes before a step that cannot be undone. */

import { get } from "../api.js";
import { find, html } from "../dom.js";

// The second tap of a double tap must not answer a question that the first has opened.
const DOUBLE_TAP_MS = 500;

/**
 * What the server says the form would take, as things stand now and not as the page was made.
 * @param {HTMLFormElement} form
 * @returns {Promise<{erased: string[], warnings: string[]}>}
 */
async function lossesOf(form) {
  if (!("lists" in form.dataset)) return { erased: [], warnings: [] };
  const name = new FormData(form).get("name");
  return get(name ? `${form.action}?name=${encodeURIComponent(String(name))}` : form.action);
}

/**
 * Puts the form's question, if it has one.
 * @param {HTMLFormElement} form
 * @returns {Promise<boolean>}
 */
export async function isMeant(form) {
  const { ask, note = "" } = form.dataset;
  if (!ask) return true;
  const dialog = find("#question", HTMLDialogElement);
  for (const [list, lines] of Object.entries(await lossesOf(form))) {
    find(`#${list}`, HTMLElement).replaceChildren(...lines.map((line) => html("li", {}, line)));
  }
  find("h2", HTMLElement, dialog).textContent = ask;
  find("#question-note", HTMLElement).textContent = note;
  const yes = find("[value=yes]", HTMLButtonElement, dialog);
  yes.textContent = find(":scope > button", HTMLElement, form).textContent;
  yes.disabled = true;
  setTimeout(() => yes.removeAttribute("disabled"), DOUBLE_TAP_MS);
  dialog.returnValue = "no";
  dialog.showModal();
  // A list that is longer than the screen is read from its top.
  dialog.scrollTop = 0;
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  return dialog.returnValue === "yes";
}
