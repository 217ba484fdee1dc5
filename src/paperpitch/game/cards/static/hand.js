/** The viewer's hand: three signs for the toss, then nine cards and the button that lays them. */

import { html, set } from "/static/js/dom.js";
import { gettext } from "/static/js/i18n.js";
import { partsOf } from "./draft.js";
import { ACTIONS, DIRECTIONS, face, SIGNS } from "./faces.js";

/** @import {Scene} from "/static/js/board.js" */
/** @import {Draft, Parts} from "./draft.js" */
/** @import {View} from "./view.js" */

/**
 * @typedef {object} Handlers
 * @property {(step: keyof Parts, card: string) => void} choose
 * @property {(sign: string, click: MouseEvent) => void} toss
 * @property {() => void} lay
 */

/**
 * @param {string} card
 * @param {(event: MouseEvent) => void} onClick
 */
function cardButton(card, onClick) {
  const button = html(
    "button",
    { type: "button", class: "playing-card", "data-card": card },
    face(card),
  );
  button.addEventListener("click", onClick);
  return button;
}

export class Hand {
  layButton = html("button", { type: "button", class: "button primary lay" }, gettext("Lay down"));
  element = html("div", { class: "hand", role: "group", "aria-label": gettext("Your cards") });
  #signs = html("div", { class: "signs" });
  #nine = html("div", { class: "nine" });
  /** @type {{step: keyof Parts, card: string, button: HTMLButtonElement}[]} */
  #cards = [];

  /** @param {Handlers} handlers */
  constructor({ choose, toss, lay }) {
    for (const card of [...ACTIONS, ...DIRECTIONS]) {
      const step = ACTIONS.includes(card) ? "action" : "direction";
      this.#cards.push({ step, card, button: cardButton(card, () => choose(step, card)) });
    }
    this.layButton.addEventListener("click", lay);
    this.#signs.append(...SIGNS.map((sign) => cardButton(sign, (click) => toss(sign, click))));
    this.#nine.append(...this.#cards.map(({ button }) => button), this.layButton);
    this.element.append(this.#signs, this.#nine);
  }

  /**
   * @param {Scene<View>} scene
   * @param {Draft} draft
   */
  show({ view, viewer, seat, pending, over }, draft) {
    const laid = pending ?? view.pending;
    const choosing = seat !== null && view.phase !== "place";
    const chosen = choosing ? draft.parts : partsOf(laid ?? "");
    this.element.hidden = viewer === null || over;
    this.element.classList.toggle("resting", !choosing);
    this.#signs.hidden = view.phase !== "toss";
    this.#nine.hidden = view.phase === "toss";
    for (const button of this.#signs.querySelectorAll("button")) {
      const pressed = button.dataset.card === laid;
      set(button, { "aria-disabled": String(!choosing), "aria-pressed": String(pressed) });
    }
    // A greyed card is not `disabled`, so that it can still be asked why.
    for (const { step, card, button } of this.#cards) {
      const refusal = choosing ? draft.refusal(step, card) : "";
      set(button, {
        "aria-pressed": String(chosen[step] === card),
        "aria-disabled": String(refusal !== null),
        title: refusal || null,
      });
    }
    set(this.layButton, { "aria-disabled": String(!(choosing && draft.order)) });
  }
}
