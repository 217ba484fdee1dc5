/** The fields of templates/options.html. The server fills in and checks a game's options. */

import { post, Refusal, reasonOf } from "./api.js";
import { find, set } from "./dom.js";
import { recallForm, rememberForm } from "./form-memory.js";
import { gettext } from "./i18n.js";

/** @typedef {Record<string, number | string | boolean>} Options */
/** @typedef {HTMLInputElement | HTMLSelectElement} Field */

/**
 * @typedef {object} Listener
 * @property {(picture: string) => void} [onPicture] The starting position, as SVG.
 * @property {(reason: string) => void} onFault Called on each change. Empty means that all fits.
 * @property {() => string} [otherFault] What else is wrong with the form, if anything.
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
function served(field) {
  if (field instanceof HTMLSelectElement) {
    return JSON.parse([...field.options].find((one) => one.defaultSelected)?.value ?? "null");
  }
  return field.type === "checkbox" ? field.defaultChecked : Number(field.defaultValue);
}

/**
 * What is wrong with a number, under the name that the form gives it.
 * @param {HTMLInputElement} field
 */
function faultIn(field) {
  const { value, min: low, max: high, step, dataset } = field;
  const words = { label: field.labels?.[0]?.firstChild?.textContent ?? "", low, high, value };
  const number = Number(value);
  if (value === "") return gettext("“{label}” needs a number", words);
  if (dataset.usualMin && number < Number(low)) {
    return gettext("in a rated game, “{label}” must be at least {low}", words);
  }
  const even = step === "2";
  if (number % (even ? 2 : 1) === 0 && Number(low) <= number && number <= Number(high)) return "";
  return even
    ? gettext("“{label}” must be an even number from {low} to {high}, not {value}", words)
    : gettext("“{label}” must be a whole number from {low} to {high}, not {value}", words);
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
  const days = Number(seconds) / 86400;
  if (clock === "move") return days < 1 ? `${seconds}s/move` : `${days}d/move`;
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
  /** @type {Options} What the player had set, of the options that have been raised for them. */
  #raised = {};
  /** Why the server refused the options, which may fit one by one and not together. */
  #refusal = "";
  #previews = 0;
  #form;
  #game;
  #listener;
  #fields;
  #presets;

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
    this.#presets = this.#readPresets();
    for (const field of this.#fields) field.addEventListener("input", () => this.#choose(field));
    for (const type of ["input", "change"]) form.addEventListener(type, () => this.#show());
    form.addEventListener("click", ({ target }) => {
      if (target instanceof HTMLButtonElement) this.#press(target);
    });
    const left = recallForm(form) ?? {};
    for (const field of this.#fields) {
      if (nameOf(field) in left) write(field, left[nameOf(field)]);
      // On a slow line, the player may have been quicker than this script.
      if (nameOf(field) in left || read(field) !== served(field)) {
        this.chosen[nameOf(field)] = read(field);
      }
    }
    this.#show();
    if (Object.keys(this.chosen).length) this.#preview();
  }

  /** The chosen options. If the form has a fault, it throws a refusal in the form's own words. */
  checked() {
    const fault = this.#fault();
    if (fault) throw new Refusal(fault);
    return this.chosen;
  }

  /** @param {Options} fixed The options that are no longer the player's to choose. */
  fix(fixed) {
    if (JSON.stringify(fixed) === JSON.stringify(this.#fixed)) return;
    this.#fixed = fixed;
    for (const field of this.#fields) field.disabled = nameOf(field) in fixed;
    this.#preview();
  }

  /**
   * Raises the options that are too low for a rated game, or puts them back once it is not one.
   * @param {Record<string, number>} minimums
   */
  rate(minimums) {
    const before = JSON.stringify(this.chosen);
    for (const field of this.#fields) {
      const name = nameOf(field);
      if (!(field instanceof HTMLInputElement)) continue;
      const { usualMin } = field.dataset;
      if (name in minimums && !usualMin) {
        set(field, { min: minimums[name], "data-usual-min": field.min });
        if (read(field) >= minimums[name]) continue;
        this.#raised[name] = read(field);
        this.chosen[name] = minimums[name];
        write(field, minimums[name]);
      } else if (usualMin && !(name in minimums)) {
        set(field, { min: usualMin, "data-usual-min": null });
        if (!(name in this.#raised)) continue;
        this.chosen[name] = this.#raised[name];
        write(field, this.#raised[name]);
        delete this.#raised[name];
      }
    }
    if (JSON.stringify(this.chosen) !== before) this.#preview();
    this.#show();
  }

  /**
   * A preset with no options of its own names the usual rules. It undoes the presets that vary one
   * rule, and leaves alone a larger one, such as a size of pitch.
   */
  #readPresets() {
    const buttons = [...this.#form.querySelectorAll("[data-preset]")];
    /** @type {Options[]} */
    const all = buttons.map((button) => JSON.parse(button.getAttribute("data-preset") ?? ""));
    const varied = all.map(Object.keys).flatMap((names) => (names.length === 1 ? names : []));
    const usual = Object.fromEntries(varied.map((name) => [name, this.#usual(name)]));
    const filled = all.map((options) => (Object.keys(options).length ? options : usual));
    return new Map(buttons.map((button, index) => [button, filled[index]]));
  }

  /** @param {string} name */
  #usual(name) {
    return this.#fields.filter((field) => nameOf(field) === name).map(served)[0];
  }

  /** @param {Options} preset */
  #holds(preset) {
    return Object.keys(preset).every(
      (name) => (this.chosen[name] ?? this.#usual(name)) === preset[name],
    );
  }

  /** @param {HTMLButtonElement} button */
  #press(button) {
    const preset = this.#presets.get(button);
    if (preset) {
      // Each preset switches only its own options, on or off.
      const undoing = this.#holds(preset);
      for (const [name, value] of Object.entries(preset)) {
        delete this.#raised[name];
        if (undoing) delete this.chosen[name];
        else this.chosen[name] = value;
      }
      this.#preview();
      this.#show();
    } else if (button.dataset.step) {
      const field = find("input", HTMLInputElement, button.parentElement ?? this.#form);
      field.stepUp(Number(button.dataset.step));
      field.dispatchEvent(new Event("input", { bubbles: true }));
    }
  }

  /** @param {Field} field */
  #choose(field) {
    this.chosen[nameOf(field)] = read(field);
    delete this.#raised[nameOf(field)];
    this.#showRelevant();
    this.#preview();
  }

  #fault() {
    const numbers = [...this.#form.querySelectorAll("input")].filter(
      (field) => field.type === "number" && field.offsetParent,
    );
    const faults = numbers.map(faultIn);
    for (const [index, field] of numbers.entries()) {
      set(field, { "aria-invalid": faults[index] ? "true" : null });
    }
    return faults.find(Boolean) || this.#listener.otherFault?.() || "";
  }

  #show() {
    this.#showRelevant();
    for (const [button, preset] of this.#presets) {
      set(button, { "aria-pressed": String(this.#holds(preset)) });
    }
    this.#listener.onFault(this.#fault() || this.#refusal);
    rememberForm(this.#form, { ...this.chosen, ...this.#raised });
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
    const given = { ...this.chosen, ...this.#fixed };
    this.#refusal = "";
    let shown = given;
    try {
      const { options, picture } = await post(`/games/${this.#game}/preview`, given);
      if (mine !== this.#previews) return;
      shown = options;
      this.#listener.onPicture?.(picture);
    } catch (error) {
      const reason = reasonOf(error);
      if (mine !== this.#previews) return;
      // A lost preview is no fault of the form's, and sending it will say if the server is gone.
      if (error instanceof Refusal && !error.transient) this.#refusal = reason;
    }
    for (const field of this.#fields) write(field, shown[nameOf(field)] ?? served(field));
    this.#show();
  }
}
