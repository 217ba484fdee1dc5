/** A name is never shown without its mark. `roster.mark_of` on the server decides who has one. */

import { gettext } from "../i18n.js";

/** @typedef {"guest" | "bot" | null} Mark */

/**
 * The word to show beside a name, or "".
 * @param {Mark} mark
 */
export function markWord(mark) {
  return mark ? { guest: gettext("guest"), bot: gettext("bot") }[mark] : "";
}

/**
 * The name and its mark, for running text.
 * @param {{name: string | null, mark: Mark}} player
 */
export function marked({ name, mark }) {
  if (!name) return gettext("Guest");
  return mark ? `${name} (${markWord(mark)})` : name;
}
