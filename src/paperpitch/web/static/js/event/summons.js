/** Takes a player to their next table, from whichever page of the arcade this tab is on. */

/** @import { News } from "./news.js" */

const KEY = "paperpitch-event";

/** The event that this tab's player is waiting in. */
export function awaited() {
  return sessionStorage.getItem(KEY);
}

export function forget() {
  sessionStorage.removeItem(KEY);
}

/**
 * @param {string} event
 * @param {News} news
 */
export function answer(event, news) {
  if (news.you && news.status !== "over") sessionStorage.setItem(KEY, event);
  else if (awaited() === event) forget();
  const address = `/t/${news.your_table}`;
  if (news.your_table && location.pathname !== address) {
    navigator.vibrate?.(200);
    location.assign(address);
  }
}

// A page that comes back from the browser's cache has missed its call.
addEventListener("pageshow", ({ persisted }) => persisted && awaited() && location.reload());
