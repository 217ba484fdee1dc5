/** The corner of a page where a call or a search shows, with nothing sliding to make room. */

import { html, svg } from "../dom.js";
import { gettext } from "../i18n.js";

const dock = html("div", { class: "dock" });

/** @param {HTMLElement} slip */
export function addToDock(slip) {
  dock.append(slip);
  if (!dock.isConnected) document.body.append(dock);
}

/** @param {string} path On a square of 24. */
export function icon(path) {
  const attributes = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" };
  return svg("svg", attributes, svg("path", { d: path }));
}

/** @param {() => void} close */
export function closeButton(close) {
  const attributes = { class: "put-away", "aria-label": gettext("Hide this notice") };
  const button = html("button", attributes, icon("M6 6l12 12M18 6 6 18"));
  button.onclick = close;
  return button;
}

/**
 * A screen reader then hears only what has changed.
 * @param {Element} element
 * @param {string} text
 */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}
