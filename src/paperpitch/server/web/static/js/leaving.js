/** Leaving for a table. A page may learn of it twice: from an answer, and from the summons. */

/** A page that is still here after so long has failed to leave, and may try again. */
const LEAVING_MS = 15_000;

let leaving = { table: "", at: 0 };

export function isLeaving() {
  return Date.now() - leaving.at < LEAVING_MS;
}

/**
 * Asking a second time would abort the first request, and start again.
 * @param {string} table
 */
export function goToTable(table) {
  if (isLeaving() && leaving.table === table) return;
  leaving = { table, at: Date.now() };
  location.assign(`/t/${table}`);
}

addEventListener("pagehide", () => Object.assign(leaving, { at: 0 }));
