/** The shape of a Card Soccer view. This file holds types alone. */

/** @import {Seat} from "/static/js/board.js" */

/** @typedef {[number, number]} Space Column and row. */

/**
 * Where everything is.
 * @typedef {object} Picture
 * @property {(Space | null)[][]} players By seat and number; null while on timeout.
 * @property {Space | null} ball
 * @property {Seat | null} side The seat that holds the ball, or held it last.
 * @property {number | null} holder
 */

/**
 * @typedef {object} TurnEvent
 * @property {"kick-off" | "run" | "pass" | "goal" | "save" | "catch" | "pick-up" | "ball-war"
 *   | "timeout" | "place"} kind
 * @property {Seat} seat
 * @property {number} player
 * @property {Space} space
 * @property {Space | null} start
 */

/**
 * @typedef {object} Course
 * @property {"toss" | "orders" | "place" | "over"} phase
 * @property {Seat[]} to_move
 * @property {number} resolved
 * @property {number} ties
 * @property {number} turn_limit
 * @property {boolean} must_pass
 * @property {string[]} revealed The last pair of secret moves, by seat.
 * @property {TurnEvent[]} events
 * @property {Seat[]} sealed
 * @property {string | null} pending The viewer's own secret move.
 * @property {Record<string, Space | null>} legal Where each of the viewer's moves ends.
 * @property {Record<string, string[]>} refused The other orders, under the id of the reason.
 */

/** @typedef {Picture & Course} View */

export {};
