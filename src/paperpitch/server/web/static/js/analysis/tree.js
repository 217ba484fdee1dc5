/** A game with its variations. A node is a position, with the step that led to it. */

/** @import { Move } from "./frames.js" */

/**
 * A node as the server lists it.
 * @typedef {object} Listed
 * @property {number} parent The index of an earlier one, or -1.
 * @property {Move[]} moves A whole turn, or two secret moves.
 * @property {string} comment
 * @property {number} turn
 * @property {boolean} partial A record stopped in the middle of this step.
 */

/** @typedef {{nodes: Listed[], comment: string}} Snapshot A whole tree, with its root's note. */

/** @param {Move[]} moves */
function keyOf(moves) {
  return String(moves.map(({ seat, text }) => `${seat}>${text}`).sort());
}

export class Node {
  /** @type {Node[]} The first is the main line. */
  children = [];
  /** How many steps lead here. */
  depth = 0;
  comment = "";
  /** It belongs to the game under review, which cannot be changed. */
  played = false;

  /**
   * @param {Node | null} parent
   * @param {Move[]} moves
   */
  constructor(parent = null, moves = [], turn = 0, partial = false) {
    this.parent = parent;
    this.moves = moves;
    this.turn = turn;
    this.partial = partial;

    if (parent) this.depth = parent.depth + 1;
  }

  /** From the root's child down to this one. */
  get ancestry() {
    /** @type {Node[]} */
    const nodes = [];
    for (let node = /** @type {Node} */ (this); node.parent; node = node.parent) nodes.push(node);
    return nodes.reverse();
  }

  /** This one, and its first children from here on. */
  get onward() {
    /** @type {Node[]} */
    const nodes = [this];
    for (let node = this.children[0]; node; node = node.children[0]) nodes.push(node);
    return nodes;
  }

  get history() {
    return this.ancestry.flatMap((node) => node.moves);
  }

  /** Which child to take at each step. */
  get path() {
    return this.ancestry.map((node) => node.parent?.children.indexOf(node) ?? 0);
  }

  /** @param {number[]} path As far as it leads. */
  follow(path) {
    let node = /** @type {Node} */ (this);
    for (const index of path) {
      if (!node.children[index]) break;
      node = node.children[index];
    }
    return node;
  }

  /** @param {Move[]} moves */
  child(moves) {
    return this.children.find((child) => keyOf(child.moves) === keyOf(moves));
  }

  /** @param {Node} other Of any tree. Its steps are followed from here, as far as they lead. */
  locate(other) {
    let node = /** @type {Node} */ (this);
    for (const { moves } of other.ancestry) {
      const next = node.child(moves);
      if (!next) break;
      node = next;
    }
    return node;
  }

  /**
   * The child with these moves, made if it is new.
   * @param {Move[]} moves
   * @param {number} turn
   */
  add(moves, turn, partial = false) {
    const known = this.child(moves);
    if (known) return known;
    const child = new Node(this, moves, turn, partial);
    this.children.push(child);
    return child;
  }

  /** @param {Snapshot} snapshot */
  static from({ nodes: listed, comment }) {
    const root = Object.assign(new Node(), { comment });
    /** @type {Node[]} */
    const nodes = [];
    for (const { parent, moves, turn, partial, comment } of listed) {
      const node = (nodes[parent] ?? root).add(moves, turn, partial);
      node.comment = comment || node.comment;
      nodes.push(node);
    }
    return root;
  }

  /** @returns {Snapshot} */
  get snapshot() {
    return { nodes: this.listed(), comment: this.comment };
  }

  /** @returns {Listed[]} */
  listed() {
    /** @type {Listed[]} */
    const listed = [];
    const waiting = this.children.map((node) => ({ node, parent: -1 }));
    for (const { node, parent } of waiting) {
      const { moves, comment, turn, partial } = node;
      const index = listed.push({ parent, moves, comment, turn, partial }) - 1;
      waiting.push(...node.children.map((child) => ({ node: child, parent: index })));
    }
    return listed;
  }

  /** The nearest step on the way here that could come first among its fellows, and does not. */
  get branch() {
    return this.ancestry.findLast((node) => {
      const first = node.parent?.children[0];
      return first !== node && !first?.played;
    });
  }

  promote() {
    this.remove();
    this.parent?.children.unshift(this);
  }

  remove() {
    this.parent?.children.splice(this.parent.children.indexOf(this), 1);
  }
}
