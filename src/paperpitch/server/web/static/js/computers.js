/** What the built-in bots are called. */

import { gettext } from "./i18n.js";

/**
 * Undefined unless the name is a computer's, as tables and records spell it.
 * @param {string} name
 */
export function computerName(name) {
  if (name === "random") return gettext("Random bot");
  if (name === "greedy") return gettext("Greedy bot");
  const [, level, rating] = name.match(/^(?:level([1-5])|rating(\d{4}))$/) ?? [];
  if (rating) return gettext("Rating {rating} bot", { rating });
  return level && gettext("Level {level} bot", { level });
}
