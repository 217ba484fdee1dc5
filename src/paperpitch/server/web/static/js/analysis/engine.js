/** The engine's best lines for the position on the board, and where the turn can end. */

import { Refusal, reasonOf } from "../api.js";
import { find, html, set } from "../dom.js";
import { gettext } from "../i18n.js";
import { insist } from "./requests.js";
import { start } from "./start.js";
import { percent } from "./words.js";

/** @import { Mark, Seat } from "../board.js" */
/** @import { Explorer } from "./explorer.js" */
/** @import { Move } from "./frames.js" */

/** @typedef {{moves: Move[], chance: number | null, proven: boolean, share: number | null}} Line */
/** @typedef {{seat: Seat, chance: number | null, proven: boolean, lines: Line[]}} Opinion */
/** @typedef {{at: [number, number], wins: boolean | null}} End */

/** A search is asked for only once the person has stopped stepping. */
const REST_MS = 200;
const MIX_DRAWN = 5;

/**
 * @param {Opinion | undefined} opinion
 * @returns {Mark[]}
 */
export function adviceOf(opinion) {
  const lines = opinion?.lines.slice(0, opinion.lines[0]?.share === null ? 1 : MIX_DRAWN) ?? [];
  return lines.map(({ moves: [{ seat, text }], share }) => ({
    kind: "good",
    seat,
    move: text,
    share: share ?? undefined,
  }));
}

export class Engine {
  /** @type {Opinion[]} */
  #opinions = [];
  /** @type {Mark[]} */
  #ends = [];
  /** @type {Line | null} The one under the pointer or the focus. */
  #pointed = null;
  #asking = new AbortController();
  #searching = Promise.resolve();
  #list = find("#lines", HTMLElement);
  #deeper = find("#deeper", HTMLButtonElement);
  #wantsLines = find("#engine-on", HTMLInputElement);
  #wantsEnds = document.querySelector("#ends-on");
  #explorer;

  /** @param {Explorer} explorer */
  constructor(explorer) {
    this.#explorer = explorer;
    explorer.on("cursor", () => this.#forget());
    explorer.on("position", () => this.#ask(false));
    find("#engine", HTMLElement).onchange = () => this.#ask(false);
    this.#deeper.onclick = () => this.#ask(true);
  }

  get ends() {
    return this.#ends;
  }

  /** @returns {Mark[]} */
  get pointed() {
    const [first] = this.#pointed?.moves ?? [];
    return first ? [{ kind: "good", seat: first.seat, move: first.text }] : [];
  }

  get advice() {
    return adviceOf(this.#opinions.find(({ seat }) => seat === this.#explorer.board.mover));
  }

  #forget() {
    this.#asking.abort();
    this.#asking = new AbortController();
    this.#opinions = [];
    this.#ends = [];
    this.#pointed = null;
    this.#deeper.hidden = true;
    this.#list.replaceChildren();
    set(this.#list, { "aria-busy": null, hidden: !this.#wantsLines.checked });
  }

  /** @param {boolean} deep */
  #ask(deep) {
    this.#forget();
    const { board, seats } = this.#explorer;
    this.#explorer.tell("advice");
    if (seats.length < 2 || !board.frame?.to_move.length) return;
    const [{ signal }, { position }] = [this.#asking, board];
    /** @type {(work: () => Promise<void>) => Promise<void>} */
    const unlessLate = async (work) => {
      try {
        if (!signal.aborted) await work();
      } catch (error) {
        const reason = reasonOf(error);
        const running = error instanceof Refusal && error.code === "still-running";
        if (!signal.aborted) this.#showRefusal(reason, running, deep);
      }
    };
    if (this.#wantsEnds?.matches(":checked")) {
      unlessLate(async () => {
        const ends = await insist("/positions/ends", position, signal);
        if (!signal.aborted) this.#showEnds(ends);
      });
    }
    if (!this.#wantsLines.checked) return;
    set(this.#list, { "aria-busy": "true" }).append(html("p", {}, gettext("Thinking…")));
    const search = async () => {
      const opinions = await insist("/positions/lines", { ...position, deep }, signal);
      if (!signal.aborted) this.#showLines(opinions, deep);
    };
    // One search at a time, so that a page never takes more than one of the server's workers.
    setTimeout(() => {
      this.#searching = this.#searching.then(() => unlessLate(search));
    }, REST_MS);
  }

  /**
   * @param {string} reason
   * @param {boolean} running The person has a game against another player.
   * @param {boolean} deep
   */
  #showRefusal(reason, running, deep) {
    const small = { class: "button small" };
    const again = html("button", small, gettext("Ask again"));
    again.onclick = () => this.#ask(deep);
    const href = `/analysis/running/${start.game}`;
    const game = running ? html("a", { ...small, href }, gettext("Open that game")) : "";
    set(this.#list, { "aria-busy": null, hidden: false }).replaceChildren(
      html("p", { class: "sentence" }, reason),
      html("p", { class: "ways" }, game, again),
    );
  }

  /** @param {End[]} ends */
  #showEnds(ends) {
    this.#ends = ends.map(({ at, wins }) => ({
      at,
      kind: wins === null ? "other" : wins ? "good" : "bad",
    }));
    this.#explorer.tell("advice");
  }

  /**
   * @param {Opinion[]} opinions
   * @param {boolean} deep
   */
  #showLines(opinions, deep) {
    this.#opinions = opinions;
    this.#deeper.hidden = deep || opinions.every(({ proven }) => proven);
    set(this.#list, { "aria-busy": null }).replaceChildren(
      ...opinions.flatMap((opinion) => [
        html("p", { "data-seat": opinion.seat }, summary(opinion)),
        html("ol", {}, ...opinion.lines.map((line) => this.#row(line))),
      ]),
    );
    this.#explorer.tell("advice");
  }

  /** @param {Line} line */
  #row(line) {
    const explorer = this.#explorer;
    const figure = percent(line.share ?? line.chance ?? 0, line.proven || line.share !== null);
    const moves = line.moves.map((move, index) => {
      const names = { "data-seat": move.seat, tabindex: index ? -1 : 0 };
      const button = html("button", names, explorer.board.describe(move));
      button.onclick = async () => {
        for (const { seat, text } of line.moves.slice(0, index + 1)) {
          if (!(await explorer.play(seat, text))) break;
        }
      };
      return button;
    });
    const row = html("li", {}, html("b", {}, figure), ...moves);
    for (const type of ["pointerenter", "focusin", "pointerleave", "focusout"]) {
      row.addEventListener(type, () => {
        this.#pointed = row.isConnected && /enter|in$/.test(type) ? line : null;
        explorer.tell("advice");
      });
    }
    return row;
  }
}

/** @param {Opinion} opinion */
function summary({ seat, chance, proven, lines }) {
  const side = start.sides[seat];
  if (chance === null && lines.length) return gettext("{side} does best with this mix:", { side });
  if (chance === null) {
    return gettext("Nothing is proven here, and with these options the engine gives only proofs.");
  }
  const values = { side, chance: percent(chance, proven) };
  if (proven && chance === 1) return gettext("{side} wins by force.", values);
  if (proven && chance === 0) return gettext("{side} loses against the best play.", values);
  if (!lines.length || lines[0].share === null) return gettext("{side} has {chance}.", values);
  return gettext("{side} has {chance}, with this mix:", values);
}
