/** Before the game: the host's link, and the guest's seat. */

import { post, reasonOf } from "../api.js";
import { copy } from "../clipboard.js";
import { find } from "../dom.js";
import { gettext } from "../i18n.js";
import { command, names, onFrame, onNames, toast } from "./hub.js";

/** @import { Table } from "./protocol.js" */

const link = find("#link", HTMLInputElement);

export async function copyLink() {
  toast(await copy(link.value));
}

/** @param {boolean} present */
function hostLine(present) {
  const { name: bare, detail } = names[0] ?? { name: gettext("The host") };
  const name = detail ? `${bare} (${detail})` : bare;
  return present
    ? gettext("{name} is waiting for you.", { name })
    : gettext("{name} is away just now. You can sit down and wait.", { name });
}

/** Nothing is said of the host until the server has told whether they are there. */
function setUpHostLine() {
  /** @type {boolean | undefined} */
  let present;
  const show = () => {
    const line = find("#inviter", HTMLElement);
    const text = present === undefined ? "" : hostLine(present);
    if (line.textContent !== text) line.textContent = text;
  };
  onNames(show);
  onFrame("heartbeat", (heartbeat) => {
    present = heartbeat.host_present;
    show();
  });
}

/** @param {string} table */
export function setUpInvitation(table) {
  setUpHostLine();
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
  /** @type {(button: string, address: string, body?: object) => void} */
  const posts = (button, address, body) =>
    document.querySelector(button)?.addEventListener("click", () => {
      post(address, body).catch((error) => toast(reasonOf(error)));
    });
  posts("#sit", `/api/tables/${table}/seats`);
  posts("#decline-challenge", `/api/tables/${table}/decline-challenge`);
  posts("#block", "/people/block", { table });
}

/** @param {Table} table */
export function showInvitation({ status, seats }) {
  const hosting = seats[0]?.yours;
  find("#invitation", HTMLElement).hidden = status !== "waiting" || !hosting;
  find("#welcome", HTMLElement).hidden = status !== "waiting" || Boolean(hosting);
  find("#board", HTMLElement).inert = status === "waiting";
}
