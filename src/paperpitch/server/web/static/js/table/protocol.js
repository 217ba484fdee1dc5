/** What the server sends about a table, as docs/http-api.md has it. This file holds types alone. */

/** @import { PlayedMove, Seat } from "../board.js" */
/** @import { Mark } from "../players/names.js" */

/**
 * @typedef {object} Table
 * @property {string} id
 * @property {string} game
 * @property {Record<string, number | string | boolean>} options
 * @property {number} seq
 * @property {"waiting" | "playing" | "over"} status
 * @property {({computer: string | null, yours: boolean} | null)[]} seats
 * @property {Seat | null} seat
 * @property {boolean} seat_moved The viewer's seat is now held from another device.
 * @property {Seat[]} arrived
 * @property {Seat[]} moved
 * @property {Seat[]} to_move
 * @property {boolean} secret
 * @property {number | null} next_number
 * @property {{score: [number, number]}} view
 * @property {{winner: Seat | null, reason: string} | null} outcome
 * @property {{left: [number, number], since: number, running: Seat[]} | null} clocks
 * @property {Partial<Record<Offer, Seat>>} offers
 * @property {string | null} rematch
 */

/** @typedef {{now: number, since: number, downtime: number}} Time */
/** @typedef {"draw" | "takeback" | "rematch"} Offer */

/**
 * @typedef {object} Terms
 * @property {string} clock
 * @property {boolean} rated
 * @property {number} stake
 * @property {boolean} listed
 * @property {string | null} event
 */

/**
 * @typedef {object} Heartbeat
 * @property {"heartbeat"} type
 * @property {number} seq
 * @property {boolean[]} present
 * @property {boolean} host_present
 * @property {number} spectators
 * @property {number} now
 * @property {boolean} compiling
 * @property {boolean} hurried
 */

/**
 * @typedef {object} Line
 * @property {string} id
 * @property {number} at
 * @property {Seat | null} seat
 * @property {string | null} name
 * @property {boolean} bot
 * @property {Mark} mark
 * @property {boolean} yours
 * @property {string} text
 */

/** @typedef {{seq: number, moves: (PlayedMove & {turn: number})[]}} Revealed */
/** @typedef {{type: "event", kind: string, table: Table, steps?: number, by?: Seat}} Change */
/** @typedef {Revealed & Change} TableEvent */
/** @typedef {{type: "refused", id: number, error: string, detail: string}} Refused */
/** @typedef {{type: "ack", id: number} | Refused} Reply */
/** @typedef {{ok: true, [field: string]: any} | {ok: false, error: string, reason: string}} Answer */

/**
 * What the page is served with.
 * @typedef {object} Start
 * @property {Table & {terms: Terms, position: string | null, challenge: {to_you: boolean} | null}} table
 * @property {Time} time
 * @property {Revealed[]} steps
 * @property {[string, string]} sides
 * @property {Record<string, string>} reasons
 */

export {};
