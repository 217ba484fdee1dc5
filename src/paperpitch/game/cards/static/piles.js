/** The cards that the two sides have laid down, and the moment when they are turned over. */

import { html, svg } from "/static/js/dom.js";
import { easeOut, pause, tween } from "/static/js/motion.js";
import { noise, tone } from "/static/js/sound.js";
import { face, laidCard, SIGNS } from "./faces.js";
import { figure } from "./stage.js";

/** @import {Scene, Seat} from "/static/js/board.js" */
/** @import {View} from "./view.js" */

/**
 * A move's cards, face up. Stay was laid with a second card to disguise it, which stays face down.
 * @param {string} move
 * @param {number} seat
 * @param {Seat} bottom
 */
function faceUp(move, seat, bottom) {
  const [first, direction, player] = move.split(":");
  const cards = [laidCard(seat, face(first))];
  if (SIGNS.includes(first)) return cards;
  if (!direction) return [...cards, laidCard(seat)];
  const token = svg("svg", { class: "token", viewBox: "-24 -40 48 48" }, figure(seat, +player));
  return [...cards, laidCard(seat, face(direction, seat !== bottom)), token];
}

export class Piles {
  /** The near side's, then the far side's. */
  #piles = ["near", "far"].map((end) => html("div", { class: `pile ${end}` }));
  #showdown = html("div", { class: "showdown", hidden: true });
  element = html("div", { class: "piles", "aria-hidden": "true" }, ...this.#piles, this.#showdown);

  /**
   * A side's secret move lies face down. Until it has made one, its last cards lie there face up.
   * @param {Scene<View>} scene
   */
  show({ view, bottom, viewer, pending }) {
    this.#showdown.hidden = true;
    for (const seat of /** @type {Seat[]} */ ([0, 1])) {
      const sent = seat === viewer && pending !== null && view.phase !== "place";
      const sealed = sent || view.sealed.includes(seat);
      const backs = Array.from({ length: view.phase === "toss" ? 1 : 2 }, () => laidCard(seat));
      const last = view.revealed[seat] ? faceUp(view.revealed[seat], seat, bottom) : [];
      const pile = this.#piles[seat ^ bottom];
      pile.replaceChildren(...(sealed ? backs : last));
      pile.classList.toggle("sealed", sealed);
    }
  }

  /**
   * "1, 2, 3", and the cards flip.
   * @param {string[]} moves By seat.
   * @param {Seat} bottom
   * @param {AbortSignal} signal
   */
  async reveal(moves, bottom, signal) {
    const showdown = this.#showdown;
    const count = html("div", { class: "count" });
    const [far, near] = [1 - bottom, bottom].map((seat) =>
      html("div", { class: "laid" }, ...faceUp(moves[seat], seat, bottom)),
    );
    /** @type {(name: string) => (progress: number) => void} */
    const setting = (name) => (progress) =>
      showdown.style.setProperty(name, `${easeOut(progress)}`);
    for (const pile of this.#piles) pile.replaceChildren();
    setting("--flip")(0);
    showdown.replaceChildren(far, count, near);
    showdown.hidden = false;
    tween(0.2, setting("--near"), signal);
    for (const number of [1, 2, 3]) {
      if (signal.aborted) return;
      count.textContent = String(number);
      tone({ frequency: number < 3 ? 440 : 660, seconds: 0.09, volume: 0.12 });
      await tween(0.28, setting("--beat"), signal);
    }
    if (signal.aborted) return;
    count.textContent = "";
    noise({ frequency: 1800, to: 900, seconds: 0.12 });
    await tween(0.3, setting("--flip"), signal);
    await pause(0.7, signal);
    await tween(0.15, (progress) => setting("--near")(1 - progress), signal);
  }
}
