/** The player's search for an opponent. Every open page keeps it alive, and any can stop it. */

import { gettext, ngettext } from "../i18n.js";
import { online, onOutlook, outlook, refresh, request } from "./line.js";
import { onShared, share, shared } from "./tabs.js";

/** @import { Search } from "./line.js" */

/**
 * @typedef {object} Status
 * @property {"none" | "running" | "stopping" | "ended"} stage
 * @property {string} headline
 * @property {string} line
 * @property {boolean} news It has changed in a way that this tab's player did not ask for.
 */

/** @typedef {{since: number, done: boolean}} Stop It is stored, so that it outlives this page. */

const RENEW_MS = 1000;
const RETRY_MS = 1500;
const NEWS_MS = 12_000;

/** @type {Search | null} */
export let running = null;

/** @type {((status: Status) => void)[]} */
const listeners = [];
/** @type {"ended" | "replaced" | null} */
let news = null;
let newsTimer = 0;
let renewedAt = 0;
let cancelling = false;
let cancelFailed = false;

/** @param {(status: Status) => void} listener Called now, and whenever it may have changed. */
export function onSearch(listener) {
  listeners.push(listener);
  listener(status());
}

/** @param {Search | null | undefined} search */
export function wasStopped(search) {
  return Boolean(search) && shared("stopped")?.since === search?.since;
}

export function stopSearch() {
  if (!running) return;
  share("stopped", { since: running.since, done: false });
  follow();
}

/** @returns {Stop | null} */
function pendingStop() {
  const stop = shared("stopped");
  return stop?.done === false ? stop : null;
}

/** @param {Search} search */
function termsOf({ title, clock, rated }) {
  return [title, clockWords(clock), rated && gettext("Rated")].filter(Boolean).join(" · ");
}

/** @param {Search["clock"]} clock */
function clockWords(clock) {
  if (!clock) return gettext("No clock");
  const { seconds, increment } = clock;
  if (increment !== null) return `${seconds / 60}+${increment}`;
  if (seconds >= 86400)
    return ngettext("{count} day a move", "{count} days a move", seconds / 86400);
  return seconds % 60
    ? ngettext("{count} second a move", "{count} seconds a move", seconds)
    : ngettext("{count} minute a move", "{count} minutes a move", seconds / 60);
}

/** @returns {Status} */
function status() {
  if (running) {
    let headline = gettext("Looking for an opponent…");
    if (news === "replaced") headline = gettext("A new search has replaced yours.");
    if (!online) headline = gettext("The search waits for a connection.");
    return { stage: "running", headline, line: termsOf(running), news: news === "replaced" };
  }
  if (pendingStop()) {
    const line = cancelFailed ? gettext("The server cannot be reached. Still trying.") : "";
    return { stage: "stopping", headline: gettext("Stopping the search…"), line, news: false };
  }
  const stage = news === "ended" ? "ended" : "none";
  const headline = news === "ended" ? gettext("The search has ended.") : "";
  return { stage, headline, line: "", news: news === "ended" };
}

function show() {
  for (const listener of listeners) listener(status());
}

/** @param {typeof news} what */
function announce(what) {
  news = what;
  clearTimeout(newsTimer);
  newsTimer = setTimeout(function lapse() {
    if (document.hidden) newsTimer = setTimeout(lapse, NEWS_MS);
    else news = null;
    show();
  }, NEWS_MS);
}

function follow() {
  const search = outlook?.search ?? null;
  const before = running;
  const abandoned = search?.dormant && search.since !== before?.since;
  running = search && !search.table && !abandoned && !wasStopped(search) ? search : null;
  if (before && running && termsOf(before) !== termsOf(running)) announce("replaced");
  else if (before && !running && !search?.table && !wasStopped(before)) announce("ended");
  else if (running && !before) news = null;
  if (running) renew();
  cancel();
  show();
}

function renew() {
  if (!online || Date.now() - renewedAt < RENEW_MS) return;
  renewedAt = Date.now();
  request("/lobby/seek/renew", {});
}

/** Tries until the server has answered. It aborts a game that the search has led to meanwhile. */
async function cancel() {
  if (cancelling) return;
  cancelling = true;
  for (let stop = pendingStop(); stop; stop = pendingStop()) {
    const { body, refused } = await request("/lobby/seek/cancel", { since: stop.since });
    cancelFailed = !body && !refused;
    if (!cancelFailed) {
      await refresh();
      if (pendingStop()?.since === stop.since) share("stopped", { ...stop, done: true });
    }
    show();
    if (cancelFailed) await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
  cancelling = false;
}

onOutlook(follow);
onShared("stopped", follow);
cancel();
