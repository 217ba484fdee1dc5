/** Writes the status note. It keeps its size, so long words are made smaller to fit. */

import { find, set } from "../dom.js";

const BLINK_MS = 250;
const SHRINK = 0.93;
const SMALLEST_PX = 11;

const note = find("#status", HTMLElement);
const words = find(".words", HTMLElement, note);
const headline = find("#headline", HTMLElement);
const line = find("#line", HTMLElement);
let blink = 0;

/**
 * @param {HTMLElement} element
 * @param {() => boolean} overflows
 */
function shrink(element, overflows) {
  element.style.removeProperty("font-size");
  if (!overflows()) return;
  let size = Number.parseFloat(getComputedStyle(element).fontSize);
  while (overflows() && size * SHRINK >= SMALLEST_PX) {
    size *= SHRINK;
    element.style.fontSize = `${size}px`;
  }
}

function fit() {
  shrink(headline, () => headline.scrollWidth > headline.clientWidth);
  shrink(line, () => headline.offsetHeight + line.offsetHeight + 2 > words.clientHeight);
}

/**
 * A screen reader repeats a live region whenever its text is set.
 * @param {HTMLElement} element
 * @param {string} text
 */
function write(element, text) {
  if (element.textContent === text) return;
  element.textContent = text;
  fit();
}

/**
 * A state that passes in a blink is never shown, so that the note does not flicker.
 * @param {{mood: string, headline: string, line: string}} wording
 */
export function showNote(wording) {
  const { mood } = wording;
  const show = () => {
    set(note, { "data-mood": mood });
    write(headline, wording.headline);
  };
  clearTimeout(blink);
  if (mood === "passing" && note.dataset.mood !== mood) blink = setTimeout(show, BLINK_MS);
  else show();
  write(line, wording.line);
}

new ResizeObserver(fit).observe(words);
document.fonts.addEventListener("loadingdone", fit);
