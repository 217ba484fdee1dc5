/** The requests of the pages with a free board, which time out, and are tried again until they get through. */

import { get, post, Refusal } from "../api.js";
import { find, html } from "../dom.js";
import { gettext } from "../i18n.js";

const TIMEOUT_MS = 20_000;
const FIRST_WAIT_MS = 500;
const LONGEST_WAIT_MS = 5000;

const notice = html("p", { class: "notice sentence", id: "offline", role: "status", hidden: true });
find("#banners", HTMLElement).append(notice);

/** It doubles after each timeout, so that a search on a slow server can still finish. */
let timeout = TIMEOUT_MS;
/** @type {Set<symbol>} */
const failing = new Set();

/**
 * One try. A connection that has silently died would otherwise be waited on for minutes.
 * @param {string} address
 * @param {object} [body] Without one, the request is a GET.
 */
export async function request(address, body) {
  const late = new AbortController();
  const timer = setTimeout(() => late.abort(), timeout);
  try {
    const answer = await (body ? post(address, body, late.signal) : get(address, late.signal));
    timeout = TIMEOUT_MS;
    return answer;
  } catch (error) {
    if (!late.signal.aborted) throw error;
    timeout *= 2;
    throw new Refusal(gettext("the server is slow to answer"));
  } finally {
    clearTimeout(timer);
  }
}

/**
 * Repeats some work for as long as it fails in a way that may pass, and says so meanwhile.
 * @template T
 * @param {() => Promise<T>} work It must be harmless to do twice.
 * @param {AbortSignal} [signal] Once this aborts, the last failure is thrown.
 */
export async function persistently(work, signal) {
  const task = Symbol();
  try {
    for (let wait = FIRST_WAIT_MS; ; wait = Math.min(2 * wait, LONGEST_WAIT_MS)) {
      try {
        return await work();
      } catch (error) {
        if (!(error instanceof Refusal && error.transient) || signal?.aborted) throw error;
        failing.add(task);
        notice.textContent = gettext("{reason}. Trying again…", { reason: error.message });
        notice.hidden = false;
        await rest(wait, signal);
        if (signal?.aborted) throw error;
      }
    }
  } finally {
    failing.delete(task);
    notice.hidden = !failing.size;
  }
}

/**
 * A `request` that is made `persistently`.
 * @param {string} address
 * @param {object} [body]
 * @param {AbortSignal} [signal]
 */
export function insist(address, body, signal) {
  return persistently(() => request(address, body), signal);
}

/**
 * @param {number} ms The wait ends sooner if the network comes back.
 * @param {AbortSignal} [signal]
 */
function rest(ms, signal) {
  const over = new AbortController();
  return new Promise((resolve) => {
    setTimeout(resolve, ms);
    addEventListener("online", resolve, { signal: over.signal });
    signal?.addEventListener("abort", resolve, { signal: over.signal });
  }).finally(() => over.abort());
}
