/** What the parts of the table page share: the table, its socket, and places for their controls. */

import { find } from "../dom.js";
import { isSignedOut } from "../viewer.js";
import { Connection } from "./connection.js";
import { toast } from "./notices.js";

export { confirm, toast } from "./notices.js";

/** @import { Mark } from "../players/names.js" */
/** @import { Start, Table } from "./protocol.js" */

/**
 * @typedef {object} Named
 * @property {string} name
 * @property {string} [detail] A few signs after it, such as a rating.
 * @property {string} [href] The player's page.
 * @property {string} [kind] As `/t/ID/players` gives it.
 * @property {Mark} [mark]
 */

/** @type {Start} */
export const start = JSON.parse(find("#start", HTMLScriptElement).text);
export const { terms } = start.table;
export const overDays = terms.clock.endsWith("d/move");

/**
 * The table as the player has seen it: an event counts once it has been animated.
 * @type {Table}
 */
export let table = start.table;

/** @type {(Named | null)[]} */
export let names = [];

/** @type {boolean | undefined} */
let online;

// An event target keeps one listener's fault from the others.
const news = new EventTarget();

/**
 * @param {string} topic
 * @param {unknown} [detail]
 */
function tell(topic, detail) {
  news.dispatchEvent(new CustomEvent(topic, { detail }));
}

/**
 * @param {string} topic
 * @param {(detail: any) => void} listener
 */
function listen(topic, listener) {
  news.addEventListener(topic, (event) => listener(/** @type {CustomEvent} */ (event).detail));
}

const connection = new Connection(table.id, table.seq, {
  onEvent: (event) => tell("frame:event", event),
  onFrame: (frame) => tell(`frame:${frame.type}`, frame),
  onLine(now) {
    if (now === online) return;
    online = now;
    tell("line", now);
  },
});

export const connect = connection.open.bind(connection);
export const attend = connection.attend.bind(connection);

/**
 * For page.js.
 * @param {Table} shown
 */
export function publish(shown) {
  const before = table;
  table = shown;
  tell("table", before);
}

/** @param {(table: Table, before: Table) => void} listener Called now, and after each event. */
export function onTable(listener) {
  listen("table", (before) => listener(table, before));
  listener(table, table);
}

/**
 * @param {string} type A frame's `type`.
 * @param {(frame: any) => void} listener Called as the frame arrives.
 */
export function onFrame(type, listener) {
  listen(`frame:${type}`, listener);
}

/** @param {(online: boolean) => void} listener Called on each change, and now if that is known. */
export function onLine(listener) {
  listen("line", listener);
  if (online !== undefined) listener(online);
}

/** Sends a command, and again until it is answered, so a repeat must be harmless. */
export const send = connection.send.bind(connection);

/**
 * Like `send`, and tells the player of a refusal.
 * @param {object} fields
 */
export async function command(fields) {
  const answer = await send(fields);
  if (!answer.ok && !isSignedOut()) toast(answer.reason);
  return answer;
}

/** @param {(Named | null)[]} given By seat. Until the toss, the first is the host. */
export function setNames(given) {
  names = given;
  tell("names");
}

/** @param {() => void} listener */
export function onNames(listener) {
  listen("names", listener);
}

/**
 * Moves an element into one of the page's places. Its owner hides and shows it.
 * - `menu`: a button or link, with an icon and words.
 * - `tools`: a `.tool`, which is an icon of 44 pixels with a label. A phone has room for two.
 * - `banners`: a `.notice` of two short lines, in the status note. Only the first is shown.
 * - `after`: a `.button.small`, in the row that appears when the game is over.
 * @param {"menu" | "tools" | "banners" | "after"} where
 * @param {Element} element
 */
export function place(where, element) {
  find(`#${where}`, HTMLElement).append(element);
}
