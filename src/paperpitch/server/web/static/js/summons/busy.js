/** Whether the player would lose something by being taken away from this page. */

/** @type {Set<HTMLInputElement | HTMLTextAreaElement>} */
const edited = new Set();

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
  const game = document.querySelector("#table")?.getAttribute("data-playing");
  return Boolean(game) && !(awaited && game === "can-wait");
}

/** A page that has work to lose says so to the browser, and is asked in the same way here. */
function hasUnsavedWork() {
  const objects = !dispatchEvent(new Event("beforeunload", { cancelable: true }));
  return objects || [...edited].some((field) => field.value && field.offsetParent);
}
