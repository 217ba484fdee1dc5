/** Work on an analysis board that is not on the server, kept in this browser. */

/** @import { Seat } from "../board.js" */
/** @import { Snapshot } from "./tree.js" */

/**
 * A snapshot of the work, and where it was made.
 * @typedef {object} Placed
 * @property {string} id
 * @property {string} address Of the page that opens it.
 * @property {number[]} path
 * @property {Snapshot} [base] The tree as the server had it. Without one, every move is new.
 * @property {string} [name] The game's.
 * @property {string} [title]
 * @property {string} [baseTitle]
 * @property {Seat} [side]
 * @property {number} [at] When it was written, in milliseconds.
 * @property {string} [writer] Tells one tab's write from another's.
 */
/** @typedef {Snapshot & Placed} Draft */

const KEY = "paperpitch-analyses";
const MOST = 30;

/** `crypto.randomUUID` is missing over plain HTTP. */
export function randomId() {
  return [...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(36)).join("");
}

/**
 * @param {string} address
 * @param {string} id
 */
export function withDraft(address, id) {
  const url = new URL(address, location.href);
  url.searchParams.set("draft", id);
  return url.pathname + url.search;
}

/** @returns {Draft[]} The latest first. */
export function drafts() {
  try {
    return JSON.parse(localStorage.getItem(KEY) ?? "[]").map(named);
  } catch {
    return [];
  }
}

/**
 * Version 0.1 stored its drafts with an address and no id.
 * @param {Draft} draft
 */
function named(draft) {
  if (draft.id) return draft;
  const id = draft.address.replace("/review/", "").replace(/\W/g, "").slice(-60);
  return { ...draft, id, address: withDraft(draft.address, id) };
}

/**
 * @param {Draft} draft
 * @returns {boolean} False if the browser has no room, or stores nothing.
 */
export function keepDraft(draft) {
  return store([draft, ...drafts().filter(({ id }) => id !== draft.id)].slice(0, MOST));
}

/** @param {string} id */
export function dropDraft(id) {
  store(drafts().filter((draft) => draft.id !== id));
}

/** @param {Draft[]} all */
function store(all) {
  try {
    localStorage.setItem(KEY, JSON.stringify(all));
    return true;
  } catch {
    return false;
  }
}
