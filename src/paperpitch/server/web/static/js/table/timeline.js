/** Decides what the board shows: the present, an animation, or the past. One thing at a time. */

import { get, reasonOf } from "../api.js";
import { isSignedOut } from "../viewer.js";

/** @import { Board, PlayedMove, Scene, Seat } from "../board.js" */
/** @import { Revealed, Start, Table, TableEvent } from "./protocol.js" */

/**
 * @typedef {object} Listener
 * @property {() => void} onChange
 * @property {() => void} onLeave The board is about to leave the position that it shows.
 * @property {(event: TableEvent, before: Table) => void} onArrive An event has been shown.
 * @property {(reason: string) => void} onFault
 */

/** @param {Table} table */
export function onOneScreen(table) {
  return table.seats.every((holder) => holder?.yours);
}

/**
 * True of a host who still waits, too.
 * @param {Table} table
 */
export function isPlayer(table) {
  return table.seats.some((holder) => holder?.yours);
}

/** @param {Table} table */
export function hasComputer(table) {
  return table.seats.some((holder) => holder?.computer);
}

/**
 * Two on one screen share a pitch, except while the screen is handed over for a secret choice.
 * @param {Table} table
 */
function bottomOf(table) {
  return onOneScreen(table) && !table.secret ? 0 : (table.seat ?? 0);
}

export class Timeline {
  /**
   * How many steps into the game the viewer is looking; null for the present.
   * @type {number | null}
   */
  past = null;
  /** @type {{seat: Seat, move: string, number: number} | null} */
  pending = null;
  animating = false;
  jobsWaiting = 0;
  #jobs = Promise.resolve();
  #animation = new AbortController();
  /** @type {Map<number, TableEvent>} */
  #events = new Map();
  #board;
  #listener;

