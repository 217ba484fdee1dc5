/** The moves so far, and the buttons and keys that step through them. */

import { find, html, set } from "../dom.js";

/** @import { PlayedMove } from "../board.js" */
/** @import { Timeline } from "./timeline.js" */

export class MoveList {
  #list = find("#moves", HTMLOListElement);
  #back = find("#step-back", HTMLButtonElement);
  #on = find("#step-on", HTMLButtonElement);
  #replay = find("#replay", HTMLButtonElement);
  /** @type {HTMLButtonElement[]} */
  #buttons = [];
  /** @type {HTMLButtonElement | undefined} */
  #current;
  #numbered = 0;
  #timeline;
  #describe;

  /**
   * @param {Timeline} timeline
   * @param {(move: PlayedMove) => string} describe
   */
  constructor(timeline, describe) {
    this.#timeline = timeline;
    this.#describe = describe;
    /** @type {Record<string, () => void>} */
    const keys = {
      ",": () => timeline.visit(timeline.position - 1, false),
      ".": () => timeline.visit(timeline.position + 1, true),
      Home: () => timeline.visit(0, false),
      End: () => timeline.visit(timeline.steps.length, false),
    };
    this.#back.onclick = keys[","];
    this.#on.onclick = keys["."];
    this.#replay.onclick = () => timeline.visit(timeline.position, true);
    find("#to-present", HTMLElement).onclick = keys.End;
    addEventListener("keydown", (event) => {
      const taken = event.target instanceof Element && event.target.closest("input, dialog");
      if (event.code.startsWith("Numpad")) return;
      if (!taken && !event.ctrlKey && !event.metaKey && !event.altKey) keys[event.key]?.();
    });
  }

  show() {
    const { steps, position } = this.#timeline;
    if (this.#buttons.length > steps.length) {
      this.#buttons = [];
      this.#numbered = 0;
      this.#list.replaceChildren();
    }
    while (this.#buttons.length < steps.length) this.#add(this.#buttons.length);
    this.#back.disabled = position === 0;
    this.#replay.disabled = position === 0;
    this.#on.disabled = position === steps.length;
    const current = this.#buttons[position - 1];
    if (current === this.#current) return;
    if (this.#current) set(this.#current, { "aria-current": null, tabindex: -1 });
    this.#current = current && set(current, { "aria-current": "step", tabindex: 0 });
    current?.scrollIntoView({ block: "nearest", inline: "center" });
  }

  /**
   * A turn's steps share a row. As in a record, seat 0's turns and secret pairs are numbered.
   * @param {number} index
   */
  #add(index) {
    const { moves } = this.#timeline.steps[index];
    const { turn } = moves[0];
    if (turn !== this.#timeline.steps[index - 1]?.moves[0].turn) {
      const numbered = turn > 0 && moves.some(({ seat }) => seat === 0);
      this.#list.append(html("li", { "data-turn": numbered && ++this.#numbered }));
    }
    const words = [...moves]
      .sort((a, b) => a.seat - b.seat)
      .map((move) => html("span", { "data-seat": move.seat }, this.#describe(move)));
    const button = html("button", { tabindex: -1 }, ...words);
    button.onclick = () => this.#timeline.visit(index + 1, false);
    this.#buttons.push(button);
    this.#list.lastElementChild?.append(button);
  }
}
