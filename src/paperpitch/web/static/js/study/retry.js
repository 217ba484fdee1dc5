/** "Try again from here": the computer takes the other side, and the moves become a variation. */

import { post, reasonOf } from "../api.js";
import { find, set } from "../dom.js";
import { gettext } from "../i18n.js";
import { jingle } from "../sound.js";
import { toast } from "../table/notices.js";
import { adviceOf } from "./engine.js";
import { whileBusy } from "./free-board.js";
import { note, resultOf, start } from "./start.js";

/** @import { Seat } from "../board.js" */
/** @import { Opinion } from "./engine.js" */
/** @import { Explorer } from "./explorer.js" */
/** @import { Node } from "./tree.js" */

const level = find("#level", HTMLSelectElement);

export class Retry {
  /** @type {{from: Node, seat: Seat} | null} */
  #now = null;
  #explorer;

  /** @param {Explorer} explorer */
  constructor(explorer) {
    this.#explorer = explorer;
    if (Number.isInteger(start.level)) level.value = String(start.level);
    explorer.on("position", () => this.#goOn());
    explorer.on("said", () => this.#prompt());
    find("#hint", HTMLElement).onclick = () => whileBusy(() => this.#hint());
    find("#restart", HTMLElement).onclick = () => this.#now && explorer.visit(this.#now.from);
    find("#stop-retry", HTMLElement).onclick = () => this.#switchTo(null);
  }

  get running() {
    return this.#now !== null;
  }

  /** @param {Seat} seat */
  begin(seat) {
    this.#explorer.board.bottom = seat;
    this.#switchTo({ from: this.#explorer.cursor, seat });
    this.#explorer.tell("turned");
  }

  /** @param {{from: Node, seat: Seat} | null} now */
  #switchTo(now) {
    const from = (now ?? this.#now)?.from ?? this.#explorer.root;
    this.#now = now;
    this.#explorer.seats = now ? [now.seat] : [0, 1];
    set(find("#retrying", HTMLElement), { hidden: !now });
    set(find("#panels", HTMLElement), { hidden: Boolean(now) });
    set(find("#retry", HTMLElement), { hidden: Boolean(now) });
    scrollTo({ top: 0 });
    this.#explorer.visit(from);
  }

  async #goOn() {
    const { board } = this.#explorer;
    if (!this.#now || !board.frame) return;
    const { seat } = this.#now;
    const { outcome } = board.frame;
    find("#hint", HTMLButtonElement).disabled = board.mover === null;
    if (outcome?.winner === seat) {
      note(gettext("You win!"), resultOf(outcome), "won");
      jingle([523, 659, 784, 1047]);
    } else if (outcome) {
      note(
        outcome.winner === null ? gettext("A draw") : gettext("You lose"),
        resultOf(outcome),
        "over",
      );
    } else if (board.mover === null) {
      const other = seat ? 0 : 1;
      note(gettext("{side} is thinking…", { side: start.sides[other] }));
      if (await board.reply(other, Number(level.value))) this.#explorer.moved();
    } else {
      this.#prompt();
    }
  }

  #prompt() {
    const { board, said } = this.#explorer;
    if (!this.#now || board.mover === null) return;
    note(board.frame?.secret ? gettext("Choose in secret") : gettext("Your turn"), said, "yours");
  }

  async #hint() {
    const { board } = this.#explorer;
    const { frame, mover } = board;
    try {
      /** @type {Opinion[]} */
      const opinions = await post("/positions/lines", board.position);
      if (board.frame === frame) board.mark(adviceOf(opinions.find(({ seat }) => seat === mover)));
    } catch (error) {
      toast(reasonOf(error));
    }
  }
}
