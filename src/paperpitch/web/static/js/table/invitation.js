/** Before the game: the host's link, and the guest's seat. */

import { post, reasonOf } from "../api.js";
import { find, html } from "../dom.js";
import { gettext } from "../i18n.js";
import { command, toast } from "./hub.js";

/** @import { Table } from "./protocol.js" */

const link = find("#link", HTMLInputElement);

/** Over plain HTTP there is no clipboard API, but a selection can still be copied. */
function copySelection() {
  const field = html("input", { class: "copy-source", readonly: true, value: link.value });
  document.body.append(field);
  field.select();
  const copied = document.execCommand("copy");
  field.remove();
  return copied;
}

export async function copyLink() {
  const writing = navigator.clipboard?.writeText(link.value).then(() => true, copySelection);
  const copied = await (writing ?? copySelection());
  toast(copied ? gettext("The link is copied.") : gettext("Select the link, and copy it by hand."));
}

/** @param {string} table */
export function setUpInvitation(table) {
  link.onfocus = () => link.select();
  find("#copy", HTMLElement).onclick = copyLink;

  const share = find("#share", HTMLElement);
  share.hidden = !("share" in navigator);
  share.onclick = () => {
    navigator.share({ text: gettext("Come and play!"), url: link.value }).catch((error) => {
      if (error.name !== "AbortError") copyLink();
    });
  };

  find("#close-table", HTMLElement).onclick = () => command({ type: "abort" });
  find("#sit", HTMLElement).onclick = () => {
    post(`/api/tables/${table}/seats`).catch((error) => toast(reasonOf(error)));
  };
}

/** @param {Table} table */
export function showInvitation({ status, seats }) {
  const hosting = seats[0]?.yours;
  find("#invitation", HTMLElement).hidden = status !== "waiting" || !hosting;
  find("#welcome", HTMLElement).hidden = status !== "waiting" || Boolean(hosting);
  find("#board", HTMLElement).inert = status === "waiting";
}
