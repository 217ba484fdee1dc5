/** What this browser remembers of a table's chat, through a reload and into a rematch. */

/**
 * @typedef {object} Reading Shared by all tabs.
 * @property {number} readAt The time of the last line that has been seen.
 * @property {string[]} earlier The tables of which this one is a rematch, oldest first.
 */

/** @typedef {{table: string, key: string, text: string}} Unsent */

/**
 * @typedef {object} Writing This tab's own.
 * @property {string} draft
 * @property {Unsent[]} unsent
 */

const READING = "paperpitch-chat-reading";
const WRITING = "paperpitch-chat-writing";
const TABLES_KEPT = 30;
const EARLIER_KEPT = 5;

/** @returns {[string, Reading][]} */
function readings() {
  return JSON.parse(localStorage.getItem(READING) ?? "[]");
}

/**
 * @param {string} table
 * @returns {Reading}
 */
export function readingOf(table) {
  return new Map(readings()).get(table) ?? { readAt: 0, earlier: [] };
}

/**
 * @param {string} table
 * @param {Partial<Reading>} changes
 */
export function keepReading(table, changes) {
  const others = readings().filter(([id]) => id !== table);
  const all = [...others, [table, { ...readingOf(table), ...changes }]];
  localStorage.setItem(READING, JSON.stringify(all.slice(-TABLES_KEPT)));
}

/**
 * @param {string} table
 * @param {string} rematch
 */
export function carryReading(table, rematch) {
  const { readAt, earlier } = readingOf(table);
  keepReading(rematch, {
    readAt: Math.max(readAt, readingOf(rematch).readAt),
    earlier: [...earlier, table].slice(-EARLIER_KEPT),
  });
}

/**
 * @param {string} table
 * @returns {Writing}
 */
export function takeWriting(table) {
  const key = `${WRITING}-${table}`;
  const writing = JSON.parse(sessionStorage.getItem(key) ?? "null");
  sessionStorage.removeItem(key);
  return writing ?? { draft: "", unsent: [] };
}

/**
 * @param {string} table
 * @param {Writing} writing
 */
export function keepWriting(table, writing) {
  if (!writing.draft && writing.unsent.length === 0) return;
  sessionStorage.setItem(`${WRITING}-${table}`, JSON.stringify(writing));
}
