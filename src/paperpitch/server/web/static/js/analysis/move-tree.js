/** The moves with their variations, and the buttons and keys that walk and edit them. */

import { find, html, set } from "../dom.js";
import { gettext } from "../i18n.js";
import { confirm } from "../table/notices.js";
import { FAULTS } from "./words.js";

/** @import { Explorer } from "./explorer.js" */
/** @import { Node } from "./tree.js" */
/** @import { Fault } from "./words.js" */

const list = find("#tree", HTMLElement);
const comment = find("#comment", HTMLTextAreaElement);

/** @param {string} id */
function button(id) {
  return find(`#${id}`, HTMLButtonElement);
}

/**
 * As in a record, each turn of seat 0 has a number, and so has each pair of secret orders.
 * @param {Node} node
 */
function isNumbered({ turn, parent, moves }) {
  return turn > (parent?.turn ?? 0) && moves.some(({ seat }) => seat === 0);
}

export class MoveTree {
  /** @type {(node: Node, seat: number) => Fault | null} */
  faultOf = () => null;
  /** @type {Map<Node, HTMLElement>} */
  #buttons = new Map();
  #explorer;

  /** @param {Explorer} explorer */
  constructor(explorer) {
    this.#explorer = explorer;
    explorer.on("tree merged", () => this.draw());
    explorer.on("cursor position", () => this.#showCursor());
    this.#wireWalking();
    this.#wireEditing();
  }

  draw() {
    const focused = list.contains(document.activeElement);
    this.#buttons.clear();
    list.replaceChildren(...this.#line(this.#explorer.root.children, 0));
    this.#showCursor();
    if (focused) this.#buttons.get(this.#explorer.cursor)?.focus();
  }

  /**
   * @param {Node[]} branches The first goes on; the others could have replaced it.
   * @param {number} before The last move number before them.
   * @returns {HTMLElement[]}
   */
  #line(branches, before) {
    const parts = [];
    let number = before;
    for (let [node, ...others] = branches; node; [node, ...others] = node.children) {
      parts.push(this.#step(node, number + 1));
      if (node.comment) parts.push(html("i", { class: "remark", translate: "no" }, node.comment));
      for (const other of others) {
        parts.push(html("div", { class: "variation" }, ...this.#line([other], number)));
      }
      if (isNumbered(node)) number++;
    }
    return parts;
  }

  /**
   * @param {Node} node
   * @param {number} number
   */
  #step(node, number) {
    const { board } = this.#explorer;
    const moves = [...node.moves].sort((a, b) => a.seat - b.seat);
    const faults = moves.map(({ seat }) => this.faultOf(node, seat));
    const words = moves.map((move, index) => {
      const fault = faults[index];
      const sign =
        fault && html("b", { "data-fault": fault, title: FAULTS[fault].name }, FAULTS[fault].sign);
      return html("span", { "data-seat": move.seat }, board.describe(move), sign ?? "");
    });
    const turn = isNumbered(node) ? number : null;
    const step = html("button", { tabindex: -1, "data-turn": turn }, ...words);
    // A marked move is best seen from the position in which it was chosen.
    const shown = (faults.some(Boolean) && node.parent) || node;
    step.onclick = () => this.#explorer.visit(shown);
    this.#buttons.set(node, step);
    return step;
  }

  #showCursor() {
    const { cursor, drafting, root } = this.#explorer;
    const entry = cursor === root ? root.children[0] : cursor;
    for (const [node, step] of this.#buttons) {
      set(step, { "aria-current": node === cursor && "step", tabindex: node === entry ? 0 : -1 });
      step.classList.toggle("next", node.played && node.parent === cursor);
    }
    // `scrollIntoView` would move the page too, and the board with it.
    const top = this.#buttons.get(cursor)?.offsetTop ?? 0;
    list.scrollTop = Math.min(Math.max(list.scrollTop, top + 70 - list.clientHeight), top - 8);
    button("to-start").disabled = button("step-back").disabled = cursor === root && !drafting;
    button("to-end").disabled = button("step-on").disabled = !cursor.children.length;
    button("promote").hidden = !cursor.branch;
    button("prune").hidden = cursor.played || !(cursor.parent || root.children.length);
    if (comment.value !== cursor.comment) comment.value = cursor.comment;
  }

  #wireWalking() {
    const explorer = this.#explorer;
    /** @param {number} by */
    const aside = (by) => {
      const fellows = explorer.cursor.parent?.children ?? [explorer.cursor];
      const next = fellows.at((fellows.indexOf(explorer.cursor) + by) % fellows.length);
      explorer.visit(next ?? explorer.cursor);
    };
    button("to-start").onclick = () => explorer.visit(explorer.root);
    button("step-back").onclick = () => explorer.back();
    button("step-on").onclick = () => explorer.forward();
    button("to-end").onclick = () => explorer.visit(explorer.cursor.onward.at(-1) ?? explorer.root);
    /** @type {Record<string, () => void>} */
    const keys = {
      Home: () => button("to-start").click(),
      ",": () => button("step-back").click(),
      ".": () => button("step-on").click(),
      End: () => button("to-end").click(),
      "<": () => aside(-1),
      ">": () => aside(1),
    };
    addEventListener("keydown", (event) => {
      const { target, key, code } = event;
      const taken = target instanceof Element && target.closest("input, select, textarea, dialog");
      if (taken || event.ctrlKey || event.metaKey || event.altKey) return;
      if (!(key in keys) || code.startsWith("Numpad") || list.closest("[hidden]")) return;
      event.preventDefault();
      keys[key]();
    });
  }

  #wireEditing() {
    const explorer = this.#explorer;
    comment.oninput = () => {
      explorer.cursor.comment = comment.value;
      explorer.tell("tree");
    };
    button("promote").onclick = () => {
      explorer.cursor.branch?.promote();
      explorer.tell("tree");
    };
    button("prune").onclick = async () => {
      const { cursor } = explorer;
      const question = gettext("Delete this move and all that follow it?");
      if (cursor.children.length && !(await confirm(question, gettext("Delete")))) return;
      cursor.remove();
      cursor.children = [];
      explorer.visit(cursor.parent ?? explorer.root);
      explorer.tell("tree");
    };
  }
}
