/**
 * Follows the player's outlook: their search, and the games that run at other tables.
 * `services/players/summons.py` works it out. Listening never counts as coming to a table.
 */

import { asViewer, onSignedOut, signedIn } from "../viewer.js";
import { onShared, share } from "./tabs.js";

/**
 * @typedef {object} Game
 * @property {string} table
 * @property {string} title
 * @property {boolean} rated
 * @property {number} stake
 * @property {boolean} event
 * @property {boolean} unseen The player has not come to it since it began.
 * @property {number | null} turn The number of the player's next move, while their clock runs.
 * @property {boolean} [rematch] It is the rematch of the table that this page shows.
 * @property {Sender} [sender] Set on a challenge, which has not begun.
 */

/**
 * @typedef {object} Search
 * @property {number} since Tells it from the player's other searches.
 * @property {string} game
 * @property {string} title
 * @property {{seconds: number, increment: number | null} | null} clock
 * @property {boolean} rated
 * @property {string | null} table The game that it has led to.
 * @property {boolean} dormant No page has renewed it for a minute.
 */

/** @typedef {{name: string | null, mark: import("../players/names.js").Mark}} Sender */

/**
 * @typedef {object} Outlook
 * @property {Game[]} games
 * @property {{table: string, title: string, sender: Sender}[]} challenges
 * @property {string | null} next_table A game over days that waits for the player's move.
 * @property {Search | null} search
 * @property {boolean} expecting
 */

// The server repeats the outlook at least every 8 seconds.
const DEAD_MS = 19_000;
const PATIENCE_MS = 6000;
const LONGEST_WAIT_MS = { expecting: 3000, idle: 15_000 };
const SIGNED_OUT = 4401;

const query = location.pathname.match(/^\/t\/(\w{1,32})$/)?.[1].replace(/^/, "?at=") ?? "";

/** @type {Outlook | null} */
export let outlook = null;
export let online = true;

/** @type {(() => void)[]} */
const listeners = [];
/** @type {WebSocket | null} */
let socket = null;
let listening = false;
let failures = 0;
let timer = 0;
let heard = 0;

/** @param {() => void} listener Called for each outlook, even a repeated one, and on a failure. */
export function onOutlook(listener) {
  listeners.push(listener);
}

/** Starts listening, unless this tab does already. */
export function listen() {
  if (!listening && navigator.cookieEnabled) connect();
}

/** Asks once, without waiting for the socket. */
export async function refresh() {
  const before = heard;
  const answer = await request(asViewer(`/summons${query}`));
  // An answer that the socket has overtaken may be the older of the two.
  if (heard !== before) return;
  if (answer.body) take(answer.body);
  else if (!answer.refused) tell(false);
}

/**
 * A request in the background. On a school's Wi-Fi one can hang for minutes, hence the limit.
 * @param {string} address
 * @param {object} [posted]
 * @returns {Promise<{body?: any, refused?: boolean}>} Neither is set if a retry may succeed.
 */
export async function request(address, posted) {
  const headers = { "Content-Type": "application/json" };
  const sent = posted && { method: "POST", headers, body: JSON.stringify(posted) };
  try {
    const response = await fetch(address, { ...sent, signal: AbortSignal.timeout(PATIENCE_MS) });
    if (response.ok) return { body: await response.json() };
    return { refused: response.status < 500 && response.status !== 429 };
  } catch {
    return {};
  }
}

/** @param {boolean} reached */
function tell(reached) {
  online = reached;
  for (const listener of listeners) listener();
}

/** @param {Outlook} fresh */
function take(fresh) {
  heard++;
  // At a table, the outlook leaves that table out, but the other tabs must hear of it.
  if (fresh.expecting ? !outlook?.expecting : query && !outlook) share("expecting", Date.now());
  outlook = fresh;
  if (document.hidden && !fresh.expecting) hangUp();
  tell(true);
}

/** A session also ends when the player starts a new one, as by making an account. */
async function signOut() {
  hangUp();
  listening = true;
  await signedIn();
  after(backOff(), connect);
}

function connect() {
  hangUp();
  listening = true;
  socket = new WebSocket(
    location.origin.replace("http", "ws") + asViewer(`/summons/socket${query}`),
  );
  socket.onopen = reportSight;
  socket.onmessage = ({ data }) => {
    failures = 0;
    after(DEAD_MS, retry);
    take(JSON.parse(data));
  };
  socket.onclose = ({ code }) => (code === SIGNED_OUT ? signOut() : retry());
  after(PATIENCE_MS, retry);
}

/** One who has a page in sight is sent no notifications. */
function reportSight() {
  if (socket?.readyState === WebSocket.OPEN) socket.send(document.hidden ? "hidden" : "shown");
}

function hangUp() {
  clearTimeout(timer);
  if (socket) Object.assign(socket, { onopen: null, onmessage: null, onclose: null }).close();
  socket = null;
  listening = false;
}

function retry() {
  hangUp();
  listening = true;
  after(backOff(), connect);
  refresh();
}

/** The random share keeps a class from all knocking at once after a restart. */
function backOff() {
  const longest = LONGEST_WAIT_MS[outlook?.expecting === false ? "idle" : "expecting"];
  return Math.min(longest, 500 * 2 ** failures++) * (0.5 + Math.random() / 2);
}

/**
 * @param {number} milliseconds
 * @param {() => void} next Replaces whatever was due.
 */
function after(milliseconds, next) {
  clearTimeout(timer);
  timer = setTimeout(next, milliseconds);
}

// A phone freezes a page in the background, and another tab may have signed in meanwhile.
document.addEventListener("visibilitychange", () => !document.hidden && outlook && connect());
document.addEventListener("visibilitychange", reportSight);
addEventListener("online", () => listening && connect());
addEventListener("offline", () => listening && retry());
addEventListener("pagehide", hangUp);
addEventListener("pageshow", ({ persisted }) => persisted && connect());
onShared("expecting", listen);
onSignedOut(() =>
  take({ games: [], challenges: [], next_table: null, search: null, expecting: false }),
);
