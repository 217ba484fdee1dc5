/** Copying a link. */

import { html } from "./dom.js";
import { gettext } from "./i18n.js";

/**
 * Over plain HTTP there is no clipboard API, but a selection can still be copied.
 * @param {string} value
 */
function copySelection(value) {
  const field = html("input", { readonly: true, value });
  // Chromium copies nothing from a field too small to show its text.
  Object.assign(field.style, { position: "fixed", top: "0", opacity: "0" });
  document.body.append(field);
  field.select();
  const copied = document.execCommand("copy");
  field.remove();
  return copied;
}

/**
 * @param {string} link
 * @returns {Promise<string>} What to tell the player.
 */
export async function copy(link) {
  const fallBack = () => copySelection(link);
  const copied = await (navigator.clipboard?.writeText(link).then(() => true, fallBack) ??
    fallBack());
  return copied ? gettext("The link is copied.") : gettext("Select the link, and copy it by hand.");
}
