/** How a review words chances and marks. */

import { computerName } from "../computers.js";
import { gettext } from "../i18n.js";

/** @typedef {"inaccuracy" | "mistake" | "blunder" | "missed-win"} Fault */

const percents = new Intl.NumberFormat(document.documentElement.lang, { style: "percent" });

/** @type {Record<Fault, {sign: string, name: string}>} */
export const FAULTS = {
  inaccuracy: { sign: "?!", name: gettext("Inaccuracy") },
  mistake: { sign: "?", name: gettext("Mistake") },
  blunder: { sign: "??", name: gettext("Blunder") },
  "missed-win": { sign: "✕", name: gettext("Missed win") },
};

/**
 * Only a proof reads as certainty.
 * @param {number} chance
 */
export function percent(chance, proven = false) {
  return percents.format(proven ? chance : Math.min(Math.max(chance, 0.01), 0.99));
}

export const UNKNOWN = "?";

/** @param {number | null} chance A review's, which is 0 or 1 only if it is proven. */
export function reviewed(chance) {
  return chance === null ? UNKNOWN : percent(chance, Number.isInteger(chance));
}

/** @param {number} turn */
export function turnName(turn) {
  return turn ? gettext("Turn {turn}", { turn }) : gettext("Before the kick-off");
}

/** @param {string} name A computer's, as records spell it, or a person's, or PlayOK's "?". */
export function playerName(name) {
  return computerName(name) ?? name.replace(/^\?$/, "");
}
