/** An order in the making: a player, then an action, then a direction, each of which may be open. */

import { gettext } from "/static/js/i18n.js";
import { ROWS } from "./perspective.js";

/** @import {Space, View} from "./view.js" */

/** @typedef {{player?: string, action?: string, direction?: string}} Parts */

/** @type {(keyof Parts)[]} A choice is checked against those before it, and may undo those after. */
const STEPS = ["player", "action", "direction"];

/**
 * @param {string} order
 * @returns {Parts}
 */
export function partsOf(order) {
  const [action, direction, player] = order.split(":");
  return { player, action, direction };
}

/**
 * Of the passes that reach the far net, a Pass is a shot, and a Long Pass goes to its goalie.
 * @param {string} order
 * @param {Space} end
 */
export function kindOf(order, [, row]) {
  if (!order.includes("pass")) return "run";
  if (row > 0 && row < ROWS - 1) return "pass";
  const { action, direction } = partsOf(order);
  if (direction !== "up") return "pass";
  return action === "pass" ? "shot" : "to-goalie";
}

/**
 * @param {string} order
 * @param {Parts} wanted
 */
function fits(order, wanted) {
  const parts = partsOf(order);
  if (wanted.action === "stay") return parts.action === "stay";
  return STEPS.every((step) => wanted[step] === undefined || wanted[step] === parts[step]);
}

export class Draft {
  /** @type {Parts} */
  parts = {};

  /** @param {View} view */
  constructor(view) {
    this.view = view;
  }

  /** The whole order, once there is one. */
  get order() {
    const { action, direction, player } = this.parts;
    const order = action === "stay" ? action : `${action}:${direction}:${player}`;
    return order in this.view.legal ? order : null;
  }

  /**
   * The legal orders that have these parts.
   * @param {Parts} parts
   */
  matching(parts) {
    return Object.keys(this.view.legal).filter((order) => fits(order, parts));
  }

  /**
   * Why that choice cannot be made, or null if it can. Of several reasons, the commonest is given.
   * @param {keyof Parts} step
   * @param {string} value
   */
  refusal(step, value) {
    const wanted = { ...this.#before(step), [step]: value };
    if (step === "direction" && wanted.action === "stay") return gettext("Stay needs no direction");
    if (this.matching(wanted).length) return null;
    const counted = Object.entries(this.view.refused).map(([reason, orders]) => ({
      reason,
      count: orders.filter((order) => fits(order, wanted)).length,
    }));
    const reason = counted.sort((a, b) => b.count - a.count)[0]?.reason;
    return reason ? gettext(reason) : "";
  }

  /**
   * Makes a choice that is allowed, and keeps those of the later ones that still are.
   * @param {keyof Parts} step
   * @param {string | undefined} value
   */
  choose(step, value) {
    const earlier = this.parts;
    this.parts = { ...this.#before(step), [step]: value };
    for (const later of STEPS.slice(STEPS.indexOf(step) + 1)) {
      const kept = earlier[later];
      if (kept && kept !== "stay" && this.refusal(later, kept) === null) this.parts[later] = kept;
    }
    // Only one player can pass, and a goalie only one way: nobody need say so.
    for (const open of /** @type {const} */ (["player", "direction"])) {
      const values = new Set(this.matching(this.parts).map((order) => partsOf(order)[open]));
      if (values.size === 1) this.parts[open] ??= [...values][0];
    }
  }

  /**
   * @param {keyof Parts} step
   * @returns {Parts}
   */
  #before(step) {
    const steps = STEPS.slice(0, STEPS.indexOf(step));
    return Object.fromEntries(steps.map((each) => [each, this.parts[each]]));
  }
}
