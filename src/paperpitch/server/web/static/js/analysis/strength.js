/** The rating of the players with whom a review compares a mistake. */

import { find } from "../dom.js";
import { gettext } from "../i18n.js";
import { start } from "./start.js";

/** @import { Judged } from "./verdicts.js" */

const USUAL = 1300;
const KEPT = "paperpitch-strength";

const label = document.querySelector("#strength");
const select = label && find("select", HTMLSelectElement, label);

/** The record's rating of the player, or else their last choice, or else their opponent's. */
function guess() {
  const tagged = Number(start.tree.tags[`Seat${start.seats?.[0]}Elo`]);
  try {
    return tagged || Number(localStorage.getItem(KEPT)) || start.opponentRating || USUAL;
  } catch {
    return start.opponentRating || USUAL;
  }
}

/** @param {() => void} changed */
export function setUpStrength(changed) {
  if (!select?.length) return;
  const wanted = guess();
  const ratings = [...select.options].map(({ value }) => Number(value));
  select.value = String(ratings.sort((a, b) => Math.abs(a - wanted) - Math.abs(b - wanted))[0]);
  select.addEventListener("change", () => {
    try {
      localStorage.setItem(KEPT, select.value);
    } catch {
      // The choice then lasts only for this page.
    }
    changed();
  });
}

/** @param {Judged[]} moves The choice is offered only if it changes anything. */
export function offerStrength(moves) {
  label?.toggleAttribute("hidden", !moves.some((move) => move.found_by));
}

/**
 * The share of such players who would find the better move, if that is known.
 * @param {Judged | undefined} judged
 */
export function shareFinding(judged) {
  return judged?.found_by?.[select?.value ?? ""];
}

/** @param {Judged | undefined} judged */
export function findersWords(judged) {
  const share = shareFinding(judged);
  if (share === undefined) return "";
  const values = { count: Math.round(100 * share), rating: select?.value ?? "" };
  return values.count
    ? gettext("Of 100 players rated {rating}, {count} would find a move that good.", values)
    : gettext("Hardly any player rated {rating} would find a move that good.", values);
}
