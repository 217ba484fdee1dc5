/** Taking an analysis elsewhere: as a link, as a file, or to be reviewed. */

import { Refusal, reasonOf, upload } from "../api.js";
import { find, html, set } from "../dom.js";
import { gettext } from "../i18n.js";
import { toast } from "../table/notices.js";
import { whileBusy } from "./free-board.js";
import { request } from "./requests.js";
import { origin, start } from "./start.js";
import { Node } from "./tree.js";

/** @import { Explorer } from "./explorer.js" */

/**
 * A press is ignored while the last one's work goes on. If that fails, the next tries again.
 * @param {string} id
 * @param {() => Promise<unknown>} work
 */
function onPress(id, work) {
  const button = find(`#${id}`, HTMLElement);
  button.onclick = async () => {
    if (button.hasAttribute("aria-busy")) return;
    set(button, { "aria-busy": "true" });
    await whileBusy(work).catch((error) => toast(reasonOf(error)));
    set(button, { "aria-busy": null });
  };
}

export class Sharing {
  #explorer;
  #end;

  /** @param {Explorer} explorer Its tree is as it was served. */
  constructor(explorer) {
    this.#explorer = explorer;
    this.#end = explorer.root.onward.at(-1) ?? explorer.root;
    onPress("share", () => this.#share());
    onPress("download", () => this.#download());
    if (!start.review || start.quick) onPress("ask-review", () => this.#review());
  }

  /**
   * The board, as the server takes it. A resignation belongs to the end of the game as played.
   * @param {Node} cursor In the explorer's tree, or in a copy of it.
   */
  board(cursor = this.#explorer.cursor) {
    const { options, bottom } = this.#explorer.board;
    const root = cursor.ancestry[0]?.parent ?? cursor;
    const end = root.onward.at(-1);
    const asPlayed = end === root.locate(this.#end) && end.depth === this.#end.depth;
    return {
      game: start.game,
      options,
      position: origin,
      nodes: root.listed().map(({ parent, moves, comment }) => ({ parent, moves, comment })),
      comment: root.comment,
      tags: start.tree.tags,
      outcome: asPlayed ? start.tree.outcome : null,
      path: cursor.path,
      side: bottom,
    };
  }

  /** The position on the board, which may be in the middle of a turn. */
  get #shown() {
    const { root, cursor, begun } = this.#explorer;
    if (!begun?.parent) return cursor;
    return Node.from(root.snapshot).locate(begun.parent).add(begun.moves, begun.turn, true);
  }

  async #share() {
    const { url } = await request("/analysis/shared", this.board(this.#shown));
    const link = find("#link", HTMLInputElement);
    link.value = url;
    find("#sharing", HTMLDialogElement).showModal();
    link.select();
    const copy = find("#copy", HTMLElement);
    copy.textContent = gettext("Copy the link");
    copy.onclick = () => {
      link.select();
      // The clipboard's own API is missing over plain HTTP.
      if (document.execCommand("copy")) copy.textContent = gettext("The link is copied.");
    };
  }

  async #download() {
    const { text } = await request("/analysis/record", this.board());
    const href = `data:text/plain;charset=utf-8,${encodeURIComponent(text)}`;
    html("a", { href, download: `${start.game}-analysis.pgn` }).click();
  }

  async #review() {
    if (!this.#explorer.root.children.length) throw new Refusal(gettext("make some moves first"));
    const { text } = await request("/analysis/record", this.board());
    const name = (start.quick && start.tree.tags[`Seat${start.seats[0]}`]) || "";
    location.assign((await upload(`/uploads?${new URLSearchParams({ name })}`, text)).url);
  }
}
