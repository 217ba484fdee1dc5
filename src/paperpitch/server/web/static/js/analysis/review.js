/** A game's review: its progress, graph and turning points, and its verdict on each move. */

import { reasonOf } from "../api.js";
import { find, html, set } from "../dom.js";
import { gettext, ngettext } from "../i18n.js";
import { Graph } from "./graph.js";
import { insist } from "./requests.js";
import { start } from "./start.js";
import { findersWords, offerStrength, setUpStrength, shareFinding } from "./strength.js";
import { marksFor, nameOf, wordsFor } from "./verdicts.js";
import { playerName, reviewed, turnName, UNKNOWN } from "./words.js";

/** @import { Seat } from "../board.js" */
/** @import { Explorer } from "./explorer.js" */
/** @import { Node } from "./tree.js" */
/** @import { Judged, Point } from "./verdicts.js" */

/**
 * @typedef {object} Report
 * @property {"queued" | "done" | "failed"} status
 * @property {number} done
 * @property {number} moves
 * @property {number} ahead Reviews that come first.
 * @property {boolean} sketch What follows is a first look, which the full review will replace.
 * @property {(number | null)[]} chances Seat 0's, before each step and after the last, if known.
 * @property {Judged[][]} steps
 * @property {Point[]} turning_points
 */

const POLL_MS = 600;
/** As in `analysis/review.py`. It ranks the mistakes that nobody would have avoided. */
const UNSEEN_SHARE = 0.01;
/** @type {Seat[]} */
const SEATS = [0, 1];

