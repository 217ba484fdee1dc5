/** The exercises that have been passed, kept in this browser. */

/**
 * A key for each, so that two tabs never overwrite each other.
 * @param {string} game
 * @param {number} number
 */
function keyOf(game, number) {
  return `paperpitch-passed-${game}-${number}`;
}

/**
 * @param {string} game
 * @param {number} count How many exercises its lesson has.
 * @returns {Set<number>}
 */
export function passedIn(game, count) {
  try {
    return new Set([...Array(count).keys()].filter((n) => localStorage.getItem(keyOf(game, n))));
  } catch {
    return new Set();
  }
}

/**
 * @param {string} game
 * @param {number} number
 */
export function notePassed(game, number) {
  try {
    localStorage.setItem(keyOf(game, number), "true");
  } catch {
    // The lesson goes on in a browser that stores nothing.
  }
}
