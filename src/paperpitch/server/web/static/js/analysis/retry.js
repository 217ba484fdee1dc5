/** "Try again from here": the computer takes the other side, and the moves become a variation. */

import { reasonOf } from "../api.js";
import { find, set } from "../dom.js";
import { gettext } from "../i18n.js";
import { jingle } from "../sound.js";
import { toast } from "../table/notices.js";
import { adviceOf } from "./engine.js";
import { whileBusy } from "./free-board.js";
import { insist } from "./requests.js";
import { note, resultOf, start } from "./start.js";

/** @import { Seat } from "../board.js" */
/** @import { Opinion } from "./engine.js" */
/** @import { Explorer } from "./explorer.js" */
/** @import { Node } from "./tree.js" */

const level = find("#level", HTMLSelectElement);
const askAgain = find("#ask-reply", HTMLElement);

export class Retry {
  /** @type {{from: Node, seat: Seat} | null} */
  #now = null;
  #hinting = new AbortController();
  #explorer;

  /** @param {Explorer} explorer */
  constructor(explorer) {
    this.#explorer = explorer;
    if (Number.isInteger(start.level)) level.value = String(start.level);
    explorer.on("position", () => this.#goOn());
    explorer.on("cursor position", () => this.#hinting.abort());
    explorer.on("cursor", () => set(askAgain, { hidden: true }));
    askAgain.onclick = () => this.#goOn();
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
    askAgain.hidden = true;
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
      else if (board.failure) {
        note(gettext("The computer cannot move"), board.failure, "over");
        askAgain.hidden = false;
      }
    } else {
      this.#prompt();
    }
  }

  #prompt() {
    const { board, said } = this.#explorer;
    if (!this.#now || board.mover === null) return;
    note(board.frame?.secret ? gettext("Choose in secret") : gettext("Your turn"), said, "yours");
  }

  /** Where the engine has no advice that is backed, the hint is what the computer would play. */
  async #hint() {
    const { board } = this.#explorer;
    const { position, mover: seat } = board;
    if (seat === null) return;
    this.#hinting.abort();
    this.#hinting = new AbortController();
    const { signal } = this.#hinting;
    try {
      /** @type {Opinion[]} */
      const opinions = await insist("/positions/lines", position, signal);
      const advice = adviceOf(opinions.find((opinion) => opinion.seat === seat));
      if (signal.aborted) return;
      if (advice.length) return board.mark(advice);
      const { text } = await insist("/positions/reply", { ...position, seat, level: 5 }, signal);
      if (signal.aborted) return;
      board.mark([{ kind: "good", seat, move: text }]);
      const move = board.describe({ seat, text });
      note(gettext("Your turn"), gettext("The computer would play {move}.", { move }), "yours");
    } catch (error) {
      const reason = reasonOf(error);
      if (!signal.aborted) toast(reason);
    }
  }
}
