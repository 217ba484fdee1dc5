/** The table's menu, which a wide screen keeps open. */

import { find, set } from "../dom.js";
import { gettext } from "../i18n.js";
import { isMuted, setMuted } from "../sound.js";
import { copyLink } from "./invitation.js";

/** @import { Table } from "./protocol.js" */

const opener = find("#menu-button", HTMLElement);

function showSound() {
  find("#sound span", HTMLElement).textContent = isMuted()
    ? gettext("Sound is off")
    : gettext("Sound is on");
}

/** @param {() => void} onResign */
export function setUpMenu(onResign) {
  addEventListener("click", (event) => {
    const opens = event.composedPath().includes(opener) && opener.ariaExpanded !== "true";
    set(opener, { "aria-expanded": String(opens) });
  });
  addEventListener("keydown", ({ key }) => {
    if (key === "Escape") set(opener, { "aria-expanded": "false" });
  });
  find("#resign", HTMLElement).onclick = onResign;
  find("#copy-to-watch", HTMLElement).onclick = copyLink;
  find("#sound", HTMLElement).onclick = (event) => {
    event.stopPropagation();
    setMuted(!isMuted());
    showSound();
  };
  showSound();
}

/** @param {Table} table */
export function showMenu({ status, seat }) {
  const playing = status === "playing" && seat !== null;
  find("#resign", HTMLElement).hidden = !playing;
  find("#new-game", HTMLElement).hidden = playing;
}
