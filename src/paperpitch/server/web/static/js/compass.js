/** The compass digits of the grid games, as they point on the screen. */

/** Clockwise from the top. The selector keeps a phone from drawing them as emoji. */
const ARROWS = [..."↑↗→↘↓↙←↖"].map((arrow) => `${arrow}\uFE0E`);

/**
 * Seat 1 sees the sheet turned half round.
 * @param {string} digit
 * @param {number} bottom
 */
export function headingOf(digit, bottom) {
  return (Number(digit) + 4 * bottom) % 8;
}

/**
 * @param {string} digits
 * @param {number} bottom
 */
export function arrowsOf(digits, bottom) {
  return [...digits].map((digit) => ARROWS[headingOf(digit, bottom)]).join("");
}
