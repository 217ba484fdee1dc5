/** Positions, as the server works them out from their moves. */

import { persistently, request } from "./requests.js";
import { origin, start } from "./start.js";

/** @import { Seat } from "../board.js" */
/** @import { Outcome } from "./start.js" */

/** @typedef {Record<string, number | string | boolean>} Options */
/** @typedef {{seat: Seat, text: string, result?: string | null}} Move */

/**
 * @typedef {object} Frame
 * @property {any[]} views By seat.
 * @property {string | null} text The position as one line, in a game that has such a thing.
 * @property {Seat[]} to_move
 * @property {number} turns
 * @property {boolean} mid_turn The mover has begun a turn and must go on.
 * @property {boolean} secret
 * @property {boolean} sealed One of two secret moves is in.
 * @property {Outcome | null} outcome
 * @property {Move | null} last With its stored result.
 * @property {any} animation Of the last move.
 */

const KEPT = 300;

/** @type {Map<string, Promise<Frame>>} */
const kept = new Map();

/**
 * @param {Options} options
 * @param {Move[]} moves
 * @param {AbortSignal} signal Until it aborts, a request that fails is tried again.
 */
export function frameOf(options, moves, signal) {
  return persistently(() => fetchFrame(options, moves), signal);
}

/**
 * One try, which also serves to fill the cache ahead of need.
 * @param {Options} options
 * @param {Move[]} moves
 * @returns {Promise<Frame>}
 */
export function fetchFrame(options, moves) {
  const key = JSON.stringify([
    options,
    moves.map(({ seat, text, result }) => [seat, text, result]),
  ]);
  const body = { game: start.game, options, position: origin, moves };
  const frame = kept.get(key) ?? request("/positions/frame", body);
  kept.set(key, frame);
  frame.catch(() => kept.delete(key));
  if (kept.size > KEPT) kept.delete(kept.keys().next().value ?? "");
  return frame;
}
