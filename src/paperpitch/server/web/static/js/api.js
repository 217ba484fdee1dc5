/** Requests to the server. */

import { gettext } from "./i18n.js";
import { checkViewer, isSignedOut, remind, viewerHeaders } from "./viewer.js";

/** A request that failed. Its message is translated. */
export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {string} [code] The server's code for the error.
   * @param {number} [status] 0 if the server gave no answer.
   */
  constructor(message, code = "", status = 0) {
    super(message);
    this.code = code;
    this.status = status;
  }

  /** Whether the same request may succeed later. */
  get transient() {
    return this.status === 0 || this.status === 429 || this.status >= 500;
  }
}

/**
 * `fetch` in the name of the page's viewer, who is told if they have been signed out.
 * @param {string} address
 * @param {Omit<RequestInit, "headers"> & {headers?: Record<string, string>}} request
 */
export async function fetchAsViewer(address, request = {}) {
  const named = { ...request, headers: { ...request.headers, ...viewerHeaders } };
  const response = await fetch(address, named);
  if (response.status !== 401) return response;
  // The request may have crossed a new session of the same player's, made in another tab.
  if (!isSignedOut() && (await checkViewer())) return fetch(address, named);
  if (request.method) remind();
  return response;
}

/**
 * @param {string} address
 * @param {Parameters<typeof fetchAsViewer>[1]} [request]
 * @returns {Promise<any>}
 */
async function ask(address, request) {
  let response;
  let body;
  try {
    response = await fetchAsViewer(address, request);
    body = await response.json();
  } catch {
    throw new Refusal(gettext("the server cannot be reached"));
  }
  if (!response.ok) throw new Refusal(body.detail, body.error, response.status);
  return body;
}

/**
 * @param {string} address
 * @param {AbortSignal} [signal] Aborting counts as getting no answer.
 */
export function get(address, signal) {
  return ask(address, { signal });
}

/**
 * @param {string} address
 * @param {object} body
 * @param {AbortSignal} [signal]
 */
export function post(address, body = {}, signal = undefined) {
  const headers = { "Content-Type": "application/json" };
  return ask(address, { method: "POST", headers, body: JSON.stringify(body), signal });
}

/**
 * Posts a file or a text as it is.
 * @param {string} address
 * @param {Blob | string} body
 */
export function upload(address, body) {
  return ask(address, { method: "POST", body });
}

/**
 * Runs one of the computations in a game's `Extras`.
 * @param {string} game
 * @param {string} name
 * @param {object} given
 */
export function compute(game, name, given) {
  return post(`/games/${game}/compute/${name}`, given);
}

/**
 * For a file that is fetched late. The network may be down, or the server upgraded since.
 * @returns {never}
 */
export function unloadable() {
  throw new Refusal(gettext("A part of this page cannot be loaded. Reload it, then try again."));
}

/**
 * The sentence to show for a caught error. Anything but a refusal is a bug, and is thrown on.
 * @param {unknown} error
 */
export function reasonOf(error) {
  if (error instanceof Refusal) return error.message;
  throw error;
}
