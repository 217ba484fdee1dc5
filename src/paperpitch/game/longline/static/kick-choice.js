/** The kicks on offer in a penalty, and the one that is picked. */

import { svg } from "/static/js/dom.js";
import { gettext } from "/static/js/i18n.js";
import { disc, path, sign } from "./ink.js";
import { distance } from "./view.js";

/** @import {Kick, Layout, Penalty, Point} from "./view.js" */

/** In cells. Every point that is nearest to a dot lies this close to it. */
const TAP = Math.SQRT1_2;
const AGAIN = "M.2 .1A.22 .22 0 1 1 .16 -.16M.2 -.3V-.12H.02";
const CROSS = "M-.18 -.18 .18 .18M-.18 .18 .18 -.18";
const STAR = "M0 -.3 .18 .24 -.29 -.09H.29L-.18 .24Z";
const BURST =
  "M-.7 0h.3M.7 0h-.3M0 -.7v.3M0 .7v-.3M-.5 -.5l.2 .2M.5 .5l-.2 -.2M.5 -.5l-.2 .2M-.5 .5l.2 -.2";

/** @type {Record<Kick["result"], {sign: string, hint: () => string}>} */
const RESULTS = {
  goal: { sign: STAR, hint: () => gettext("This kick scores!") },
  "own-goal": { sign: CROSS, hint: () => gettext("Careful: this kick is an own goal.") },
  "used-dot": { sign: AGAIN, hint: () => gettext("It ends on a used dot, so you kick again.") },
  "still-stuck": { sign: AGAIN, hint: () => gettext("It leaves no line, so you kick again.") },
  "dead-ball": { sign: CROSS, hint: () => gettext("It leaves you no kick: a dead ball.") },
  lands: { sign: "", hint: () => gettext("It ends your penalty, and play goes on from there.") },
};

export class KickChoice {
  /** The move that is picked, or nothing. */
  chosen = "";
  #layout;
  #penalty;

  /**
   * @param {Layout} layout
   * @param {Penalty} penalty
   */
  constructor(layout, penalty) {
    this.#layout = layout;
    this.#penalty = penalty;
  }

  get #kick() {
    return this.#penalty.kicks.find((kick) => kick.move === this.chosen);
  }

  get move() {
    return this.chosen || null;
  }

  get losing() {
    return this.#kick?.result === "own-goal";
  }

  /** @param {Point} point */
  grabs(point) {
    return distance(point, this.#layout.ball) < 1;
  }

  /** @param {Point} point */
  drag(point) {
    if (distance(point, this.#layout.ball) > 0.7) this.tap(point);
  }

  /**
   * Takes the kick that passes nearest. Where one runs over another's end, the end counts.
   * @param {Point} point
   * @returns {string} Why not, if none is near.
   */
  tap(point) {
    const passes = (/** @type {Kick} */ { spans }) =>
      Math.min(
        ...this.#layout
          .walk(spans)
          .slice(1)
          .map((dot) => distance(dot, point)),
      );
    const away = (/** @type {Kick} */ kick) =>
      Math.min(passes(kick), distance(this.#layout.end(kick.spans), point) - 0.3);
    const near = this.#penalty.kicks.filter((kick) => passes(kick) <= TAP);
    return this.#pick(near.sort((a, b) => away(a) - away(b)).at(0));
  }

  /** @param {string} digit */
  steer(digit) {
    return this.#pick(this.#penalty.kicks.find(({ spans }) => spans.startsWith(digit)));
  }

  /** @param {Kick | undefined} kick */
  #pick(kick) {
    if (!kick) return gettext("No kick goes there. Pick one of the dotted lines.");
    this.chosen = kick.move;
    return "";
  }

  back() {
    this.chosen = "";
  }

  hint() {
    const kick = this.#kick;
    if (!kick) return gettext("Tap a kick to see what it does, then confirm.");
    const result = RESULTS[kick.result].hint();
    if (new Set(kick.spans).size === 1) return result;
    return gettext("Off the post! {result}", { result });
  }

  marks() {
    const spent = this.#penalty.starts.slice(0, -1).map((dot) => this.#layout.place(dot));
    const others = this.#penalty.kicks.filter((kick) => kick !== this.#kick);
    return [
      disc("trapped", this.#layout.ball, 0.55),
      ...spent.map((point) => sign("spent", point, CROSS)),
      ...[...others, this.#kick ?? []].flat().map((kick) => this.#preview(kick)),
    ];
  }

  /** @param {Kick} kick */
  #preview({ move, spans, result }) {
    const points = this.#layout.walk(spans);
    const end = points[spans.length];
    const posts = points.filter((_, at) => at > 0 && spans[at] && spans[at] !== spans[at - 1]);
    return svg(
      "g",
      {
        class: `offer flight ${result} ${move === this.chosen ? "chosen" : ""}`,
        "data-move": move,
      },
      path("way", points),
      ...posts.map((post) => sign("bounce", post, BURST)),
      disc("target", end, 0.44),
      sign("result", end, RESULTS[result].sign),
    );
  }
}
