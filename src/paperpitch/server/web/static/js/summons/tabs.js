/** What the tabs of one browser agree on. Web Locks would need HTTPS, which a home network lacks. */

/** @typedef {"used" | "answered" | "dismissed" | "stopped" | "expecting"} Name */

export const thisTab = Math.random();

/**
 * @param {Name} name
 * @returns {any} Null if nothing is stored.
 */
export function shared(name) {
  return JSON.parse(localStorage.getItem(`paperpitch-summons-${name}`) ?? "null");
}

/**
 * @param {Name} name
 * @param {unknown} value
 */
export function share(name, value) {
  localStorage.setItem(`paperpitch-summons-${name}`, JSON.stringify(value));
}

/**
 * @param {Name} name
 * @param {() => void} listener Called when another tab changes the value.
 */
export function onShared(name, listener) {
  addEventListener("storage", ({ key }) => key === `paperpitch-summons-${name}` && listener());
}

export function wasUsedLast() {
  return shared("used") === thisTab;
}

function noteUse() {
  if (!document.hidden) share("used", thisTab);
}

for (const type of ["pointerdown", "keydown", "focus"]) addEventListener(type, noteUse);
document.addEventListener("visibilitychange", noteUse);
noteUse();
