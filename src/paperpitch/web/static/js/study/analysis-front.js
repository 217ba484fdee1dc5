/** Sending games to be reviewed, and deleting what was kept. */

import { post, reasonOf, upload } from "../api.js";
import { find } from "../dom.js";
import { gettext } from "../i18n.js";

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

for (const button of document.querySelectorAll("[data-delete]")) {
  button.addEventListener("click", async () => {
    if (!confirm(gettext("Delete this for good?"))) return;
    try {
      await post(`${button.getAttribute("data-delete")}/delete`);
      button.closest("li")?.remove();
    } catch (error) {
      fault.textContent = reasonOf(error);
    }
  });
}

const dates = new Intl.DateTimeFormat(document.documentElement.lang, {
  dateStyle: "medium",
  timeStyle: "short",
});
for (const time of document.querySelectorAll("time")) {
  time.textContent = dates.format(new Date(time.dateTime));
}
submit.disabled = false;