export class Review {
  /** @type {Report} */
  #report = {
    status: "queued",
    done: 0,
    moves: 1,
    ahead: 0,
    sketch: false,
    chances: [],
    steps: [],
    turning_points: [],
  };
  /** @type {Point | null} The one that was picked last. */
  #picked = null;
  #explorer;
  #game;
  #graph;

  /** @param {Explorer} explorer Its main line is the game. */
  constructor(explorer) {
    this.#explorer = explorer;
    this.#game = explorer.root.onward;
    for (const node of this.#game) node.played = true;
    this.#graph = new Graph(this.#game.length - 1, (step) => explorer.visit(this.#game[step]));
    explorer.on("cursor", () => this.#showCursor());
    explorer.on("turned", () => this.#showReport());
    find("#next-point", HTMLElement).onclick = () => {
      const points = this.#report.turning_points;
      const picked = this.#picked?.step === this.#step ? this.#picked : null;
      const at = points.findIndex(
        ({ step, seat }) => step === picked?.step && seat === picked.seat,
      );
      const next = at < 0 ? points.find(({ step }) => step > this.#step) : points[at + 1];
      this.#pick(next ?? points[0]);
    };
    find("#ask-again", HTMLElement).onclick = () => this.follow(true);
    setUpStrength(() => {
      this.#showReport();
      explorer.tell("review");
    });
  }

  /**
   * Asks for the review, and shows it as it comes.
   * @param {boolean} opens It is to end on the player's worst moment.
   */
  async follow(opens) {
    const address = `/review/${start.review}`;
    const from = this.#explorer.cursor;
    let toOpen = opens;
    const openOnce = () => {
      const { cursor, drafting, seats } = this.#explorer;
      if (toOpen && cursor === from && !drafting && seats.length > 1) this.#open();
      toOpen &&= this.#picked === null;
    };
    find("#ask-again", HTMLElement).hidden = true;
    try {
      this.#take(await insist(address, {}));
      while (this.#report.status === "queued") {
        if (this.#report.sketch) openOnce();
        await new Promise((resolve) => setTimeout(resolve, POLL_MS));
        this.#take(await insist(`${address}/progress`));
      }
    } catch (error) {
      return this.#stall(reasonOf(error));
    }
    if (this.#report.status === "failed")
      return this.#stall(gettext("the review could not be finished"));
    openOnce();
  }

  /** @type {(node: Node, seat: number) => Judged["mark"]} */
  faultOf = (node, seat) => {
    const judged = node.played ? this.#report.steps[node.depth - 1] : undefined;
    return judged?.find((move) => move.seat === seat)?.mark ?? null;
  };

  /** What there is to say of the game's next move, if the board stands before one. */
  get verdict() {
    const { cursor, drafting, board } = this.#explorer;
    const judged = cursor.played && !drafting ? this.#report.steps[cursor.depth] : undefined;
    const moves = this.#game[cursor.depth + 1]?.moves;
    if (!judged || !moves) return null;
    const wanted = this.#picked?.step === cursor.depth ? this.#picked.seat : null;
    const focus =
      judged.find(({ seat }) => seat === wanted) ??
      judged.find(({ mark }) => mark) ??
      judged.find(({ seat }) => seat === board.bottom) ??
      judged[0];
    const played = moves.find(({ seat }) => seat === focus.seat) ?? moves[0];
    const point = this.#report.turning_points.find(({ step }) => step === cursor.depth);
    const [headline, words] = wordsFor(focus, played, point, turnName(focus.turn));
    const line = `${words} ${findersWords(focus)}`.trim();
    return { focus, judged, moves, headline, line, marks: marksFor(focus, played) };
  }

  /** The step of the game from which the cursor's line leaves it, or at which it stands. */
  get #step() {
    return this.#explorer.cursor.ancestry.filter((node) => node.played).length;
  }

  /** @param {Report} report */
  #take(report) {
    const { done, moves, ahead, status, sketch } = report;
    const old = this.#report;
    const changed = status !== "queued" || (sketch ? !old.sketch : done !== old.done);
    if (changed || old.status !== status) this.#report = report;
    set(find("#progress", HTMLElement), { hidden: status === "done" });
    set(find("#progress progress", HTMLElement), { max: moves || 1, value: done || null });
    const standing = ahead
      ? ngettext("One game is ahead in the queue.", "{count} games are ahead in the queue.", ahead)
      : gettext("Reviewing: move {done} of {moves}", { done, moves });
    find("#progress span", HTMLElement).textContent = sketch
      ? `${gettext("This is a first look.")} ${standing}`
      : standing;
    if (!changed) return;
    this.#showReport();
    this.#explorer.tell("review");
  }

  /** @param {string} reason */
  #stall(reason) {
    find("#progress span", HTMLElement).textContent = reason;
    find("#ask-again", HTMLElement).hidden = false;
  }

  /**
   * The player's costliest move, or else the game's. One that they could have seen comes first, and
   * of equals the last, which decided the game.
   */
  #open() {
    const { turning_points: points, steps } = this.#report;
    /** @param {Point} point */
    const weight = ({ step, seat }) => {
      const judged = steps[step].find((move) => move.seat === seat);
      const lost = (judged?.chance ?? 0) - (judged?.played_chance ?? 0);
      const seen = Math.sqrt((shareFinding(judged) ?? 1) + UNSEEN_SHARE);
      return judged ? lost * seen + 2 * start.seats.includes(seat) : 0;
    };
    if (points.length) this.#pick(points.reduce((a, b) => (weight(b) >= weight(a) ? b : a)));
  }

  /** @param {Point} point */
  #pick(point) {
    this.#picked = point;
    this.#explorer.visit(this.#game[point.step]);
  }

  #showReport() {
    const { chances, steps, turning_points: points, status, sketch } = this.#report;
    this.#graph.draw(chances, points, this.#explorer.board.bottom);
    set(find("#turning-points", HTMLElement), { hidden: status !== "done" && !sketch });
    find("#next-point", HTMLButtonElement).disabled = !points.length;
    find("#turning-points ol", HTMLElement).replaceChildren(
      ...points.map((each) => this.#row(each)),
    );
    offerStrength(steps.flat());
    const tallies = SEATS.map((seat) => tally(seat, steps.flat()));
    find("#tallies", HTMLElement).replaceChildren(...tallies);
    this.#showCursor();
  }

  /** @param {Point} point */
  #row(point) {
    const { steps, chances } = this.#report;
    const judged = steps[point.step].find(({ seat }) => seat === point.seat);
    const seat = point.seat ?? this.#explorer.board.bottom;
    const around = chances.slice(point.step, point.step + 2).map((each) => forSeat(seat, each));
    const [from, to] = (judged ? [judged.chance, judged.played_chance] : around).map(reviewed);
    const row = html(
      "button",
      { "data-step": point.step, "data-fault": point.kind },
      html("small", {}, turnName(steps[point.step][0].turn)),
      html("span", {}, nameOf(point)),
      html(
        "small",
        { "data-seat": seat, translate: "no" },
        to === UNKNOWN ? "" : `${from} → ${to}`,
      ),
    );
    row.onclick = () => {
      this.#pick(point);
      scrollTo({ top: 0 });
    };
    return html("li", {}, row);
  }

  #showCursor() {
    const step = this.#step;
    const { cursor, board } = this.#explorer;
    const chance = this.#report.chances[step];
    const words = gettext("{turn}: {side} has {chance}", {
      turn: turnName(this.#game[step + 1]?.turn ?? this.#game[step].turn),
      side: start.sides[board.bottom],
      chance: reviewed(forSeat(board.bottom, chance ?? null)),
    });
    this.#graph.showCursor(step, words);
    for (const row of document.querySelectorAll("#turning-points [data-step]")) {
      const here = cursor.played && row.getAttribute("data-step") === String(step);
      set(row, { "aria-current": here && "step" });
    }
  }
}

/**
 * @param {Seat} seat
 * @param {number | null} chance Seat 0's.
 */
function forSeat(seat, chance) {
  return chance === null ? null : Math.abs(seat - chance);
}

/**
 * @param {Seat} seat
 * @param {Judged[]} moves
 */
function tally(seat, moves) {
  const own = moves.filter((move) => move.seat === seat);
  const name = playerName(start.tree.tags[`Seat${seat}`] ?? "");
  const counts = [...document.querySelectorAll("#turning-points th[data-fault]")].map(
    (heading) => own.filter(({ mark }) => mark === heading.getAttribute("data-fault")).length,
  );
  return html(
    "tr",
    { "data-seat": seat },
    html(
      "th",
      { scope: "row" },
      html("b", { class: "side" }, start.sides[seat]),
      " ",
      html("bdi", { translate: "no" }, name),
    ),
    ...counts.map((count) => html("td", {}, String(count))),
  );
}
