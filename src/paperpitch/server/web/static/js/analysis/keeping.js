/**
 * Keeping an analysis: in this browser at once, and on the server once it has been saved. A save
 * names the version that it changes. If another tab came first, the two are merged and saved.
 */

import { Refusal, reasonOf } from "../api.js";
import { find } from "../dom.js";
import { gettext } from "../i18n.js";
import { toast } from "../table/notices.js";
import { signedIn } from "../viewer.js";
import { drafts, dropDraft, keepDraft, randomId, withDraft } from "./drafts.js";
import { whileBusy } from "./free-board.js";
import { merge, mergedText } from "./merge.js";
import { persistently, request } from "./requests.js";
import { start } from "./start.js";
import { Node } from "./tree.js";

/** @import { Draft } from "./drafts.js" */
/** @import { Explorer } from "./explorer.js" */
/** @import { Sharing } from "./sharing.js" */
/** @import { Snapshot } from "./tree.js" */

const SAVE_MS = 800;

const title = find("#title", HTMLInputElement);
const status = find("#kept", HTMLElement);

export class Keeping {
  /** @type {string | null} */
  #savedId = start.savedId ?? null;
  /** @type {number | null} */
  #version = start.version ?? null;
  /** @type {Snapshot} The tree as the server had it when this page last heard. */
  #base = {
    nodes: (start.saved ?? start.tree).nodes,
    comment: (start.saved ?? start.tree).comment,
  };
  #baseTitle = title.defaultValue;
  /** A board that is not a review or a saved analysis is a new one each time that it is opened. */
  #draft =
    new URLSearchParams(location.search).get("draft")?.match(/^\w{1,64}$/)?.[0] ??
    start.review ??
    this.#savedId ??
    randomId();
  #writer = randomId();
  /** The `writer` and time of the stored draft that this page has taken in. */
  #known = "";
  #changes = 0;
  #savedChanges = 0;
  /** Save has been pressed, so every change goes to the server. */
  #autosaves = this.#savedId !== null;
  #draftKept = true;
  /** @type {Promise<void> | null} */
  #saving = null;
  #timer = 0;
  /** What there is to add to "Saved". */
  #news = "";
  #explorer;
  #sharing;

  /**
   * @param {Explorer} explorer Its tree is as it was served.
   * @param {Sharing} sharing
   */
  constructor(explorer, sharing) {
    this.#explorer = explorer;
    this.#sharing = sharing;
    explorer.on("tree", () => this.#changed());
    title.oninput = () => this.#changed();
    find("#save", HTMLElement).onclick = () => {
      this.#autosaves = true;
      this.#changes++;
      whileBusy(() => this.#save());
    };
    addEventListener("beforeunload", (event) => {
      if (this.#unsaved && (this.#autosaves || !this.#draftKept)) event.preventDefault();
    });
  }

  /** Brings back what was done here before, and gives the position that it was left at, if any. */
  restore() {
    const { root, board } = this.#explorer;
    const saved = Node.from(this.#base);
    if (start.saved) merge(root, Node.from(start.tree), saved);
    const draft = this.#takeInDraft();
    board.bottom = draft?.side ?? start.side ?? board.bottom;
    if (draft) this.#changes++;
    if (draft && this.#autosaves) this.#saveSoon();
    else this.#showKept();
    if (draft) return root.locate(Node.from(draft).follow(draft.path));
    return start.path ? root.locate(saved.follow(start.path)) : null;
  }

  /** The side is worth keeping only along with other work. */
  turned() {
    if (this.#autosaves || this.#unsaved) this.#changed();
  }

  get #unsaved() {
    return this.#changes > this.#savedChanges;
  }

  #changed() {
    this.#changes++;
    if (this.#takeInDraft()) this.#showMerged();
    this.#keepDraft();
    if (this.#autosaves) this.#saveSoon();
    else this.#showKept();
  }

  /** Merges the stored draft, unless this page has it already. */
  #takeInDraft() {
    const draft = drafts().find(({ id }) => id === this.#draft);
    if (!draft || stampOf(draft) === this.#known) return null;
    this.#known = stampOf(draft);
    this.#merge(draft.base, draft, draft.baseTitle ?? "", draft.title ?? "");
    return draft;
  }

  #keepDraft() {
    const { root, cursor, board } = this.#explorer;
    if (!start.review && !this.#savedId) {
      history.replaceState(null, "", withDraft(location.href, this.#draft));
    }
    const draft = {
      ...root.snapshot,
      id: this.#draft,
      address: withDraft(location.href, this.#draft),
      name: start.title,
      path: cursor.path,
      side: board.bottom,
      base: this.#base,
      title: title.value,
      baseTitle: this.#baseTitle,
      at: Date.now(),
      writer: this.#writer,
    };
    this.#draftKept = keepDraft(draft);
    if (this.#draftKept) this.#known = stampOf(draft);
  }

  /**
   * @param {Snapshot | undefined} base
   * @param {Snapshot} theirs
   * @param {string} baseTitle
   * @param {string} theirTitle
   */
  #merge(base, theirs, baseTitle, theirTitle) {
    merge(this.#explorer.root, base && Node.from(base), Node.from(theirs));
    const merged = mergedText(title.value, baseTitle, theirTitle).slice(0, title.maxLength);
    if (merged !== title.value) title.value = merged;
  }

  #showMerged() {
    const { root, cursor } = this.#explorer;
    const kept = root.locate(cursor);
    if (kept !== cursor) this.#explorer.visit(kept);
    this.#explorer.tell("merged");
  }

  #saveSoon() {
    if (!this.#saving) status.textContent = gettext("Saving…");
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#save(), SAVE_MS);
  }

  /** One at a time, so that none overtakes a later one. */
  #save() {
    clearTimeout(this.#timer);
    this.#saving ??= this.#saveOnce().then((done) => {
      this.#saving = null;
      if (done && this.#unsaved) this.#saveSoon();
    });
    return this.#saving;
  }

  /** False if the server refuses, so that only a change or a press tries again. */
  async #saveOnce() {
    status.textContent = gettext("Saving…");
    try {
      while (!(await persistently(() => this.#send()))) await persistently(() => this.#catchUp());
    } catch (error) {
      status.textContent = gettext("Not saved: {reason}", { reason: reasonOf(error) });
      toast(status.textContent);
      if (error instanceof Refusal && error.status === 401) signedIn().then(() => this.#saveSoon());
      return false;
    }
    if (!this.#unsaved) this.#showKept();
    return true;
  }

  /** False if the server has a newer version. */
  async #send() {
    const [changes, base, named] = [this.#changes, this.#explorer.root.snapshot, title.value];
    const version = { id: this.#savedId, version: this.#version, origin: this.#origin };
    try {
      const body = { ...this.#sharing.board(), ...version, title: named };
      const saved = await request("/analysis/saved", body);
      if (this.#savedId && saved.id !== this.#savedId) {
        this.#tell(gettext("It had been deleted somewhere else, so it is saved anew."));
      }
      this.#savedChanges = changes;
      this.#rebase(saved, base, named);
      return true;
    } catch (error) {
      if (error instanceof Refusal && error.code === "stale") return false;
      status.textContent = gettext("Not saved yet.");
      throw error;
    }
  }

  get #origin() {
    return start.review ?? this.#draft;
  }

  async #catchUp() {
    const { root } = this.#explorer;
    const keys = new URLSearchParams({ saved: this.#savedId ?? "", origin: this.#origin });
    const latest = await request(`/analysis/latest?${keys}`);
    const before = JSON.stringify([root.snapshot, title.value]);
    this.#merge(this.#base, latest.tree, this.#baseTitle, latest.title);
    this.#rebase(latest, { nodes: latest.tree.nodes, comment: latest.tree.comment }, latest.title);
    if (JSON.stringify([root.snapshot, title.value]) === before) return;
    this.#tell(gettext("The changes made in another tab are merged with these."));
    this.#showMerged();
  }

  /**
   * Notes what the server now has, and keeps a draft only of what it lacks.
   * @param {{id: string, version: number}} saved
   * @param {Snapshot} base
   * @param {string} named
   */
  #rebase({ id, version }, base, named) {
    [this.#savedId, this.#version, this.#base, this.#baseTitle] = [id, version, base, named];
    const stored = drafts().find((draft) => draft.id === this.#draft);
    const another = stored && stampOf(stored) !== this.#known;
    if (!another) dropDraft(this.#draft);
    this.#draft = start.review ?? id;
    if (!start.review) history.replaceState(null, "", `/analysis/saved/${id}`);
    if (this.#unsaved && !another) this.#keepDraft();
  }

  /** @param {string} news */
  #tell(news) {
    this.#news = news;
    toast(news);
  }

  #showKept() {
    if (this.#savedId) {
      const saved = gettext("Saved among your analyses, as is every change.");
      status.textContent = `${saved} ${this.#news}`.trim();
      this.#news = "";
    } else if (this.#draftKept) {
      status.textContent = gettext(
        "Your variations stay in this browser. Save them to keep them for good.",
      );
    } else {
      status.textContent = gettext("This browser cannot keep your variations. Save them.");
    }
  }
}

/** @param {Draft} draft */
function stampOf({ writer, at }) {
  return `${writer} ${at}`;
}
