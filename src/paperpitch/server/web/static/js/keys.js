/** Which key presses are a board's. */

const TYPING = "dialog, .reader, select, textarea, input:not([type=range], [type=checkbox])";
const PRESSABLE = "a, button, summary, [type=checkbox], [role=button]";

/**
 * Offers a board every key that is not meant for a field, a button, a dialog or the browser.
 * @param {(event: KeyboardEvent) => boolean} handle Says whether it used the key.
 * @param {HTMLElement | SVGElement} [pitch] Takes the focus from a button once a key is used, so
 *   that the next Enter plays the move, and does not press that button again.
 */
export function onKey(handle, pitch) {
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
    const { target, key } = event;
    const within = (/** @type {string} */ selector) =>
      target instanceof Element && target.closest(selector);
    const confirming = key === "Enter" || key === " ";
    if (within(TYPING) || (confirming && (event.repeat || within(PRESSABLE)))) return;
    if (within("[type=range]") && /^(Arrow|Page)/.test(key)) return;
    if (!handle(event)) return;
    event.preventDefault();
    if (within(PRESSABLE) && document.activeElement === target)
      pitch?.focus({ preventScroll: true });
  });
}
