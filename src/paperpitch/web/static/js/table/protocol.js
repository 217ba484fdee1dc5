/** What the server sends about a table, as docs/http-api.md has it. This file holds types alone. */

/** @import { PlayedMove, Seat } from "../board.js" */

/**
 * @typedef {object} Table
 * @property {string} id
 * @property {string} game
 * @property {Record<string, number | string | boolean>} options
 * @property {number} seq
 * @property {"waiting" | "playing" | "over"} status
 * @property {({computer: string | null, yours: boolean} | null)[]} seats
 * @property {Seat | null} seat
 * @property {Seat[]} to_move
 * @property {boolean} secret
 * @property {number | null} next_number
 * @property {{score: [number, number]}} view
 * @property {{winner: Seat | null, reason: string} | null} outcome
 * @property {Seat | null} rematch_offer
 * @property {string | null} rematch
 */

/** @typedef {{seq: number, moves: (PlayedMove & {turn: number})[]}} Revealed */
/** @typedef {Revealed & {type: "event", kind: string, table: Table}} TableEvent */
/** @typedef {{type: "heartbeat", seq: number, present: boolean[], compiling: boolean}} Heartbeat */
/** @typedef {{type: "ack", id: number} | {type: "refused", id: number, detail: string}} Reply */

/**
 * What the page is served with.
 * @typedef {object} Start
 * @property {Table} table
 * @property {Revealed[]} steps
 * @property {[string, string]} sides
 * @property {Record<string, string>} reasons
 */

export {};
