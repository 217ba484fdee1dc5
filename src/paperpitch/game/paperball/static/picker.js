/** Choosing a formation. */

import { html, set, svg } from "/static/js/dom.js";
import { gettext } from "/static/js/i18n.js";
import { button } from "./controls.js";

/** @import { Seat } from "/static/js/board.js" */
/** @import { View } from "./view.js" */

export class Picker {
  /** @type {string | null} */
  choice = null;
  #cards = html("div", { class: "cards" });
  #onChoice;

  /**
   * @param {() => void} onChoice
   * @param {(move: string) => void} play
   */
  constructor(onChoice, play) {
    this.#onChoice = onChoice;
    const confirm = button("primary line-up", gettext("Line up"), () =>
      play(`formation:${this.choice}`),
    );
    const names = { class: "picker", role: "group", "aria-label": gettext("Your formation") };
    this.element = html("div", names, this.#cards, confirm);
  }

  /**
   * @param {View} view
   * @param {Seat | null} seat
   */
  offer(view, seat) {
    set(this.element, { hidden: seat === null || !view.line_ups, "data-seat": seat });
    if (seat === null || !view.line_ups) return;
    this.choice ??= view.line_ups[0].name;
    if (!this.#cards.childElementCount) {
      this.#cards.append(
        ...view.line_ups.map(({ name, pieces }) => this.#card(view, name, pieces[0])),
      );
    }
    for (const card of this.#cards.children) {
      set(card, { "aria-pressed": String(card.getAttribute("data-formation") === this.choice) });
    }
  }

  /**
   * @param {View} view
   * @param {string} name
   * @param {number[][]} places
   */
  #card({ pitch }, name, places) {
    const [width, half] = [pitch.size[0], pitch.size[1] / 2];
    const dots = places.map(([cx, y]) => svg("circle", { cx, cy: half - y, r: 3.4 }));
    const lines = svg("path", {
      d: `M0 0h${width}v${half}H${pitch.posts[1]}M${pitch.posts[0]} ${half}H0V0`,
    });
    const card = button("formation", name, () => {
      this.choice = name;
      this.#onChoice();
    });
    card.prepend(
      svg(
        "svg",
        { viewBox: `-2 -2 ${width + 4} ${half + 4}`, "aria-hidden": "true" },
        lines,
        ...dots,
      ),
    );
    return set(card, { "data-formation": name });
  }
}
