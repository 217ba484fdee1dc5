/** The opening explorer: what was played from the position on the board, and how it scored. */

import { reasonOf } from "../api.js";
import { find, html, set } from "../dom.js";
import { gettext } from "../i18n.js";
import { insist } from "./requests.js";
import { percent } from "./words.js";

/** @import { Seat } from "../board.js" */
/** @import { Explorer } from "./explorer.js" */

/**
 * @typedef {object} Continuation
 * @property {string} move
 * @property {Seat} seat
 * @property {number} games
 * @property {number | null} score
 * @property {[number, number] | null} score_interval
 * @property {number | null} mean_rating
 */

const MOST_ROWS = 12;

export class Openings {
  #panel = find("#openings", HTMLDetailsElement);
  #among = find("#among", HTMLSelectElement);
  #table = find("table", HTMLElement, this.#panel);
  #note = find("#openings-note", HTMLElement);
  /** @type {Set<string>} The choices of games that the server has brought up to date. */
  #indexed = new Set();
  #asking = new AbortController();
  #explorer;

  /** @param {Explorer} explorer */
  constructor(explorer) {
    this.#explorer = explorer;
    this.#panel.open = location.hash === "#openings";
    this.#panel.ontoggle = this.#among.onchange = () => this.#ask();
    explorer.on("cursor", () => this.#forget());
    explorer.on("position", () => this.#ask());
  }

  #forget() {
    this.#asking.abort();
    this.#table.inert = true;
  }

  async #ask() {
    this.#forget();
    const { board, travelling } = this.#explorer;
    if (!this.#panel.open || travelling || board.frame?.mid_turn) return;
    this.#asking = new AbortController();
    const [{ signal }, among] = [this.#asking, this.#among.value];
    const body = { ...board.position, among };
    try {
      while (!this.#indexed.has(among) && !signal.aborted) {
        this.#note.textContent = gettext("Looking through the games…");
        const { more } = await insist("/positions/openings/index", body, signal);
        if (!more) this.#indexed.add(among);
      }
      const found = await insist("/positions/openings", body, signal);
      if (!signal.aborted) this.#show(found);
    } catch (error) {
      const reason = reasonOf(error);
      if (!signal.aborted) this.#note.textContent = reason;
    }
  }

  /** @param {Continuation[]} found */
  #show(found) {
    const { mover } = this.#explorer.board;
    const rows = found.filter(({ seat }) => seat === mover).slice(0, MOST_ROWS);
    this.#note.textContent = rows.length ? "" : gettext("None of these games goes on from here.");
    find("tbody", HTMLElement, this.#table).replaceChildren(...rows.map((row) => this.#row(row)));
    set(this.#table, { hidden: !rows.length, inert: false });
  }

  /** @param {Continuation} continuation */
  #row({ move, seat, games, score, score_interval: ends, mean_rating: rating }) {
    const words = this.#explorer.board.describe({ seat, text: move });
    const button = html("button", { "data-seat": seat, "data-move": move }, words);
    button.onclick = () => this.#explorer.play(seat, move);
    const range = ends?.map((end) => Math.round(100 * end)).join("–") ?? "";
    return html(
      "tr",
      {},
      html("th", { scope: "row" }, button),
      html("td", {}, games.toLocaleString(document.documentElement.lang)),
      html("td", {}, score === null ? "" : percent(score, true), " ", html("small", {}, range)),
      html("td", {}, rating === null ? "" : String(Math.round(rating))),
    );
  }
}
