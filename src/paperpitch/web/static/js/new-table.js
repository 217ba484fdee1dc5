/** The new-table form. The server fills in and checks the options; this knows none of them. */

import { post, reasonOf } from "./api.js";
import { find, html, set } from "./dom.js";
import { gettext } from "./i18n.js";

/** @typedef {Record<string, number | string | boolean>} Options */
/** @typedef {HTMLInputElement | HTMLSelectElement} Field */

const game = document.body.dataset.game;
const form = find("#new-table", HTMLFormElement);
const fault = find("#fault", HTMLElement);
const start = find("#start", HTMLButtonElement);
const fields = /** @type {Field[]} */ ([...form.querySelectorAll("[data-option]")]);

/** @type {Record<string, string>} */
const LEVEL_HINTS = {
  random: gettext("Moves by chance, and may well score against itself."),
  greedy: gettext("Grabs what it can, and never looks ahead."),
  level1: gettext("For a first game."),
  level2: gettext("An easy-going opponent."),
  level3: gettext("Takes some beating."),
  level4: gettext("Punishes most mistakes."),
  level5: gettext("Full strength. Good luck."),
};

/**
 * Only what the player has set, so that the other options follow their defaults.
 * @type {Options}
 */
let chosen = {};
let previews = 0;

/** @param {string} name */
function picked(name) {
  return String(new FormData(form).get(name));
}

/** @param {Field} field */
function read(field) {
  if (field instanceof HTMLSelectElement) return JSON.parse(field.value);
  if (field.type === "checkbox") return field.checked;
  return field.value === "" ? "" : Number(field.value);
}

/**
 * @param {Field} field
 * @param {Options[string]} value
 */
function write(field, value) {
  if (field instanceof HTMLSelectElement) field.value = JSON.stringify(value);
  else if (field.type === "checkbox") field.checked = value === true;
  else if (read(field) !== value) field.value = String(value);
}

/** Hides the options that have no effect, and forgets what was typed into them. */
function showRelevant() {
  for (const field of fields) {
    const row = field.closest("[data-only-if]");
    if (!(row instanceof HTMLElement)) continue;
    const [name, value] = JSON.parse(row.dataset.onlyIf ?? "");
    row.hidden = !fields.some((other) => other.dataset.option === name && read(other) === value);
    if (row.hidden) delete chosen[field.dataset.option ?? ""];
  }
}

function showOpponent() {
  find("#level-hint", HTMLElement).textContent = LEVEL_HINTS[picked("computer")];
  start.textContent = picked("opponent") === "friend" ? gettext("Get a link") : gettext("Kick off");
}

/** @param {Element | null} preset The one that the options now come from. */
async function preview(preset) {
  for (const button of form.querySelectorAll("[data-preset]")) {
    set(button, { "aria-pressed": String(button === preset) });
  }
  const mine = ++previews;
  try {
    const { options, picture } = await post(`/games/${game}/preview`, chosen);
    if (mine !== previews) return;
    for (const field of fields) write(field, options[field.dataset.option ?? ""]);
    const src = `data:image/svg+xml,${encodeURIComponent(picture)}`;
    find("#preview", HTMLElement).replaceChildren(html("img", { src, alt: "" }));
    fault.textContent = "";
    showRelevant();
  } catch (error) {
    if (mine === previews) fault.textContent = reasonOf(error);
  }
}

/** @param {Field} field */
function choose(field) {
  chosen[field.dataset.option ?? ""] = read(field);
  showRelevant();
  preview(null);
}

for (const field of fields) field.addEventListener("input", () => choose(field));

form.addEventListener("change", showOpponent);

form.addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLButtonElement)) return;
  if (target.dataset.preset) {
    chosen = JSON.parse(target.dataset.preset);
    preview(target);
  } else if (target.dataset.step) {
    const field = find("input", HTMLInputElement, target.parentElement ?? form);
    field.stepUp(Number(target.dataset.step));
    choose(field);
  }
});

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  start.disabled = true;
  try {
    const opponent = picked(picked("opponent") === "computer" ? "computer" : "opponent");
    const table = await post("/api/tables", { game, options: chosen, opponent });
    location.assign(`/t/${table.id}`);
  } catch (error) {
    fault.textContent = reasonOf(error);
    start.disabled = false;
  }
});

addEventListener("pageshow", () => set(start, { disabled: false }));
start.disabled = false;
showOpponent();
showRelevant();
