/** A three-way merge of analyses, for when two tabs have changed one. No move or note is lost. */

/** @import { Node } from "./tree.js" */

/**
 * Makes in `mine` the changes that led from `base` to `theirs`. A line that one side deleted stays
 * if the other has worked on it.
 * @param {Node} mine
 * @param {Node | undefined} base
 * @param {Node} theirs
 */
export function merge(mine, base, theirs) {
  mine.comment = mergedText(mine.comment, base?.comment ?? "", theirs.comment);
  for (const own of [...mine.children]) {
    const was = base?.child(own.moves);
    if (was && !theirs.child(own.moves) && !own.played && !addsTo(own, was)) own.remove();
  }
  for (const other of theirs.children) {
    const [own, was] = [mine.child(other.moves), base?.child(other.moves)];
    if (own) merge(own, was, other);
    else if (!was || addsTo(other, was)) {
      merge(mine.add(other.moves, other.turn, other.partial), undefined, other);
    }
  }
  const [first] = theirs.children;
  const promoted = first && base?.children.length && base.child(first.moves) !== base.children[0];
  if (promoted && !mine.children[0]?.played) mine.child(first.moves)?.promote();
}

/**
 * If both sides have rewritten a text, both versions are kept.
 * @param {string} mine
 * @param {string} base
 * @param {string} theirs
 */
export function mergedText(mine, base, theirs) {
  const [own, was, other] = [mine, base, theirs].map(squeezed);
  if (other === was) return mine;
  if (own === was) return theirs;
  if (own.includes(other)) return mine;
  return other.includes(own) ? theirs : `${theirs} / ${mine}`;
}

/** @param {string} text A record keeps no line breaks or runs of spaces. */
function squeezed(text) {
  return text.replace(/\s+/g, " ").trim();
}

/**
 * Whether a line has a move or a note that its earlier state lacks.
 * @param {Node} node
 * @param {Node | undefined} was
 * @returns {boolean}
 */
function addsTo(node, was) {
  if (!was || (node.comment && squeezed(node.comment) !== squeezed(was.comment))) return true;
  return node.children.some((child) => addsTo(child, was.child(child.moves)));
}
