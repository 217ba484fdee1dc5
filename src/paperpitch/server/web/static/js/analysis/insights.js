/** Keeps the insights up to date while reviews come in, and asks for more reviews. */

import { post, reasonOf } from "../api.js";
import { find } from "../dom.js";

const REFRESH_MS = 5000;

let timer = 0;
let pressing = false;

function waitForReviews() {
  clearTimeout(timer);
  if (Number(find("#report", HTMLElement).dataset.waiting)) timer = setTimeout(refresh, REFRESH_MS);
}

async function refresh() {
  const answer = document.hidden ? null : await fetch(location.href).catch(() => null);
  const text = answer?.ok ? await answer.text().catch(() => "") : "";
  const fresh = new DOMParser().parseFromString(text, "text/html").querySelector("#report");
  // What is under a finger must not change.
  if (fresh && !pressing) find("#report", HTMLElement).replaceWith(fresh);
  waitForReviews();
}

for (const type of ["pointerdown", "pointerup", "pointercancel"]) {
  addEventListener(type, () => {
    pressing = type === "pointerdown";
  });
}

addEventListener("click", async ({ target }) => {
  const button = target instanceof Element && target.closest("#review-more");
  if (!(button instanceof HTMLButtonElement)) return;
  const fault = find("#fault", HTMLElement);
  button.disabled = true;
  fault.textContent = "";
  try {
    for (const table of button.dataset.tables?.split(" ") ?? []) await post(`/review/${table}`);
  } catch (error) {
    fault.textContent = reasonOf(error);
    fault.scrollIntoView({ block: "center" });
  }
  button.disabled = false;
  await refresh();
});

waitForReviews();
