/** A game's board with no table: it keeps the moves, and the server says what they come to. */

import { createBoard } from "game-board";
import { reasonOf } from "../api.js";
import { find, set } from "../dom.js";
import { confirm, toast } from "../table/notices.js";
import { frameOf } from "./frames.js";
import { insist } from "./requests.js";
import { origin, start } from "./start.js";

/** @import { Answer, Mark, PlayedMove, Scene, Seat } from "../board.js" */
/** @import { Frame, Move, Options } from "./frames.js" */

/** @typedef {"random" | "greedy" | number} Level */

let waits = 0;

/**
 * Marks the page as busy for as long as some work takes.
 * @template T
 * @param {() => Promise<T>} work
 */
export async function whileBusy(work) {
  const show = (/** @type {number} */ change) => {
    waits += change;
    set(find("#free-board", HTMLElement), { "data-busy": waits > 0 });
  };
  show(1);
  try {
    return await work();
  } finally {
    show(-1);
  }
}

/**
 * `setUp`, `play` and `reply` each end whichever of them is under way, and take the move away from
 * the person. They outlast a failure of the network. They give false if they were themselves ended
 * so, or refused, which they report.
 */
export class FreeBoard {
  /** @type {Move[]} A turn's steps are joined into one move. */
  moves = [];
  /** @type {Frame | null} */
  frame = null;
  /** @type {Seat} */
  bottom = 0;
  /** @type {(move: Move) => unknown} The person has made a whole turn, or a secret choice. */
  onTurn = () => {};
  /** @type {() => unknown} The person has taken a step that bounces, and goes on. */
  onStep = () => {};
  /**
   * The board's own line: what happened, what to do, or why a tap was refused.
   * @type {(text: string, refusal?: boolean) => void}
   */
  onSay = () => {};
  /** @type {string | null} Why the server refused the latest thing that the board tried to do. */
  failure = null;
  /** @type {Seat[]} */
  #seats = [];
  #doing = new AbortController();
  #decisions = 0;
  /** @type {Mark[]} */
  #marks = [];
  #board;

