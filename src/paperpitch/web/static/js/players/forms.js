/** The forms and dates of the players' pages. */

import { post, reasonOf } from "../api.js";
import { find } from "../dom.js";

/** Goes to the page that sent the visitor here to sign in, if it is one of ours. */
function goOn() {
  const next = new URLSearchParams(location.search).get("next") ?? "";
  if (/^(\/\w+)+$/.test(next)) location.assign(next);
  else location.reload();
}

/** @param {string} token */
function showToken(token) {
  const dialog = find("#token", HTMLDialogElement);
  const field = find("input", HTMLInputElement, dialog);
  field.value = token;
  dialog.onclose = () => location.reload();
  dialog.showModal();
  field.select();
}

/** @param {HTMLFormElement} form */
async function send(form) {
  const fault = find(".fault", HTMLElement, form);
  const { ask, then } = form.dataset;
  if (form.ariaBusy || (ask && !confirm(ask))) return;
  form.ariaBusy = "true";
  fault.textContent = "";
  try {
    const answer = await post(form.action, Object.fromEntries(new FormData(form)));
    if (then === "token") showToken(answer.token);
    else if (then === "next") goOn();
    else if (then === "stay") find(".done", HTMLElement, form).hidden = false;
    else location.reload();
  } catch (error) {
    fault.textContent = reasonOf(error);
  }
  form.ariaBusy = null;
}

for (const form of document.forms) {
  if (!form.matches(".posted")) continue;
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    send(form);
  });
  find(":scope > button", HTMLButtonElement, form).disabled = false;
}

const days = new Intl.DateTimeFormat(document.documentElement.lang, { dateStyle: "medium" });
for (const time of document.querySelectorAll("time")) {
  time.translate = false;
  time.textContent = days.format(new Date(time.dateTime));
}
