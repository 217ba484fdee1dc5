/** Keeping an analysis: in this browser at once, and on request on the server, as a link or a file. */

import { post, Refusal, reasonOf, upload } from "../api.js";
import { find, html } from "../dom.js";
import { gettext } from "../i18n.js";
import { toast } from "../table/notices.js";
import { whileBusy } from "./free-board.js";
import { start } from "./start.js";

/** @import { Explorer } from "./explorer.js" */
/** @import { Listed } from "./tree.js" */

/** @typedef {{address: string, nodes: Listed[], comment: string, path: number[]}} Draft */

const DRAFTS = "paperpitch-analyses";
const DRAFTS_KEPT = 12;
const SAVE_MS = 800;

const title = find("#title", HTMLInputElement);
const status = find("#kept", HTMLElement);

function address() {
  return location.pathname + location.search;
}

/** @returns {Draft[]} */
function drafts() {
  return JSON.parse(localStorage.getItem(DRAFTS) ?? "[]");
}

/**
 * @param {string} id
 * @param {() => Promise<unknown>} work
 */
function onPress(id, work) {
  find(`#${id}`, HTMLElement).onclick = () =>
    whileBusy(work).catch((error) => {
      status.textContent = reasonOf(error);
      toast(status.textContent);
    });
}

export class Keeping {
  /** @type {string | null} */
  #study = start.study ?? null;
  #saving = Promise.resolve();
  #timer = 0;
  #unsaved = false;
  #explorer;
  #end;

  /** @param {Explorer} explorer Its tree is as it was served. */
  constructor(explorer) {
    this.#explorer = explorer;
    this.#end = explorer.root.onward.at(-1);
    explorer.on("tree", () => this.#changed());
    title.oninput = () => this.#study && this.#changed();
    addEventListener("beforeunload", (event) => this.#unsaved && event.preventDefault());
    onPress("save", () => this.#save());
    onPress("share", () => this.#share());
    onPress("download", () => this.#download());
    if (!start.review || start.quick) onPress("ask-review", () => this.#review());
    this.#showKept();
  }

  /** Brings back what was done here before and never saved, and gives the path to its position. */
  restore() {
    const draft = this.#study ? undefined : drafts().find((each) => each.address === address());
    if (!draft) return null;
    this.#explorer.root.graft(draft.nodes);
    this.#explorer.root.comment = draft.comment;
    return draft.path;
  }

  /** The tree, as the server takes it. A resignation belongs to the end of the game as played. */
  get #tree() {
    const { root, cursor, board } = this.#explorer;
    return {
      game: start.game,
      options: board.options,
      nodes: root.listed().map(({ parent, moves, comment }) => ({ parent, moves, comment })),
      comment: root.comment,
      tags: start.tree.tags,
      outcome: root.onward.at(-1) === this.#end ? start.tree.outcome : null,
      path: cursor.path,
    };
  }

  #changed() {
    if (!this.#study) return this.#keepDraft(true);
    this.#unsaved = true;
    status.textContent = gettext("Saving…");
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => find("#save", HTMLElement).click(), SAVE_MS);
  }

  /** @param {boolean} keep */
  #keepDraft(keep) {
    const { root, cursor } = this.#explorer;
    const draft = {
      address: address(),
      nodes: root.listed(),
      comment: root.comment,
      path: cursor.path,
    };
    const others = drafts().filter((each) => each.address !== draft.address);
    localStorage.setItem(
      DRAFTS,
      JSON.stringify([...(keep ? [draft] : []), ...others].slice(0, DRAFTS_KEPT)),
    );
  }

  /** One at a time, so that the first makes the study and none overtakes a later one. */
  #save() {
    const save = async () => {
      const timer = this.#timer;
      const body = { ...this.#tree, id: this.#study, title: title.value };
      this.#study = (await post("/analysis/saved", body)).id;
      // A review keeps its own address, and so its variations too.
      this.#keepDraft(Boolean(start.review));
      if (!start.review) history.replaceState(null, "", `/analysis/saved/${this.#study}`);
      this.#unsaved = timer !== this.#timer;
      if (!this.#unsaved) this.#showKept();
    };
    this.#saving = this.#saving.then(save, save);
    return this.#saving;
  }

  #showKept() {
    status.textContent = this.#study
      ? gettext("Saved among your analyses, as is every change.")
      : gettext("Your variations stay in this browser. Save them to keep them for good.");
  }

  async #share() {
    const { url } = await post("/analysis/shared", this.#tree);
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
    const { text } = await post("/analysis/record", this.#tree);
    const href = `data:text/plain;charset=utf-8,${encodeURIComponent(text)}`;
    html("a", { href, download: `${start.game}-analysis.pgn` }).click();
  }

  async #review() {
    if (!this.#explorer.root.children.length) throw new Refusal(gettext("make some moves first"));
    const { text } = await post("/analysis/record", this.#tree);
    const name = (start.quick && start.tree.tags[`Seat${start.seats[0]}`]) || "";
    location.assign((await upload(`/uploads?${new URLSearchParams({ name })}`, text)).url);
  }
}
