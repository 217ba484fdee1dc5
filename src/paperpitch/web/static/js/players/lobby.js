/** The lobby: starts searches and challenges, and keeps the lists fresh. */

import { post, reasonOf } from "../api.js";
import { find } from "../dom.js";
import { Search } from "./seeking.js";

const REFRESH_MS = 3000;
const REMEMBERED = "paperpitch-quick-game";

const form = find("#quick", HTMLFormElement);
const fault = find("#fault", HTMLElement);
const dialog = find("#seeking", HTMLDialogElement);
const notices = find("#notices", HTMLElement);
const search = new Search(() => dialog.close());
let sought = "";
let pressing = false;

function chosen() {
  const fields = new FormData(form);
  return { game: fields.get("game"), clock: fields.get("clock"), rated: fields.has("rated") };
}

function showChoice() {
  find("#list", HTMLAnchorElement).href = `/games/${chosen().game}?opponent=friend&listed=1`;
}

function recallChoice() {
  const last = JSON.parse(localStorage.getItem(REMEMBERED) ?? "{}");
  for (const input of form.querySelectorAll("input")) {
    if ([input.value, true].includes(last[input.name])) input.checked = true;
  }
}

/** @param {() => Promise<unknown>} action */
async function attempt(action) {
  fault.textContent = "";
  try {
    await action();
  } catch (error) {
    dialog.close();
    fault.textContent = reasonOf(error);
    fault.scrollIntoView({ block: "nearest" });
  }
}

/** @param {{game: unknown}} pool */
async function seek(pool) {
  sought = String(pool.game);
  if (await search.start(pool)) dialog.showModal();
}

/**
 * @param {string} address
 * @param {object} [body]
 */
async function sitDown(address, body) {
  location.assign(`/t/${(await post(address, body)).id}`);
}

/** @param {Element} control */
function roleOf(control) {
  return JSON.stringify([
    control.getAttribute("href"),
    { .../** @type {any} */ (control).dataset },
  ]);
}

/**
 * Replaces a list that has changed, and keeps the keyboard's place in it.
 * @param {Element} fresh
 */
function show(fresh) {
  const old = find(`#${fresh.id}`, HTMLElement, notices);
  if (old.isEqualNode(fresh)) return;
  const focused = old.contains(document.activeElement) && document.activeElement;
  old.replaceWith(fresh);
  for (const control of focused ? fresh.querySelectorAll("a, button") : []) {
    if (focused && control instanceof HTMLElement && roleOf(control) === roleOf(focused)) {
      control.focus({ preventScroll: true });
    }
  }
}

async function refresh() {
  if (!document.hidden) {
    const text = await fetch("/lobby/notices")
      .then((response) => (response.ok ? response.text() : ""))
      .catch(() => "");
    const sections = new DOMParser().parseFromString(text, "text/html").body.children;
    // A button that is replaced under a finger would lose the press.
    if (!pressing) [...sections].forEach(show);
  }
  setTimeout(refresh, REFRESH_MS);
}

for (const type of ["pointerdown", "pointerup", "pointercancel"]) {
  addEventListener(type, () => {
    pressing = type === "pointerdown";
  });
}

form.addEventListener("change", () => {
  localStorage.setItem(REMEMBERED, JSON.stringify(chosen()));
  showChoice();
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  attempt(() => seek(chosen()));
});

notices.addEventListener("click", ({ target }) => {
  const button = target instanceof Element ? target.closest("button") : null;
  const { seek: pool, sit, challenge } = button?.dataset ?? {};
  if (pool) attempt(() => seek(JSON.parse(pool)));
  if (sit) attempt(() => sitDown(`/api/tables/${sit}/seats`));
  if (challenge) {
    const wanted = { ...JSON.parse(challenge), rated: chosen().rated };
    attempt(() => sitDown("/lobby/challenges", wanted));
  }
});

find("#meanwhile", HTMLElement).onclick = () =>
  attempt(async () => {
    const table = await post("/api/tables", { game: sought, opponent: "level2", clock: "none" });
    search.carryTo(table.id);
  });
find("#stop", HTMLElement).onclick = () => dialog.close();
dialog.onclose = () => search.stop();

recallChoice();
showChoice();
find("#seek", HTMLButtonElement).disabled = false;
setTimeout(refresh, REFRESH_MS);