  /** @param {Options} options Every option of the game. */
  constructor(options) {
    this.options = options;
    const root = find("#board", HTMLElement);
    // Until its first scene, a board may have all of its controls out at once.
    set(root, { "data-unset": true }).replaceChildren();
    this.#board = createBoard(root, {
      options,
      sides: start.sides,
      play: (text) => this.#take(text),
      say: (text, refusal) => this.onSay(text, refusal),
      confirm,
      replay: () => {},
    });
  }

  /** The seat for which the person may move now. */
  get mover() {
    const offered = this.frame?.to_move.filter((seat) => this.#seats.includes(seat)) ?? [];
    return offered.includes(this.bottom) ? this.bottom : (offered[0] ?? null);
  }

  /** The body of a request about the position. */
  get position() {
    return { game: start.game, options: this.options, position: origin, moves: this.moves };
  }

  /**
   * Shows the position after some moves.
   * @param {Move[]} moves
   * @param {number} animated How many of the last moves to play out, as one step.
   */
  setUp(moves, animated = 0) {
    return this.#do((signal) => this.#goTo(moves, animated, signal));
  }

  /**
   * @param {Seat} seat
   * @param {string} text
   */
  play(seat, text) {
    return this.#do((signal) => this.#add({ seat, text }, signal));
  }

  /**
   * Has the computer move. It cannot see a secret choice that is in.
   * @param {Seat} seat
   * @param {Level} level
   */
  reply(seat, level) {
    return this.#do(async (signal) => {
      const { text } = await insist("/positions/reply", { ...this.position, seat, level }, signal);
      if (!signal.aborted) await this.#add({ seat, text }, signal);
    });
  }

  /**
   * Lets the person make one turn, for any of these seats that is to move. With none, it stops
   * them: do that before making another `FreeBoard` on the same page.
   * @param {Seat[]} seats
   */
  allow(seats) {
    this.#seats = seats;
    this.#show();
  }

  /** @param {Mark[]} marks They go when the position changes. */
  mark(marks) {
    const { frame, options, moves } = this;
    if (!frame) return;
    const drawn = marks.map((mark) => {
      const seat = mark.seat ?? this.mover ?? frame.to_move[0];
      return { ...mark, seat, view: frame.views[seat] };
    });
    this.#marks = drawn;
    this.#board.mark(drawn);
    if (!start.simulated) return;
    for (const mark of drawn) {
      if (!mark.move || mark.animation) continue;
      const after = [...moves, { seat: mark.seat, text: mark.move }];
      frameOf(options, after, this.#doing.signal).then(({ animation }) => {
        mark.animation = animation;
        if (this.#marks === drawn) this.#board.mark(drawn);
      }, reasonOf);
    }
  }

  /** @param {PlayedMove} move */
  describe(move) {
    return this.#board.describe?.(move) ?? move.text;
  }

  /**
   * @param {string} text
   * @returns {Promise<Answer>}
   */
  async #take(text) {
    const [seat, seats] = [this.mover, this.#seats];
    if (seat === null || !this.frame) return { ok: false, reason: "" };
    return whileBusy(async () => {
      const added = this.#do((signal) => this.#add({ seat, text }, signal, true), text);
      const { signal } = this.#doing;
      const ok = await added;
      if (signal.aborted) return { ok: false, reason: "" };
      if (!ok || this.frame?.mid_turn) this.allow(seats);
      if (!ok) return { ok, reason: "" };
      await (this.frame?.mid_turn ? this.onStep() : this.onTurn(this.moves[this.moves.length - 1]));
      return { ok };
    });
  }

  /**
   * @param {(signal: AbortSignal) => Promise<void>} work
   * @param {string | null} pending
   */
  async #do(work, pending = null) {
    this.#doing.abort();
    this.#doing = new AbortController();
    const { signal } = this.#doing;
    if (this.frame) this.#board.show({ ...this.#scene(this.frame), seat: null, pending });
    this.#seats = [];
    this.failure = null;
    // Its style keeps it out of sight unless the wait is long.
    const notice = find("#compiling", HTMLElement);
    notice.hidden = this.frame !== null;
    try {
      await whileBusy(() => work(signal));
      return !signal.aborted;
    } catch (error) {
      const reason = reasonOf(error);
      if (signal.aborted) return false;
      this.failure = reason;
      toast(reason);
      return false;
    } finally {
      notice.hidden = true;
    }
  }

  /**
   * @param {Move} move
   * @param {AbortSignal} signal
   */
  async #add(move, signal, own = false) {
    const [before, last] = [this.frame, this.moves.at(-1)];
    const joined = before?.mid_turn && last ? { ...last, text: last.text + move.text } : null;
    const moves = joined ? [...this.moves.slice(0, -1), joined] : [...this.moves, move];
    const after = await frameOf(this.options, moves, signal);
    const step = before?.sealed && last ? [last, move] : [move];
    if (before && !signal.aborted) await this.#animate(step, before, after, own, signal);
    this.#arrive(moves, after, signal);
  }

  /**
   * @param {Move[]} moves
   * @param {number} animated
   * @param {AbortSignal} signal
   */
  async #goTo(moves, animated, signal) {
    const [after, before] = await Promise.all([
      frameOf(this.options, moves, signal),
      animated ? frameOf(this.options, moves.slice(0, -animated), signal) : null,
    ]);
    set(find("#board", HTMLElement), { "data-unset": false });
    if (before && !signal.aborted) {
      this.#board.show(this.#scene(before));
      await this.#animate(moves.slice(-animated), before, after, false, signal);
    }
    this.#arrive(moves, after, signal);
  }

  /**
   * @param {Move[]} step
   * @param {Frame} before
   * @param {Frame} after
   * @param {boolean} own The person has just made the move.
   * @param {AbortSignal} signal
   */
  async #animate(step, before, after, own, signal) {
    this.mark([]);
    if (after.sealed || document.hidden) return;
    /** @type {PlayedMove[]} */
    const moves = step.map((move) => ({ ...move }));
    moves[moves.length - 1].animation = after.animation;
    const pending = own ? moves[moves.length - 1].text : null;
    const scenes = { before: { ...this.#scene(before), pending }, after: this.#scene(after) };
    await this.#board.animate({ moves, ...scenes, replay: !own }, signal);
  }

  /**
   * @param {Move[]} moves
   * @param {Frame} frame
   * @param {AbortSignal} signal
   */
  #arrive(moves, frame, signal) {
    if (signal.aborted) return;
    this.moves = frame.last ? [...moves.slice(0, -1), frame.last] : [];
    this.frame = frame;
    this.#decisions++;
    this.#show();
    this.mark([]);
  }

  #show() {
    if (!this.frame) return;
    const seat = this.mover;
    const viewer = seat ?? this.bottom;
    // A secret order's directions are its own seat's, so the board turns to whoever gives it.
    const bottom = this.frame.secret ? viewer : this.bottom;
    const view = this.frame.views[viewer];
    const decision = `${viewer}:${this.#decisions}`;
    this.#board.show({ ...this.#scene(this.frame), view, viewer, bottom, seat, decision });
  }

  /**
   * @param {Frame} frame
   * @returns {Scene<any>}
   */
  #scene(frame) {
    const viewer = (frame === this.frame && !frame.secret ? this.mover : null) ?? this.bottom;
    return {
      view: frame.views[viewer],
      viewer,
      bottom: this.bottom,
      seat: null,
      pending: null,
      decision: `${viewer}:${this.#decisions}`,
      over: frame.outcome !== null,
    };
  }
}
