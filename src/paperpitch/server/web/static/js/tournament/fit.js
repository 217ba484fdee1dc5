/** Makes writing smaller until it fits, since nobody can scroll a wall. */

const SMALLEST = 0.3;
const STEP = 0.92;

/**
 * Sets `--fit`, by which the styles multiply the size of the writing.
 * @param {HTMLElement} box
 */
export function fit(box) {
  for (let scale = 1; scale >= SMALLEST; scale *= STEP) {
    box.style.setProperty("--fit", scale.toFixed(3));
    if (box.scrollHeight <= box.clientHeight) return;
  }
}
