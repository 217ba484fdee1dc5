/** Building and finding elements. A string among the children is always text, never markup. */

/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes False, null and undefined remove an attribute.
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === null || value === undefined) element.removeAttribute(name);
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function html(tag, attributes = {}, ...children) {
  const element = set(document.createElement(tag), attributes);
  element.append(...children);
  return element;
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = set(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes);
  element.append(...children);
  return element;
}

/**
 * SVG text, drawn large and scaled down. WebKit jumbles letters that are under a unit high.
 * @param {{x: number, y: number}} at
 * @param {number} size
 * @param {string} words
 */
export function text({ x, y }, size, words) {
  return svg(
    "text",
    { "font-size": 20, transform: `translate(${x} ${y}) scale(${size / 20})` },
    words,
  );
}

/**
 * An element that the page is known to have.
 * @template {Element} E
 * @param {string} selector
 * @param {new () => E} kind
 * @param {ParentNode} within
 */
export function find(selector, kind, within = document) {
  const element = within.querySelector(selector);
  if (!(element instanceof kind)) throw new Error(`no ${kind.name} matches ${selector}`);
  return element;
}

/**
 * Where a pointer is, in the units of an SVG element.
 * @param {SVGGraphicsElement} element
 * @param {MouseEvent} event
 */
export function pointIn(element, event) {
  const pointer = new DOMPoint(event.clientX, event.clientY);
  return pointer.matrixTransform(element.getScreenCTM()?.inverse());
}

/**
 * Despite `touch-action`, Chromium takes a quick drag for a fling, and spends the next tap on
 * stopping it.
 * @param {Element} surface
 */
export function preventFlings(surface) {
  const prevent = (/** @type {Event} */ event) => event.preventDefault();
  const blocking = { passive: false };
  surface.addEventListener("touchmove", prevent, blocking);
  // A touch stays with the mark that it began on, and bubbles no more once that is drawn afresh.
  surface.addEventListener(
    "touchstart",
    ({ target }) => target?.addEventListener("touchmove", prevent, blocking),
    blocking,
  );
}
