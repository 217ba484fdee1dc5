/** The table's menu, which a wide screen keeps open. */

import { find, set } from "../dom.js";
import { gettext } from "../i18n.js";
import { isMuted, setMuted } from "../sound.js";
import { copyLink } from "./invitation.js";

const opener = find("#menu-button", HTMLButtonElement);

function showSound() {
  find("#sound span", HTMLElement).textContent = isMuted()
    ? gettext("Sound is off")
    : gettext("Sound is on");
}

function setUpMenu() {
  addEventListener("click", (event) => {
    const opens = event.composedPath().includes(opener) && opener.ariaExpanded !== "true";
    set(opener, { "aria-expanded": String(opens) });
  });
  addEventListener("keydown", ({ key }) => {
    if (key === "Escape") set(opener, { "aria-expanded": "false" });
  });
  find("#copy-to-watch", HTMLElement).onclick = copyLink;
  find("#sound", HTMLElement).onclick = (event) => {
    event.stopPropagation();
    setMuted(!isMuted());
    showSound();
  };
  showSound();
  opener.disabled = false;
}

setUpMenu();
