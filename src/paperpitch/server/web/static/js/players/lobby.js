/** The lobby: starts searches and challenges, and keeps the lists fresh. */

import { fetchAsViewer, post, reasonOf } from "../api.js";
import { find } from "../dom.js";
import { goToTable } from "../leaving.js";
import { write } from "../summons/dock.js";
import { listen, refresh } from "../summons/line.js";
import { onSearch, running, stopSearch } from "../summons/search.js";

const REFRESH_MS = 3000;
/** How long a finger may still be heading for where a button was. */
const SETTLE_MS = 700;
const REMEMBERED = "paperpitch-quick-game";

const form = find("#quick", HTMLFormElement);
const fault = find("#fault", HTMLElement);
const seeking = find("#seeking", HTMLElement);
const notices = find("#notices", HTMLElement);
let acting = false;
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

/** @param {() => Promise<unknown>} action It is dropped while another is under way. */
async function attempt(action) {
  if (acting) return;
  acting = true;
  fault.textContent = "";
  try {
    await action();
  } catch (error) {
    fault.textContent = reasonOf(error);
    fault.scrollIntoView({ block: "nearest" });
  } finally {
    acting = false;
  }
}

/** @param {object} pool */
async function seek(pool) {
  // Should the answer be lost, the search may be running all the same, and will show.
  listen();
  const { table } = await post("/lobby/seek", pool);
  if (table) return goToTable(table);
  await refresh();
  seeking.scrollIntoView({ block: "nearest" });
}

/** @param {import("../summons/search.js").Status} status */
function showSearch({ stage, headline, line }) {
  const hadFocus = (seeking.hidden ? form : seeking).contains(document.activeElement);
  const shown = stage === "running" || stage === "stopping";
  if (shown === seeking.hidden) fault.textContent = "";
  form.hidden = shown;
  seeking.hidden = !shown;
  write(find("#seeking-title", HTMLElement), headline);
  write(find("#seeking-line", HTMLElement), line);
  write(find("#sought", HTMLElement), shown ? "" : headline);
  find("#seeking-hint", HTMLElement).hidden = stage !== "running";
  find(".ways", HTMLElement, seeking).hidden = stage !== "running";
  if (hadFocus && !(shown ? seeking : form).contains(document.activeElement)) {
    (shown ? seeking : find("#seek", HTMLElement)).focus({ preventScroll: true });
  }
}

/**
 * A challenge is rated only if its own button says so.
 * @param {ParentNode} within
 */
function showRating(within) {
  const rated = Boolean(document.querySelector("#rate-challenge:checked"));
  for (const tick of within.querySelectorAll("input")) tick.checked = rated;
  for (const mark of within.querySelectorAll(".if-rated")) mark.toggleAttribute("hidden", !rated);
}

/**
 * @param {string} address
 * @param {object} [body]
 */
async function sitDown(address, body) {
  goToTable((await post(address, body)).id);
}

/** @param {Element} control */
function roleOf(control) {
  const names = ["id", "href", "data-seek", "data-sit", "data-challenge"];
  return JSON.stringify(names.map((name) => control.getAttribute(name)));
}

/**
 * Replaces a list that has changed, and keeps the keyboard's place in it.
 * @param {Element} fresh
 */
function show(fresh) {
  const old = find(`#${fresh.id}`, HTMLElement, notices);
  showRating(fresh);
  if (old.isEqualNode(fresh)) return;
  const focused = old.contains(document.activeElement) && document.activeElement;
  old.replaceWith(fresh);
  for (const control of focused ? fresh.querySelectorAll("a, button, input") : []) {
    if (focused && control instanceof HTMLElement && roleOf(control) === roleOf(focused)) {
      control.focus({ preventScroll: true });
    }
  }
}

/** @param {Element[]} sections */
function showAll(sections) {
  const spotOf = (/** @type {Element} */ button) =>
    `${roleOf(button)} ${Math.round(button.getBoundingClientRect().top)}`;
  const before = new Set([...notices.querySelectorAll("button")].map(spotOf));
  sections.forEach(show);
  for (const button of notices.querySelectorAll("button")) {
    if (before.has(spotOf(button))) continue;
    button.toggleAttribute("data-moved", true);
    setTimeout(() => button.removeAttribute("data-moved"), SETTLE_MS);
  }
}

async function refreshLists() {
  if (!document.hidden) {
    const text = await fetchAsViewer("/lobby/notices")
      .then((response) => (response.ok ? response.text() : ""))
      .catch(() => "");
    const sections = new DOMParser().parseFromString(text, "text/html").body.children;
    // A button that is replaced under a finger would lose the press.
    if (!pressing) showAll([...sections]);
  }
  setTimeout(refreshLists, REFRESH_MS);
}

for (const type of ["pointerdown", "pointerup", "pointercancel"]) {
  addEventListener(type, () => {
    pressing = type === "pointerdown";
  });
}

form.addEventListener("change", () => {
  fault.textContent = "";
  localStorage.setItem(REMEMBERED, JSON.stringify(chosen()));
  showChoice();
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  attempt(() => seek(chosen()));
});

notices.addEventListener("change", () => showRating(notices));

notices.addEventListener("click", ({ target }) => {
  const button = target instanceof Element ? target.closest("button") : null;
  const { seek: pool, sit, challenge } = button?.dataset ?? {};
  if (pool) attempt(() => seek(JSON.parse(pool)));
  if (sit) attempt(() => sitDown(`/api/tables/${sit}/seats`));
  if (challenge) {
    const rated = Boolean(button?.querySelector(".if-rated:not([hidden])"));
    const wanted = { ...JSON.parse(challenge), rated };
    attempt(() => sitDown("/api/bots/challenges", wanted));
  }
});

find("#meanwhile", HTMLElement).onclick = () =>
  attempt(() => sitDown("/api/tables", { game: running?.game, opponent: "level2", clock: "none" }));
find("#stop", HTMLElement).onclick = stopSearch;

onSearch(showSearch);
showRating(notices);
recallChoice();
showChoice();
find("#seek", HTMLButtonElement).disabled = false;
setTimeout(refreshLists, REFRESH_MS);
