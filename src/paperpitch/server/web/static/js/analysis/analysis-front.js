/** Sending games to be reviewed, and deleting what was kept. */

import { post, Refusal, reasonOf, upload } from "../api.js";
import { find } from "../dom.js";
import { gettext } from "../i18n.js";
import { drafts, dropDraft } from "./drafts.js";

const form = find("#upload", HTMLFormElement);
const pasted = find("#pasted", HTMLTextAreaElement);
const file = find("#file", HTMLInputElement);
const submit = find("#send", HTMLButtonElement);
const fault = find("#fault", HTMLElement);

// Only one of the two is sent, so the page never shows both.
file.onchange = () => {
  pasted.disabled = Boolean(file.files?.length);
};

form.onreset = () => {
  pasted.disabled = false;
  fault.textContent = "";
};

form.onsubmit = async (event) => {
  event.preventDefault();
  const games = file.files?.[0] ?? pasted.value.trim();
  fault.textContent = games ? "" : gettext("paste some games, or choose a file");
  if (!games) return;
  submit.disabled = true;
  try {
    const query = new URLSearchParams({ name: find("#own-name", HTMLInputElement).value });
    location.assign((await upload(`/uploads?${query}`, games)).url);
  } catch (error) {
    fault.textContent = reasonOf(error);
  }
  submit.disabled = false;
};

/** @param {Element} row */
function mayDelete(row) {
  const name = [...(row.querySelector("a")?.childNodes ?? [])].slice(0, -1);
  const text = name
    .map((part) => part.textContent)
    .join("")
    .trim();
  return confirm(gettext("Delete “{name}” for good?", { name: text }));
}

for (const button of document.querySelectorAll("[data-delete]")) {
  const row = /** @type {HTMLElement} */ (button.closest("li"));
  button.addEventListener("click", async () => {
    if (!mayDelete(row)) return;
    try {
      await post(`${button.getAttribute("data-delete")}/delete`);
      row.remove();
    } catch (error) {
      // Another tab has deleted it already.
      if (error instanceof Refusal && error.status === 404) row.remove();
      else alert(gettext("Not deleted: {reason}", { reason: reasonOf(error) }));
    }
  });
}

const unsaved = find("#drafts", HTMLElement);
for (const { id, address, name, title, at } of drafts()) {
  const { content } = find("template", HTMLTemplateElement, unsaved);
  const row = find("li", HTMLElement, document.importNode(content, true));
  find("a", HTMLAnchorElement, row).href = address;
  const names = [title, name ?? gettext("Analysis board")];
  find("bdi", HTMLElement, row).textContent = names.filter(Boolean).join(" · ");
  const time = find("time", HTMLTimeElement, row);
  if (at) time.dateTime = new Date(at).toISOString();
  else time.remove();
  find("button", HTMLElement, row).onclick = () => {
    if (!mayDelete(row)) return;
    dropDraft(id);
    row.remove();
    unsaved.hidden = !unsaved.querySelector("li");
  };
  find("ul", HTMLElement, unsaved).append(row);
  unsaved.hidden = false;
}

const dates = new Intl.DateTimeFormat(document.documentElement.lang, {
  dateStyle: "medium",
  timeStyle: "short",
});
for (const time of document.querySelectorAll("time")) {
  time.textContent = dates.format(new Date(time.dateTime));
}
submit.disabled = false;
