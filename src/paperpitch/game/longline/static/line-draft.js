/** A line while it is being drawn, span by span, out of those that the view lists. */

import { svg } from "/static/js/dom.js";
import { gettext, ngettext } from "/static/js/i18n.js";
import { disc, path } from "./ink.js";
import { distance, linesIn } from "./view.js";

/** @import {Layout, Point} from "./view.js" */

/** In cells. A diagonal drag passes its two neighbours at 0.71, and must not catch them. */
const CATCH = 0.42;
const GRAB = 0.75;

export class LineDraft {
  /** The spans so far. */
  chosen = "";
  #layout;
  #lines;
  #scoring;
  #losing;

  /** @param {Layout} layout */
  constructor(layout) {
    this.#layout = layout;
    this.#lines = linesIn(layout.view.lines);
    this.#scoring = linesIn(layout.view.scoring);
    this.#losing = linesIn(layout.view.losing);
  }

  get move() {
    return this.#lines.includes(this.chosen) ? this.chosen : null;
  }

  get losing() {
    return this.#losing.includes(this.chosen);
  }

  /** The draft with each further span that can still finish a legal line. */
  #longer() {
    const onward = this.#lines.filter((line) => line !== this.move && line.startsWith(this.chosen));
    return [...new Set(onward.map((line) => line.slice(0, this.chosen.length + 1)))];
  }

  /** The draft as it was after each of its spans, and before the first. */
  #shorter() {
    return Array.from({ length: this.chosen.length + 1 }, (_, at) => this.chosen.slice(0, at));
  }

  /**
   * @param {string[]} drafts
   * @param {Point} point
   * @param {number} reach
   */
  #nearest(drafts, point, reach) {
    const away = (/** @type {string} */ draft) => distance(this.#layout.end(draft), point);
    return drafts
      .filter((draft) => away(draft) <= reach)
      .sort((a, b) => away(a) - away(b))
      .at(0);
  }

  /** @param {Point} point */
  grabs(point) {
    const draft = this.#nearest([...this.#shorter(), ...this.#longer()], point, GRAB);
    this.chosen = draft !== undefined && this.chosen.startsWith(draft) ? draft : this.chosen;
    return draft !== undefined;
  }

  /** @param {Point} point */
  drag(point) {
    const drafts = [this.chosen.slice(0, -1), ...this.#longer()];
    this.chosen = this.#nearest(drafts, point, CATCH) ?? this.chosen;
  }

  /**
   * Goes on to the nearest dot, or back to it if it is the draft's.
   * @param {Point} point
   * @returns {string} Why not, if it does neither.
   */
  tap(point) {
    const dot = { x: Math.round(point.x), y: Math.round(point.y) };
    const draft = this.#nearest([...this.#shorter(), ...this.#longer()], dot, 0);
    if (draft === undefined) return this.#whyNot(dot);
    if (!draft && !this.chosen) return gettext("That is the ball. Pick a marked dot next to it.");
    this.chosen = draft;
    return "";
  }

  /**
   * @param {string} digit
   * @returns {string} Why not, if the draft cannot go that way.
   */
  steer(digit) {
    const draft = this.chosen + digit;
    if (!this.#longer().includes(draft)) return this.#whyNot(this.#layout.end(draft));
    this.chosen = draft;
    return "";
  }

  /** @param {Point} dot One that is not on offer. */
  #whyNot(dot) {
    const layout = this.#layout;
    if (this.move) return gettext("The line is complete. Confirm it, or erase a span.");
    if (distance(layout.end(this.chosen), dot) >= 2) {
      return gettext("Too far: a span goes to a marked dot next to the line's end.");
    }
    const drawn = [layout.centre, ...layout.strokes().flatMap(({ points }) => points)];
    if ([...drawn, ...layout.walk(this.chosen)].some((used) => distance(used, dot) === 0)) {
      return gettext("That dot is used, and a line may not touch it.");
    }
    const { width, height, gate } = layout.view;
    const [across, along] = [Math.abs(dot.x - width / 2), Math.abs(dot.y - height / 2)];
    if (across >= width / 2 || (along >= height / 2 && across >= gate / 2)) {
      return gettext("A line may not touch the border.");
    }
    return gettext("No legal line goes that way.");
  }

  back() {
    this.chosen = this.chosen.slice(0, -1);
  }

  hint() {
    if (this.losing) return gettext("Careful: this line is an own goal.");
    if (this.#scoring.includes(this.chosen)) return gettext("This line scores. Confirm it!");
    if (this.move) return gettext("Confirm your line, or erase a span.");
    const left = this.#layout.view.spans - this.chosen.length;
    return this.chosen
      ? ngettext("{count} more span.", "{count} more spans.", left)
      : ngettext(
          "Drag or tap {count} span from the ball.",
          "Drag or tap {count} spans from the ball.",
          left,
        );
  }

  marks() {
    const tip = this.#layout.end(this.chosen);
    const offers = this.#longer().map((draft) => {
      const end = this.#layout.end(draft);
      const good = this.#scoring.includes(draft) ? "goal" : "";
      const classes = `offer ${this.#losing.includes(draft) ? "own-goal" : good}`;
      const attributes = { class: classes, "data-spans": draft };
      return svg("g", attributes, path("way", [tip, end]), disc("target", end, 0.24));
    });
    const points = this.#layout.walk(this.chosen);
    return [...offers, path("draft", points), ...points.map((point) => disc("blot", point, 0.15))];
  }
}
