/** How an event is put into words. */

import { gettext, ngettext } from "../i18n.js";

/** @import { News, Result } from "./news.js" */

/** @type {Record<Result, string>} */
export const SCORES = { "1-0": "1–0", "0-1": "0–1", draw: "½–½", "0-0": "0–0" };

/** @param {number} points */
export function figure(points) {
  return points.toLocaleString(document.documentElement.lang);
}

/** @param {News} news */
export function stage({ status, round, rounds }) {
  if (status === "gathering") return gettext("Waiting for the start");
  if (status === "over") return gettext("The event is over");
  if (status === "break") return gettext("Round {round} of {rounds} is over", { round, rounds });
  return gettext("Round {round} of {rounds}", { round, rounds });
}

/** @param {News} news */
export function stillPlaying(news) {
  const running = news.games.filter((game) => !game.result).length;
  return ngettext("{count} game is still on.", "{count} games are still on.", running);
}

/**
 * Why this phone is not in the event, if it has been.
 * @param {News} news
 */
export function noticeOf({ notice }) {
  if (notice === "moved") return gettext("Your place has moved to another phone.");
  if (notice === "removed") return gettext("The organiser has removed you from the event.");
  return notice ? gettext("The organiser has not let you in.") : "";
}

/** @param {number} count */
export function headcount(count) {
  return ngettext("{count} player", "{count} players", count);
}

/** @param {number | null} seconds */
export function countdown(seconds) {
  return seconds === null ? "" : gettext("Next round in {seconds} s", { seconds });
}