  /**
   * @param {Start} start
   * @param {Board<any>} board
   * @param {Listener} listener
   */
  constructor(start, board, listener) {
    /**
     * The latest table whose event has been played out.
     * @type {Table}
     */
    this.present = start.table;
    /** @type {Table} */
    this.shown = start.table;
    /** @type {Revealed[]} */
    this.steps = start.steps;
    this.#board = board;
    this.#listener = listener;
    // A hidden tab gets no animation frames, and would hold up every later event.
    document.addEventListener("visibilitychange", () => this.#animation.abort());
  }

  /** The seat for which the board may move now. */
  get mover() {
    const { seat, to_move } = this.present;
    const free = this.past === null && !this.pending && !this.animating && !isSignedOut();
    return free && seat !== null && to_move.includes(seat) ? seat : null;
  }

  /** How many steps the board shows. */
  get position() {
    return this.past ?? this.steps.length;
  }

  /** @param {Timeline["pending"]} pending */
  setPending(pending) {
    this.pending = pending;
    if (this.past === null && !this.animating) this.showPresent();
  }

  showPresent() {
    this.shown = this.present;
    const pending = this.pending?.move ?? null;
    this.#board.show({ ...this.#scene(this.present), seat: this.mover, pending });
    this.#listener.onChange();
  }

  /** @param {TableEvent} event */
  receive(event) {
    this.#enqueue(async () => {
      const before = this.present;
      const { moves, table } = event;
      if (event.steps !== undefined) this.#takeBack(event.steps);
      // The end of the game is not left to be found by one who is looking at its earlier moves.
      if (table.outcome && !before.outcome) this.#returnToPresent();
      if (this.past === null && (moves.length || table.status !== before.status)) {
        this.#listener.onLeave();
        await this.#animate(moves, before, table, false);
      }
      if (moves.length) this.steps.push({ seq: event.seq, moves });
      const undecided = table.seat === before.seat && table.next_number === before.next_number;
      if (!undecided || table.outcome) this.pending = null;
      this.present = table;
      if (this.past === null) this.showPresent();
      this.#listener.onArrive(event, before);
    });
  }

  #returnToPresent() {
    if (this.past === null) return;
    this.past = null;
    this.showPresent();
  }

  /** @param {number} steps How many stand. */
  #takeBack(steps) {
    this.steps.length = steps;
    this.past = null;
    this.#listener.onLeave();
  }

  /**
   * Shows the game after some of its steps.
   * @param {number} position
   * @param {boolean} animated Play the last of those steps again.
   */
  visit(position, animated) {
    if (position < 0 || position > this.steps.length) return;
    this.past = position;
    this.#animation.abort();
    this.#enqueue(async () => {
      try {
        if (this.past === position) await this.#showPast(position, animated && position > 0);
      } catch (error) {
        this.#listener.onFault(reasonOf(error));
        this.past = null;
      }
      if (this.past === this.steps.length) this.past = null;
      if (this.past === null) this.showPresent();
    });
  }

  /**
   * Plays the latest steps again, one after another, and comes back to the present.
   * @param {number} from How many steps to leave out.
   */
  recap(from) {
    const until = this.steps.length;
    if (from >= until || this.past !== null) return;
    this.past = from;
    this.#enqueue(async () => {
      let position = from;
      try {
        await Promise.all(
          Array.from({ length: until - from + 1 }, (_, at) => this.#eventAt(from + at)),
        );
        // A jump in the history ends it.
        while (this.past === position && position < until) {
          this.past = ++position;
          await this.#showPast(position, true);
        }
      } catch (error) {
        reasonOf(error); // The present is shown all the same.
      }
      if (this.past === position) this.#returnToPresent();
    });
  }

  /**
   * @param {number} position
   * @param {boolean} animated
   */
  async #showPast(position, animated) {
    this.#listener.onLeave();
    if (!animated && position === this.steps.length) return;
    const [after, before] = await Promise.all([
      this.#eventAt(position),
      animated && this.#eventAt(position - 1),
    ]);
    if (before && this.past === position) {
      this.shown = before.table;
      this.#board.show(this.#scene(before.table));
      this.#listener.onLeave();
      await this.#animate(after.moves, before.table, after.table, true);
    }
    this.shown = after.table;
    this.#board.show(this.#scene(after.table));
  }

  /** @param {number} position */
  async #eventAt(position) {
    const seq = this.steps[position - 1]?.seq ?? 1;
    /** @type {TableEvent} */
    const event =
      this.#events.get(seq) ?? (await get(`/api/tables/${this.present.id}/events/${seq}`));
    this.#events.set(seq, event);
    return event;
  }

  /**
   * @param {PlayedMove[]} moves
   * @param {Table} before
   * @param {Table} after
   * @param {boolean} replay
   */
  async #animate(moves, before, after, replay) {
    if (document.hidden || moves.at(-1)?.animation === undefined) return;
    this.#animation = new AbortController();
    const { signal } = this.#animation;
    const aborted = new Promise((resolve) => signal.addEventListener("abort", resolve));
    const { seat, move } = (!replay && this.pending) || {};
    const pending = moves.find((one) => one.seat === seat && one.text === move)?.text ?? null;
    const shown = { ...this.#scene(before), pending };
    const step = { moves, before: shown, after: this.#scene(after), replay };
    this.animating = true;
    this.#listener.onChange();
    try {
      await Promise.race([this.#board.animate(step, signal), aborted]);
    } catch (error) {
      // A broken animation must not cost the player the move that it was showing.
      reportError(error);
    }
    this.animating = false;
  }

  /**
   * @param {Table} table
   * @returns {Scene<any>}
   */
  #scene(table) {
    return {
      view: table.view,
      viewer: table.seat,
      bottom: bottomOf(this.present),
      seat: null,
      pending: null,
      decision: `${table.seat}:${table.next_number}`,
      over: table.status === "over",
    };
  }

  /** @param {() => Promise<void>} job */
  #enqueue(job) {
    this.jobsWaiting++;
    this.#listener.onChange();
    this.#jobs = this.#jobs
      .then(job)
      .catch(reportError)
      .then(() => {
        this.jobsWaiting--;
        this.#listener.onChange();
      });
  }
}
