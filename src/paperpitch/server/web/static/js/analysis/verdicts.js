/** What the review says of one step, and what it draws on the pitch for it. */

import { gettext } from "../i18n.js";
import { start } from "./start.js";
import { FAULTS, reviewed } from "./words.js";

/** @import { Mark, Seat } from "../board.js" */
/** @import { Move } from "./frames.js" */
/** @import { Fault } from "./words.js" */

/**
 * One move, as `analysis/review.py` judges it. Chances are the mover's. Whatever is neither proven
 * nor calibrated is null.
 * @typedef {object} Judged
 * @property {number} turn
 * @property {Seat} seat
 * @property {string | null} best
 * @property {number | null} chance
 * @property {number | null} played_chance
 * @property {Fault | null} mark
 * @property {Record<string, number> | null} mix
 * @property {Record<string, number> | null} found_by
 */

/** @typedef {{step: number, kind: Fault | "guess" | "goal" | "swing" | "proof", seat: Seat | null}} Point */

const MIX_DRAWN = 5;

/** @type {Record<string, {name: string, line: string}>} */
const BLAMELESS = {
  guess: {
    name: gettext("A fair guess"),
    line: gettext("Neither order is a mistake. The game turns on the luck of the guess."),
  },
  goal: { name: gettext("A goal"), line: gettext("The ball goes in with this move.") },
  proof: {
    name: gettext("A proof begins"),
    line: gettext("This move loses by force. Whether another would have held is not known."),
  },
  swing: {
    name: gettext("The game turns"),
    line: gettext("The chances swing here, though the move is no clear mistake."),
  },
};

/** @param {Point} point */
export function nameOf({ kind, seat }) {
  if (seat === null) return BLAMELESS[kind].name;
  const fault = FAULTS[/** @type {Fault} */ (kind)].name;
  return gettext("{side}: {fault}", { side: start.sides[seat], fault });
}

/**
 * The note's headline and line for a move that is about to be played.
 * @param {Judged} judged
 * @param {Move} played
 * @param {Point | undefined} point
 * @param {string} turn
 */
export function wordsFor(judged, played, point, turn) {
  const values = {
    side: start.sides[judged.seat],
    best: reviewed(judged.chance),
    played: reviewed(judged.played_chance),
  };
  if (judged.mark) {
    const headline = nameOf({ step: 0, kind: judged.mark, seat: judged.seat });
    if (!judged.best) {
      return [headline, gettext("{side} has {best}. The move played leaves {played}.", values)];
    }
    if (judged.mark === "missed-win") {
      return [
        headline,
        gettext("The green move wins by force. The dashed one leaves {played}.", values),
      ];
    }
    if (judged.mix) {
      return [
        headline,
        gettext("Sound play never picks this order: {played}, not {best}.", values),
      ];
    }
    return [
      headline,
      gettext("The green move keeps {best}. The dashed one leaves {played}.", values),
    ];
  }
  if (point) return [nameOf(point), BLAMELESS[point.kind].line];
  if (judged.chance === null) return [turn, gettext("The engine has proven nothing here.")];
  if (judged.played_chance === null)
    return [turn, gettext("{side} has {chance}.", { ...values, chance: values.best })];
  if (judged.chance === 0) return [turn, gettext("{side} loses against the best play.", values)];
  if (judged.played_chance === 1)
    return [turn, gettext("{side} wins by force, and this move keeps the win.", values)];
  if (judged.mix && played.text in judged.mix) {
    return [turn, gettext("{side} has {best}, and makes a sound choice.", values)];
  }
  if (judged.best === played.text) {
    return [turn, gettext("{side} has {best}. The engine finds no clearly better move.", values)];
  }
  return [turn, gettext("{side} has {best}. The move played leaves {played}.", values)];
}

/**
 * @param {Judged} judged
 * @param {Move} played
 * @returns {Mark[]}
 */
export function marksFor({ seat, best, mark, mix }, played) {
  /** @type {Mark[]} */
  const marks = mark ? [{ kind: "bad", seat, move: played.text }] : [];
  if (!mix) return mark && best ? [...marks, { kind: "good", seat, move: best }] : marks;
  const shown = Object.entries(mix).slice(0, MIX_DRAWN);
  /** @type {Mark[]} */
  const sound = shown.map(([move, share]) => ({ kind: "good", seat, move, share }));
  return [...marks, ...sound];
}
