/** The form that makes an event. */

import { post, reasonOf } from "../api.js";
import { find, html, set } from "../dom.js";
import { clockOf, OptionsForm } from "../options.js";

const game = document.body.dataset.game ?? "";
const form = find(".new-event", HTMLFormElement);
const fault = find("#fault", HTMLElement);
const start = find("#start", HTMLButtonElement);
const rounds = find("#rounds", HTMLInputElement);

// Time for the whole game bounds a round's length, which a lesson needs.
find("[name=clock][value=game]", HTMLInputElement).checked = true;
find("#clock-minutes", HTMLInputElement).value = "3";
find("#clock-increment", HTMLInputElement).value = "2";

const options = new OptionsForm(form, game, {
  onPicture(picture) {
    const src = `data:image/svg+xml,${encodeURIComponent(picture)}`;
    find("#preview", HTMLElement).replaceChildren(html("img", { src, alt: "" }));
  },
  onFault(reason) {
    fault.textContent = reason;
  },
});

rounds.addEventListener("change", () => {
  const within = Math.min(Math.max(Number(rounds.value), 1), Number(rounds.max));
  rounds.value = String(Math.round(within));
});

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  start.disabled = true;
  const { title, system, automatic } = Object.fromEntries(new FormData(form));
  try {
    const { id } = await post("/events", {
      title,
      game,
      options: options.checked(),
      clock: clockOf(form),
      system,
      rounds: Number(rounds.value),
      automatic: Boolean(automatic),
    });
    location.assign(`/events/${id}/organiser`);
  } catch (error) {
    fault.textContent = reasonOf(error);
    start.disabled = false;
  }
});

addEventListener("pageshow", () => set(start, { disabled: false }));
start.disabled = false;
