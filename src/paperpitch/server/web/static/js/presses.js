/**
 * Keeps the second half of a double tap, and the repeats of a held key, from a control that has
 * only just appeared. The player has not seen that control, so they cannot have chosen it.
 */

/** Windows' default limit for a double click, which is the longest of the usual systems'. */
const DOUBLE_MS = 500;
/** Nobody aims at a control sooner than this after it appears. */
const REACTION_MS = 300;
/** How long the answer to a press may take to put another control in its place. */
const WATCH_MS = 2000;
/** How far apart the two halves of a double tap may land, in pixels. */
const SLOP = { finger: 20, mouse: 6 };
const CARRIED = "paperpitch-last-press";
const CONTROLS = "a[href], button, summary, label, input, select, .board";
const PARTS_OF_A_PRESS = ["pointerup", "mousedown", "mouseup", "dblclick"];

/**
 * @typedef {object} Press
 * @property {number} x
 * @property {number} y
 * @property {number} slop
 * @property {number} at When it ended, in milliseconds since 1970.
 * @property {Map<HTMLElement, string>} seen The controls that were under it, with their labels.
 */

/** @type {Press | null} */
let current = null;
/** @type {Press | null} */
let last = null;
/** @type {Map<HTMLElement, number>} Each control that has appeared under `last`, and its deadline. */
const fresh = new Map();
let swallowing = false;
let frame = 0;
/** @type {EventTarget | null} */
let spaceTarget = null;

/** @param {EventTarget | null} target */
function controlOf(target) {
  const control = target instanceof Element && target.closest(CONTROLS);
  return control instanceof HTMLElement ? control : null;
}

/** @param {HTMLElement} control */
function labelOf(control) {
  return control.matches("a, button") ? (control.ariaLabel ?? control.textContent ?? "") : "";
}

/** A board takes presses everywhere, so only the spot that was just pressed is held back. */
function isBoard(/** @type {HTMLElement} */ control) {
  return control.matches(".board");
}

/** @param {Pick<Press, "x" | "y" | "slop">} press */
function controlsUnder({ x, y, slop }) {
  const reach = slop / 2;
  const points = [
    [x, y],
    [x - reach, y],
    [x + reach, y],
    [x, y - reach],
    [x, y + reach],
  ];
  return points.flatMap(([left, top]) => controlOf(document.elementFromPoint(left, top)) ?? []);
}

/**
 * @param {Press} press
 * @param {MouseEvent} event
 */
function isNear({ x, y, slop }, { clientX, clientY }) {
  return Math.hypot(clientX - x, clientY - y) <= slop;
}

/**
 * @param {HTMLElement} control
 * @param {MouseEvent} event
 */
function isInside(control, { clientX, clientY }) {
  const { left, right, top, bottom } = control.getBoundingClientRect();
  return left <= clientX && clientX <= right && top <= clientY && clientY <= bottom;
}

/** @param {number} now */
function releaseDue(now) {
  for (const [control, deadline] of fresh) {
    if (deadline > now) continue;
    fresh.delete(control);
    control.style.removeProperty("pointer-events");
  }
}

function forget() {
  cancelAnimationFrame(frame);
  releaseDue(Infinity);
  last = null;
}

/** Looks under the last press for controls that were not there. */
function watch() {
  cancelAnimationFrame(frame);
  if (!last) return;
  const now = Date.now();
  releaseDue(now);
  const watching = now - last.at < WATCH_MS;
  if (!watching && fresh.size === 0) return forget();
  for (const control of watching ? controlsUnder(last) : []) {
    if (last.seen.get(control) === labelOf(control)) continue;
    last.seen.set(control, labelOf(control));
    fresh.set(control, Math.max(last.at + DOUBLE_MS, now + REACTION_MS));
    // It then shows no hover or press either, and whatever drives the browser waits for it.
    if (!isBoard(control)) control.style.pointerEvents = "none";
  }
  frame = requestAnimationFrame(watch);
}

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopPropagation();
}

/** @param {PointerEvent} event */
function hitsFreshControl(event) {
  const press = last;
  if (!press) return false;
  if (isNear(press, event)) watch();
  else releaseDue(Date.now());
  return [...fresh.keys()].some((control) =>
    isBoard(control)
      ? isNear(press, event) && controlOf(event.target) === control
      : isInside(control, event),
  );
}

/** @param {PointerEvent} event */
function onDown(event) {
  if (!event.isPrimary) return;
  current = null;
  swallowing = hitsFreshControl(event);
  if (swallowing) return swallow(event);
  forget();
  const slop = event.pointerType === "mouse" ? SLOP.mouse : SLOP.finger;
  const spot = { x: event.clientX, y: event.clientY, slop };
  const controls = [...controlsUnder(spot), controlOf(event.target) ?? []].flat();
  current = { ...spot, at: 0, seen: new Map(controls.map((one) => [one, labelOf(one)])) };
}

/** @param {PointerEvent} event */
function onUp(event) {
  if (!event.isPrimary || !current || !isNear(current, event)) return;
  last = { ...current, at: Date.now(), seen: new Map(current.seen) };
  frame = requestAnimationFrame(watch);
}

/**
 * A finger's click goes to whatever lies under it once it has lifted, which may be new by then.
 * @param {MouseEvent} event
 */
function onClick(event) {
  // A key, a script or a screen reader clicks with a count of none.
  if (event.detail === 0) return;
  const press = current;
  const control = controlOf(event.target);
  current = null;
  const unseen =
    press &&
    control?.matches("a, button") &&
    isInside(control, event) &&
    !press.seen.has(control) &&
    ![...press.seen.values()].includes(labelOf(control));
  if (swallowing || unseen) swallow(event);
  swallowing = false;
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { key, repeat, target, type } = event;
  if (key === "Enter" && repeat && !(target instanceof HTMLTextAreaElement)) swallow(event);
  if (key !== " ") return;
  if (type === "keydown" && !repeat) spaceTarget = target;
  else if (target !== spaceTarget && controlOf(target)) event.preventDefault();
  if (repeat && target !== spaceTarget) event.stopPropagation();
}

/** A press that opens another page may have its second half there. */
function carryOver() {
  if (!last || [...last.seen.keys()].every(isBoard)) return;
  const { x, y, slop, at } = last;
  sessionStorage.setItem(CARRIED, JSON.stringify({ x, y, slop, at }));
}

function carryOn() {
  const carried = JSON.parse(sessionStorage.getItem(CARRIED) ?? "null");
  sessionStorage.removeItem(CARRIED);
  if (!carried || Date.now() - carried.at > DOUBLE_MS) return;
  last = { ...carried, seen: new Map() };
  watch();
}

const first = { capture: true };
addEventListener("pointerdown", onDown, first);
addEventListener("pointerup", onUp, first);
addEventListener("click", onClick, first);
for (const type of PARTS_OF_A_PRESS) {
  addEventListener(type, (event) => swallowing && swallow(event), first);
}
addEventListener(
  "pointermove",
  (event) => event.pointerType === "mouse" && last && !isNear(last, event) && forget(),
  first,
);
addEventListener("wheel", forget, { ...first, passive: true });
addEventListener("keydown", onKey, first);
addEventListener("keyup", onKey, first);
addEventListener("pagehide", carryOver);
carryOn();
