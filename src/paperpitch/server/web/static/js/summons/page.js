/**
 * Calls a player to their game, from any page and however the game began.
 *
 * One visible tab goes there by itself, unless the player is busy in it. Every other tab shows a
 * banner. A hidden tab goes nowhere, so it never starts the player's clock.
 */

import { goToTable, isLeaving } from "../leaving.js";
import { Banner, prepareSound, ring } from "./banner.js";
import { isBusy, waitsForRound } from "./busy.js";
import { listen, online, onOutlook, outlook } from "./line.js";
import { wasStopped } from "./search.js";
import { setUpSearchSlip } from "./search-slip.js";
import { onShared, share, shared, thisTab, wasUsedLast } from "./tabs.js";

/** @import { Game } from "./line.js" */

/** How long the tab that was used last has to answer a call before another may. */
const DEFERENCE_MS = 1500;
/** An answer that brings nobody to the table in this time has failed. */
const ANSWER_MS = 15_000;
const RING_AGAIN_MS = 7000;
const MOST_RINGS = 4;
const DISMISSALS_KEPT = 30;

/**
 * @typedef {object} Call
 * @property {boolean} leads It may still take this tab to the table.
 * @property {number} rings How many more times it sounds.
 * @property {number} rangAt
 */

/** @type {Map<string, Call> | null} */
let calls = null;

const banner = new Banner(dismiss);

/** @param {Game} game */
function keyOf({ table, unseen, turn }) {
  return unseen ? table : `${table} ${turn}`;
}

/** @returns {string[]} */
function dismissed() {
  return shared("dismissed") ?? [];
}

function dismiss() {
  share(
    "dismissed",
    [...wanted().slice(0, 1).map(keyOf), ...dismissed()].slice(0, DISMISSALS_KEPT),
  );
  show();
}

/** @param {Game} game */
function isSought({ table }) {
  return table === outlook?.search?.table;
}

/** The games that wait for the player, the most pressing first. */
function wanted() {
  const waits = (/** @type {Game} */ game) =>
    game.unseen ? !(isSought(game) && wasStopped(outlook?.search)) : game.turn !== null;
  const rank = (/** @type {Game} */ game) => (game.unseen ? 2 : 0) + (game.event ? 3 : 0);
  const unbegun = { rated: false, stake: 0, event: false, unseen: false, turn: null };
  const challenges = (outlook?.challenges ?? []).map((one) => ({ ...unbegun, ...one }));
  return [...(outlook?.games ?? []).filter(waits), ...challenges]
    .filter((game) => !dismissed().includes(keyOf(game)))
    .sort((one, other) => rank(other) - rank(one));
}

/**
 * A page that the player has just opened is not taken away for a game that began before it,
 * unless they were waiting for that game a moment ago.
 * @param {Game} game
 * @returns {Call}
 */
function newCall(game) {
  const fresh = calls !== null;
  const awaited = game.event || (isSought(game) && !outlook?.search?.dormant);
  const rings = game.unseen && (fresh || awaited) ? MOST_RINGS : Number(fresh && wasUsedLast());
  // A table's page goes on to its rematch by itself, and takes the call and the chat along.
  return { leads: game.unseen && (fresh || awaited) && !game.rematch, rings, rangAt: 0 };
}

function follow() {
  if (!outlook) return;
  if (outlook.expecting) prepareSound();
  const games = wanted();
  calls = new Map(games.map((game) => [keyOf(game), calls?.get(keyOf(game)) ?? newCall(game)]));
  show();
  for (const game of online ? games : []) {
    const call = calls.get(keyOf(game));
    if (!call?.rings || Date.now() - call.rangAt < RING_AGAIN_MS) continue;
    Object.assign(call, { rings: call.rings - 1, rangAt: Date.now() });
    ring(game);
  }
  if (wasUsedLast()) answer();
  else setTimeout(answer, DEFERENCE_MS * (1 + Math.random()));
}

function show() {
  // The front page's own list says whose turn it is.
  const isNews = (/** @type {Game} */ { unseen, table }) =>
    unseen || (online && !document.querySelector(`[data-turn="${table}"]`));
  banner.show(wanted().find(isNews));
}

function answer() {
  const game = wanted().find((one) => calls?.get(keyOf(one))?.leads);
  const call = game && calls?.get(keyOf(game));
  if (!game || !call || isLeaving() || document.hidden || !online) return;
  // An event's call stands, so that it is followed as soon as the player is free.
  call.leads = game.event;
  const { table, tab, at } = shared("answered") ?? {};
  if (table === game.table && tab !== thisTab && Date.now() - at < ANSWER_MS) return;
  share("answered", { table: game.table, tab: thisTab, at: Date.now() });
  if (!(game.event && waitsForRound()) && isBusy(game.event || isSought(game))) return;
  goToTable(game.table);
}

onOutlook(follow);
onShared("dismissed", show);
follow();
if (!document.querySelector("#seeking")) setUpSearchSlip();

// Nothing can be waiting for a visitor who came without a cookie, until they do something.
if ("returning" in document.documentElement.dataset) listen();
else for (const type of ["click", "submit"]) addEventListener(type, listen, { once: true });
