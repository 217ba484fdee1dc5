/** The fields of templates/options.html. The server fills in and checks a game's options. */

import { post, reasonOf } from "./api.js";
import { find, set } from "./dom.js";

/** @typedef {Record<string, number | string | boolean>} Options */
/** @typedef {HTMLInputElement | HTMLSelectElement} Field */

/**
 * @typedef {object} Listener
 * @property {(picture: string) => void} [onPicture] The starting position, as SVG.
 * @property {(reason: string) => void} onFault The reason is empty once the options fit again.
 */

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
  else if (read(field) !== value) {
    field.value = String(value);
    // The player may be about to type over the old value, and would add to the new one instead.
    if (field === document.activeElement) field.select();
  }
}

/** @param {Field} field */
function isAsServed(field) {
  if (field instanceof HTMLSelectElement) return field.selectedOptions[0].defaultSelected;
  if (field.type === "checkbox") return field.checked === field.defaultChecked;
  return field.value === field.defaultValue;
}

/** @param {Field} field */
function nameOf(field) {
  return field.dataset.option ?? "";
}

/**
 * The name of the chosen clock, as the API takes it.
 * @param {HTMLFormElement} form
 */
export function clockOf(form) {
  const { clock, seconds, minutes, increment } = Object.fromEntries(new FormData(form));
  if (clock === "move") return `${seconds}s/move`;
  return clock === "game" ? `${Number(minutes)}+${Number(increment)}` : "none";
}

export class OptionsForm {
  /**
   * Only what the player has set, so that the other options follow their defaults.
   * @type {Options}
   */
  chosen = {};
  /** @type {Options} */
  #fixed = {};
  #previews = 0;
  #form;
  #game;
  #listener;
  #fields;

  /**
   * @param {HTMLFormElement} form Its steppers are brought to life too.
   * @param {string} game
   * @param {Listener} listener
   */
  constructor(form, game, listener) {
    this.#form = form;
    this.#game = game;
    this.#listener = listener;
    this.#fields = /** @type {Field[]} */ ([...form.querySelectorAll("[data-option]")]);
    for (const field of this.#fields) field.addEventListener("input", () => this.#choose(field));
    form.addEventListener("click", ({ target }) => {
      if (target instanceof HTMLButtonElement) this.#press(target);
    });
    this.#showRelevant();
    // On a slow line, the player may have been quicker than this script.
    for (const field of this.#fields) if (!isAsServed(field)) this.#choose(field);
  }

  /** @param {Options} fixed The options that are no longer the player's to choose. */
  fix(fixed) {
    if (JSON.stringify(fixed) === JSON.stringify(this.#fixed)) return;
    this.#fixed = fixed;
    for (const field of this.#fields) field.disabled = nameOf(field) in fixed;
    this.#preview();
  }

  /** @param {HTMLButtonElement} button */
  #press(button) {
    if (button.dataset.preset) {
      this.chosen = JSON.parse(button.dataset.preset);
      this.#markPreset(button);
      this.#preview();
    } else if (button.dataset.step) {
      const field = find("input", HTMLInputElement, button.parentElement ?? this.#form);
      field.stepUp(Number(button.dataset.step));
      field.dispatchEvent(new Event("input", { bubbles: true }));
    }
  }

  /** @param {Field} field */
  #choose(field) {
    this.chosen[nameOf(field)] = read(field);
    this.#showRelevant();
    this.#markPreset(null);
    this.#preview();
  }

  /** @param {Element | null} preset The one that the options now come from. */
  #markPreset(preset) {
    for (const button of this.#form.querySelectorAll("[data-preset]")) {
      set(button, { "aria-pressed": String(button === preset) });
    }
  }

  /** Hides the options that have no effect, and forgets what was typed into them. */
  #showRelevant() {
    for (const field of this.#fields) {
      const row = field.closest("[data-only-if]");
      if (!(row instanceof HTMLElement)) continue;
      const [name, value] = JSON.parse(row.dataset.onlyIf ?? "");
      row.hidden = !this.#fields.some((other) => nameOf(other) === name && read(other) === value);
      if (row.hidden) delete this.chosen[nameOf(field)];
    }
  }

  async #preview() {
    const mine = ++this.#previews;
    try {
      const given = { ...this.chosen, ...this.#fixed };
      const { options, picture } = await post(`/games/${this.#game}/preview`, given);
      if (mine !== this.#previews) return;
      for (const field of this.#fields) write(field, options[nameOf(field)]);
      this.#listener.onPicture?.(picture);
      this.#listener.onFault("");
      this.#showRelevant();
    } catch (error) {
      if (mine === this.#previews) this.#listener.onFault(reasonOf(error));
    }
  }
}
