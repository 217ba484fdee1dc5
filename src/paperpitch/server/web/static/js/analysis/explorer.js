/** Walks a tree on a free board, and grows it by the moves that are made there. */

import { fetchFrame } from "./frames.js";
import { FreeBoard } from "./free-board.js";
import { Node } from "./tree.js";

/** @import { Seat } from "../board.js" */
/** @import { Options } from "./frames.js" */
/** @import { Snapshot } from "./tree.js" */

/**
 * Its events: `cursor` as soon as another node is chosen, `position` once the board shows it or any
 * move has been made, `halted` if the board has not got there, and `tree` after a change that is
 * worth keeping.
 */
export class Explorer extends EventTarget {
  root;
  cursor;
  /** A step from the cursor has been begun on the board. */
  drafting = false;
  /** The board has not yet caught up with the cursor. */
  travelling = true;
  /** The board's own line. */
  said = "";
  /** @type {Seat[]} Those that the person moves for. */
  seats = [0, 1];

  /** @param {Snapshot & {options: Options}} tree */
  constructor(tree) {
    super();
    this.root = Node.from(tree);
    this.cursor = this.root;
    this.board = new FreeBoard(tree.options);
    this.board.onTurn = () => this.moved();
    this.board.onStep = () => this.moved();
    this.board.onSay = (text) => {
      this.said = text;
      this.tell("said");
    };
  }

  /** @param {string} type */
  tell(type) {
    this.dispatchEvent(new Event(type));
  }

  /**
   * @param {string} types With spaces between.
   * @param {() => unknown} listener
   */
  on(types, listener) {
    for (const type of types.split(" ")) this.addEventListener(type, listener);
  }

  /** @param {Node} node */
  async visit(node, animated = false) {
    Object.assign(this, { cursor: node, drafting: false, travelling: true });
    this.tell("cursor");
    if (!(await this.board.setUp(node.history, animated ? node.moves.length : 0))) {
      return this.tell("halted");
    }
    this.#settle();
    // So that the next step need not wait for the server.
    const next = node.children[0];
    if (next) fetchFrame(this.board.options, next.history);
  }

  back() {
    this.visit(this.drafting ? this.cursor : (this.cursor.parent ?? this.cursor));
  }

  forward() {
    if (this.cursor.children[0]) this.visit(this.cursor.children[0], true);
  }

  /**
   * @param {Seat} seat
   * @param {string} text
   */
  async play(seat, text) {
    const played = await this.board.play(seat, text);
    if (played) this.moved();
    return played;
  }

  /** Takes in the move that the board has just made. */
  moved() {
    const { frame, moves } = this.board;
    if (!frame) return;
    this.drafting = frame.mid_turn || frame.sealed;
    if (!this.drafting) {
      const from = (this.cursor.partial && this.cursor.parent) || this.cursor;
      const known = from.children.length;
      this.cursor = from.add(moves.slice(from.history.length), frame.turns);
      if (from.children.length > known) this.tell("tree");
      this.tell("cursor");
    }
    this.#settle();
  }

  /** The step that has been begun on the board and is not in the tree, as a node outside it. */
  get begun() {
    const { frame, moves } = this.board;
    if (!this.drafting || !frame) return null;
    const from = (this.cursor.partial && this.cursor.parent) || this.cursor;
    return new Node(from, moves.slice(from.history.length), frame.turns, true);
  }

  #settle() {
    this.travelling = false;
    this.board.allow(this.seats);
    this.tell("position");
  }
}
