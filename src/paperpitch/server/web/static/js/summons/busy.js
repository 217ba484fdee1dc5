/** Whether the player would lose something by being taken away from this page. */

/** @type {Set<HTMLInputElement | HTMLTextAreaElement>} */
const edited = new Set();
const hub = document.querySelector("#table") ? await import("../table/hub.js") : null;

addEventListener("input", ({ target }) => {
  const typed = target instanceof HTMLInputElement && !["radio", "checkbox"].includes(target.type);
  if (typed || target instanceof HTMLTextAreaElement) edited.add(target);
});

/** @param {boolean} awaited The player has been filling the time until this very game. */
export function isBusy(awaited) {
  return isPlaying(awaited) || hasUnsavedWork() || Boolean(document.querySelector("[data-stay]"));
}

/** An event's own pages are where its players wait for their games. */
export function waitsForRound() {
  return Boolean(document.querySelector("[data-event]:not([data-stay])")) && !isPlaying(true);
}

/** @param {boolean} awaited */
function isPlaying(awaited) {
  if (!hub || hub.table.seat === null || hub.table.outcome) return false;
  const canWait = hub.table.seats.some((holder) => holder?.computer) && !hub.table.clocks;
  return !(awaited && canWait);
}

/** A page that has work to lose says so to the browser, and is asked in the same way here. */
function hasUnsavedWork() {
  const objects = !dispatchEvent(new Event("beforeunload", { cancelable: true }));
  return objects || [...edited].some((field) => field.value && field.offsetParent);
}
