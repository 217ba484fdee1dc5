/** The forms and dates of the players' pages. */

import { get, post, reasonOf } from "../api.js";
import { find, html } from "../dom.js";
import { asViewer, remind } from "../viewer.js";
import { isMeant } from "./question.js";

/** Goes to the page that sent the visitor here to sign in, if it is one of ours. */
function goOn() {
  const next = new URLSearchParams(location.search).get("next") ?? "";
  if (/^(\/|(\/[\w-]+)+)$/.test(next)) location.assign(next);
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

/**
 * A success and a failure are never shown together, and neither outlasts the next edit.
 * @param {HTMLFormElement} form
 * @param {{fault?: string, done?: boolean}} outcome
 */
function showOutcome(form, { fault = "", done = false } = {}) {
  find(".fault", HTMLElement, form).textContent = fault;
  form.querySelector(".done")?.toggleAttribute("hidden", !done);
}

/** @param {HTMLFormElement} form */
async function send(form) {
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  for (const each of forms) showOutcome(each);
  try {
    if (await isMeant(form)) await submit(form);
  } catch (error) {
    showOutcome(form, { fault: reasonOf(error) });
    remind();
  }
  form.ariaBusy = null;
}

/** @param {HTMLFormElement} form */
async function submit(form) {
  const fields = [...form.querySelectorAll("input")].map((input) => [
    input.name,
    input.type === "checkbox" ? input.checked : input.value,
  ]);
  const answer = await post(form.action, Object.fromEntries(fields));
  const { then } = form.dataset;
  if (then === "token") showToken(answer.token);
  else if (then === "next") goOn();
  else if (then === "go") location.assign(answer.next);
  else if (then === "stay") {
    form.reset();
    showOutcome(form, { done: true });
  } else location.reload();
}

/**
 * A refused download shows only in the browser's own list, so the page asks first.
 * @param {HTMLAnchorElement} link
 */
function guardDownload(link) {
  const address = asViewer(link.pathname);
  const fault = find(".fault", HTMLElement, link.closest("details") ?? document);
  link.href = address;
  link.addEventListener("click", async (event) => {
    event.preventDefault();
    fault.textContent = "";
    try {
      await get("/api/me");
      html("a", { href: address, download: true }).click();
    } catch (error) {
      fault.textContent = reasonOf(error);
    }
  });
}

const forms = [...document.forms].filter((form) => form.matches(".posted"));
for (const form of forms) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    send(form);
  });
  form.addEventListener("input", () => showOutcome(form));
  find(":scope > button", HTMLButtonElement, form).disabled = false;
}

for (const link of document.links) {
  if (link instanceof HTMLAnchorElement && link.matches("#export a")) guardDownload(link);
}

const days = new Intl.DateTimeFormat(document.documentElement.lang, { dateStyle: "medium" });
for (const time of document.querySelectorAll("time")) {
  time.translate = false;
  time.textContent = days.format(new Date(time.dateTime));
}
